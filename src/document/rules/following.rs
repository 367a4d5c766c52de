//! Keeping what uses a name in step with a rename.

use std::collections::BTreeSet;

use super::Word;
use crate::document::{Document, Selection};
use crate::runtime::level::{Content, Joint, Move, Object, Placed, Rule, is_target};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Kind, Name, Value, lowercase_name};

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
    pub(super) fn own_references<'a>(
        &'a self,
        placed: &'a Placed,
    ) -> impl Iterator<Item = (&'static str, &'a Name)> {
        placed.spec.references().filter(|(key, _)| {
            self.level().object(placed.id).is_some_and(|object| object.overrides.get(key).is_some())
        })
    }

    /// Those that rules and objects' keys use.
    pub(in crate::document) fn names_in_use(&self) -> BTreeSet<Name> {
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
    pub(super) fn names_lost_by(&mut self, change: impl FnOnce(&mut Self)) -> Vec<(Name, Selection)> {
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

    pub(super) fn remark_on_dangling(&mut self, lost: &[(Name, Selection)]) {
        let used = if lost.is_empty() { BTreeSet::new() } else { self.names_in_use() };
        for (name, _) in lost.iter().filter(|(name, _)| used.contains(name)) {
            self.remark(format!("Nothing is called {name} now, and a rule or a key still names it."));
        }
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
