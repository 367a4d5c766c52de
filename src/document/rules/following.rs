//! Keeping what uses a name in step with a rename or a deletion.

use std::collections::BTreeSet;

use super::Word;
use crate::document::{Document, Fragment, Selection};
use crate::runtime::level::{Content, Joint, Move, Object, Placed, Rule, StatementId, is_target};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Kind, Name, Value, counted, lowercase_name};

pub fn renamed_rule(rule: &Rule, new_name: impl Fn(&Name) -> Option<Name>) -> Rule {
    let mut rule = rule.clone();
    let acts_on_it = rule.acts_on_it();
    for word in Word::ALL.into_iter().filter(|word| !(acts_on_it && *word == Word::Target)) {
        if let Some(name) = word.of(&mut rule) {
            *name = new_name(name).unwrap_or(name.clone());
        }
    }
    rule
}

/// `object` with new names in the keys that name other things, such as `passes`.
pub fn renamed_keys(object: &Object, catalog: &Catalog, new_name: impl Fn(&Name) -> Option<Name>) -> Object {
    let one = |value: &Value| {
        value.to_word().and_then(|word| new_name(&lowercase_name(&word))).map_or(value.clone(), Value::Text)
    };
    let mut renamed = object.clone();
    for (key, value) in object.overrides.iter() {
        let new = if let Value::List(names) = value {
            Value::List(names.iter().map(one).collect())
        } else {
            one(value)
        };
        if new != *value
            && matches!(catalog.kind_of(key), Some(Kind::Selector | Kind::Filter | Kind::Selectors))
        {
            renamed.overrides.set(key, new);
        }
    }
    renamed
}

impl Document {
    /// What an object's own keys name, with each key. Those of its prefab serve other levels too.
    fn own_references<'a>(&'a self, placed: &'a Placed) -> impl Iterator<Item = (&'static str, &'a Name)> {
        placed.spec.references().filter(|(key, _)| {
            self.level().object(placed.id).is_some_and(|object| object.overrides.get(key).is_some())
        })
    }

    /// Those that rules and objects' keys use.
    pub(super) fn names_in_use(&self) -> BTreeSet<Name> {
        let of_keys =
            self.placement().all().flat_map(|placed| self.own_references(placed)).map(|(_, name)| name);
        self.level().rules().flat_map(|(_, rule)| rule.names()).chain(of_keys).cloned().collect()
    }

    /// Makes every rule and key say `new` where it says `old`.
    pub(in crate::document) fn rename_uses(&mut self, old: &Name, new: &Name) {
        let follow = |name: &Name| (name == old).then(|| new.clone());
        let rules =
            self.level().rules().map(|(id, rule)| (id, Content::Rule(Box::new(renamed_rule(rule, follow)))));
        let referrers = self.placement().all().filter(|placed| placed.spec.references().next().is_some());
        let objects = referrers.filter_map(|placed| {
            Some((
                placed.id,
                Content::Object(renamed_keys(self.level().object(placed.id)?, self.catalog(), follow)),
            ))
        });
        for (id, content) in rules.chain(objects).collect::<Vec<_>>() {
            self.put(id, content);
        }
    }

    /// Gives the moves of `@solution` new targets.
    pub(in crate::document) fn retarget_solution(&mut self, new_target: impl Fn(&str) -> Option<String>) {
        let Some((_, solution)) = self.level().solution() else { return };
        let moves = solution.moves().iter().map(|made| retargeted(made, made.target().and_then(&new_target)));
        self.set_solution(moves.collect::<Vec<_>>());
    }

    /// Follows the new id of an object or a joint. Rules keep an old name that still stands for something.
    pub(in crate::document) fn follow_id(&mut self, old: &Name, new: &Name) {
        if is_target(new) {
            self.retarget_solution(|target| (target == &**old).then(|| new.to_string()));
        }
        if self.names_in_use().contains(old) && self.names().get(old).is_none() {
            self.rename_uses(old, new);
        }
    }

    pub(in crate::document) fn follow_object_id(&mut self, old: &Name, new: &Name) {
        let held = self.level().joints().filter(|(_, joint)| joint.ends.contains(old));
        for (id, joint) in held.map(|(id, joint)| (id, joint.clone())).collect::<Vec<_>>() {
            let ends = joint.ends.each_ref().map(|end| if end == old { new } else { end }.clone());
            self.put(id, Content::Joint(Box::new(Joint { ends, ..joint })));
        }
        self.follow_id(old, new);
    }

    /// Runs `change`, and returns each name in use that it has left with nothing, with what had that name.
    fn names_lost_by(&mut self, change: impl FnOnce(&mut Self)) -> Vec<(Name, Selection)> {
        let known = self.names_in_use().into_iter().filter(|name| self.names().get(name).is_some());
        let mut used: Vec<_> = known.map(|name| (name.clone(), self.members(&name))).collect();
        change(self);
        used.retain(|(name, _)| self.names().get(name).is_none());
        used
    }

    /// Runs `change`. Where a name has given way to a new one for the same things, what used it follows.
    pub fn following_names(&mut self, change: impl FnOnce(&mut Self)) {
        if self.names_in_use().is_empty() {
            return change(self);
        }
        let before = self.names().clone();
        let lost = self.names_lost_by(change);
        for (old, members) in &lost {
            let is_heir = |name: &&Name| before.get(name).is_none() && self.members(name) == *members;
            let heir = self.names().names().find(is_heir).cloned();
            if let Some(new) = heir {
                self.rename_uses(old, &new);
            }
        }
        self.remark_on_dangling(&lost);
    }

    fn remark_on_dangling(&mut self, lost: &[(Name, Selection)]) {
        let used = if lost.is_empty() { BTreeSet::new() } else { self.names_in_use() };
        for (name, _) in lost.iter().filter(|(name, _)| used.contains(name)) {
            self.remark(format!("Nothing is called {name} now, and a rule or a key still names it."));
        }
    }

    /// Deletes objects and joints. A switch that was for just those goes with them, if `may_go`. A goal stays, since
    /// without it the level would be another.
    fn remove_with_switches(&mut self, ids: Vec<StatementId>, may_go: impl Fn(&Rule) -> bool) {
        let lost = self.names_lost_by(|document| {
            for id in ids {
                document.remove(id);
            }
        });
        // Another of the same kind may be about to take its place.
        let gone: Vec<Name> =
            lost.iter().map(|(name, _)| name.clone()).filter(|name| !self.is_kind(name)).collect();
        let goes = |rule: &Rule| {
            rule.action().is_some() && rule.names().any(|name| gone.contains(name)) && may_go(rule)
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
        self.stop_passing(&gone);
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
        self.remove_with_switches(ids.into_iter().collect(), |_| true);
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
        self.remove_with_switches(ids, |rule| fragment.has_rule(rule));
        fragment
    }
}

pub(super) fn retargeted(made: &Move, new: Option<String>) -> Move {
    let mut made = made.clone();
    if let (Move::Place { target, .. } | Move::Tap { target, .. } | Move::Cut { target, .. }, Some(new)) =
        (&mut made, new)
    {
        *target = new;
    }
    made
}
