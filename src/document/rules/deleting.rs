//! Deleting and cutting things that rules name.

use crate::document::{Document, Fragment};
use crate::runtime::level::{Placed, Rule, StatementId};
use crate::runtime::syntax::{Name, Value, counted};

impl Document {
    /// Deletes objects and joints. A switch that was for just those goes with them. A goal stays, since without it the
    /// level would be another. Of what is `cut`, only the switches go that the fragment can bring back.
    fn remove_with_switches(&mut self, ids: Vec<StatementId>, cut: Option<&Fragment>) {
        let lost = self.names_lost_by(|document| {
            for id in ids {
                document.remove(id);
            }
        });
        // Another of the same kind may be about to take its place.
        let gone: Vec<Name> =
            lost.iter().map(|(name, _)| name.clone()).filter(|name| !self.is_kind(name)).collect();
        let goes = |rule: &Rule| {
            rule.action().is_some()
                && rule.names().any(|name| gone.contains(name))
                && cut.is_none_or(|cut| cut.has_rule(rule))
        };
        let switches: Vec<_> =
            self.level().rules().filter(|(_, rule)| goes(rule)).map(|(id, _)| id).collect();
        for id in &switches {
            self.remove_rule(*id);
        }
        if !switches.is_empty() {
            let count =
                if switches.len() == 1 { "1 switch".into() } else { format!("{} switches", switches.len()) };
            self.remark(format!("Removed {count} too. Undo brings everything back."));
        }
        if cut.is_none() {
            self.stop_passing(&gone);
        }
        self.remark_on_dangling(&lost);
    }

    fn stop_passing(&mut self, gone: &[Name]) {
        if gone.is_empty() {
            return;
        }
        let passes_one = |placed: &&Placed| {
            self.own_references(placed).any(|(key, name)| key == "passes" && gone.contains(name))
        };
        let objects: Vec<Placed> = self.placement().all().filter(passes_one).cloned().collect();
        for placed in &objects {
            let kept = placed.spec.behaviours.passes.iter().filter(|name| !gone.contains(name));
            self.amend(placed.id, "passes", Some(Value::List(kept.cloned().map(Value::Text).collect())));
        }
        if !objects.is_empty() {
            self.remark(format!("Took it off what {} passes through.", counted(objects.len(), "object")));
        }
    }

    /// Deletes objects and joints, and the switches that were for just those.
    pub fn delete(&mut self, ids: impl IntoIterator<Item = StatementId>) {
        self.remove_with_switches(ids.into_iter().collect(), None);
    }

    fn take_selection_with_joints(&mut self) -> Vec<StatementId> {
        let joints = self.selected_joints().map(|(id, _)| id);
        let ids = joints.chain(self.selection().iter().copied()).collect();
        self.select([]);
        ids
    }

    /// Deletes the selected objects, and the joints that held them.
    pub fn delete_selection(&mut self) {
        let ids = self.take_selection_with_joints();
        self.delete(ids);
    }

    /// Takes the selection out of the level. The switches that do not go with it stay, for when it is pasted back.
    pub fn cut_selection(&mut self) -> Fragment {
        let fragment = Fragment::of_selection(self);
        let ids = self.take_selection_with_joints();
        self.remove_with_switches(ids, Some(&fragment));
        fragment
    }
}
