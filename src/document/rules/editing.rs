//! Adding, changing and removing one rule.

use super::members_of;
use crate::document::{Document, Selection};
use crate::runtime::game::rules::{acts_on_joint, acts_on_object};
use crate::runtime::level::{
    Content, Count, MAX_RULES, Predicate, Rule, RuleKind, RuleSetName, StatementId, SwitchAction, Test, Verb,
};
use crate::runtime::prefab::{OnTap, Role, Selector};
use crate::runtime::syntax::{Choice as _, FieldType as _, Name, Value};

/// A place in a rule that holds a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Subject,
    /// What the subject touches or is in.
    Other,
    Target,
}

impl Word {
    pub const ALL: [Self; 3] = [Self::Subject, Self::Other, Self::Target];

    /// `None` if the rule has no such place.
    pub fn of(self, rule: &mut Rule) -> Option<&mut Name> {
        match (self, &mut rule.condition.test, &mut rule.kind) {
            (Self::Subject, Test::Things { name, .. }, _)
            | (
                Self::Other,
                Test::Things { predicate: Predicate::Touches(name) | Predicate::In(name), .. },
                _,
            )
            | (Self::Target, _, RuleKind::When(SwitchAction::Do(_, name))) => Some(name),
            _ => None,
        }
    }
}

impl Document {
    pub fn rule(&self, id: StatementId) -> Option<&Rule> {
        if let Content::Rule(rule) = self.level().statement(id)?.content() { Some(rule) } else { None }
    }

    /// The goal of a slingshot level that states none.
    pub fn implied_goal(&self) -> Option<Rule> {
        let is_implied = self.settings().rules == RuleSetName::Slingshot
            && self.level().rules().all(|(_, rule)| rule.kind != RuleKind::Win);
        let test =
            Test::Things { count: Count::All, name: Role::Pig.name().into(), predicate: Predicate::Gone };
        is_implied.then(|| Rule::new(RuleKind::Win, test))
    }

    pub(super) fn pigs(&self) -> Selection {
        let pigs = self.placement().all().filter(|placed| Selector::Role(Role::Pig).matches(&placed.spec));
        pigs.map(|placed| placed.id).collect()
    }

    /// Adds a rule, and makes what it starts wait for it.
    pub fn add_rule(&mut self, rule: Rule) {
        self.halt_targets(&rule);
        self.add_rule_as_it_is(rule);
    }

    /// Does nothing if the level has it already.
    pub(in crate::document) fn add_rule_as_it_is(&mut self, rule: Rule) {
        if self.level().rules().all(|(_, known)| *known != rule) {
            self.insert_rule(rule);
        }
    }

    pub(super) fn insert_rule(&mut self, rule: Rule) {
        if self.level().rules().count() >= MAX_RULES {
            return self.remark(format!(
                "A level has at most {MAX_RULES} goals and switches, so the rest are left out."
            ));
        }
        self.keep_implied_goal_beside(&rule);
        self.insert(Content::Rule(Box::new(rule)));
    }

    /// Changes the rule `id`. With `None` it changes the implied goal, which is then written out.
    pub fn change_rule(&mut self, id: Option<StatementId>, change: impl FnOnce(&mut Rule)) {
        let Some(old) = id.map_or_else(|| self.implied_goal(), |id| self.rule(id).cloned()) else { return };
        let mut rule = old.clone();
        change(&mut rule);
        if rule == old {
            return;
        }
        if id.is_some() {
            self.keep_implied_goal_beside(&rule);
        }
        self.put_or_insert(id, Content::Rule(Box::new(rule.clone())));
        if rule.kind != old.kind {
            self.release_targets(&old);
            self.halt_targets(&rule);
        }
        if rule.condition != old.condition {
            self.let_subject_be_tapped(&rule);
        }
    }

    /// Gives a word of a rule a name. A switch gets a verb that suits its new target, if the one that it has does not.
    pub fn set_word(&mut self, id: Option<StatementId>, word: Word, name: &Name) {
        let verbs = self.verbs_for(name);
        self.change_rule(id, |rule| {
            if let Some(place) = word.of(rule) {
                *place = name.clone();
            }
            if let (Word::Target, RuleKind::When(SwitchAction::Do(verb, _))) = (word, &mut rule.kind)
                && !verbs.contains(verb)
            {
                *verb = verbs.first().copied().unwrap_or(*verb);
            }
        });
    }

    pub fn remove_rule(&mut self, id: StatementId) {
        let Some(old) = self.rule(id).cloned() else { return };
        self.remove(id);
        self.release_targets(&old);
    }

    /// What a switch can do to `name`, the likeliest first.
    pub fn verbs_for(&self, name: &str) -> Vec<Verb> {
        let Some(named) = self.names().get(name) else { return Vec::new() };
        let can = |verb: &Verb| {
            named.specs().any(|spec| acts_on_object(*verb, spec))
                || named
                    .joints
                    .iter()
                    .filter_map(|id| self.joint(*id))
                    .any(|joint| acts_on_joint(*verb, &joint.options()))
        };
        [Verb::Spawn, Verb::Start, Verb::Stop, Verb::Reverse, Verb::Destroy].into_iter().filter(can).collect()
    }

    /// A first `@win` ends the slingshot's own goal. That is written out beside it, unless the new one is about the pigs.
    fn keep_implied_goal_beside(&mut self, rule: &Rule) {
        let Some(implied) =
            self.implied_goal().filter(|implied| rule.kind == RuleKind::Win && implied != rule)
        else {
            return;
        };
        let pigs = self.pigs();
        if pigs.is_empty() {
            return;
        }
        if rule.condition.subject().is_some_and(|name| !self.members(name).is_disjoint(&pigs)) {
            self.remark("This takes the place of the level's usual goal.");
        } else {
            self.insert(Content::Rule(Box::new(implied)));
            self.remark("The level's usual goal still holds too. If it need not, remove it under Goal.");
        }
    }

    /// A rule that waits for a tap needs something that takes one.
    fn let_subject_be_tapped(&mut self, rule: &Rule) {
        let Test::Things { name, predicate: Predicate::Tapped, .. } = &rule.condition.test else { return };
        let objects = self.names().get(name).map(|named| named.objects.clone()).unwrap_or_default();
        if self.settings().rules.takes_moves()
            && objects.iter().all(|(_, spec)| spec.behaviours.on_tap == OnTap::Off)
        {
            for (id, _) in objects {
                self.amend(id, "on_tap", Some(OnTap::Signal.to_value()));
            }
        }
    }

    fn targets_of(&self, rule: &Rule, verb: Verb) -> Selection {
        match rule.action() {
            Some(SwitchAction::Do(own, name)) if *own == verb => {
                self.names().get(name).into_iter().flat_map(members_of).collect()
            }
            _ => Selection::new(),
        }
    }

    fn all_targets(&self, verb: Verb) -> Selection {
        self.level().rules().flat_map(|(_, rule)| self.targets_of(rule, verb)).collect()
    }

    /// What runs already cannot be started, so it is made to wait, unless another switch stops it.
    fn halt_targets(&mut self, rule: &Rule) {
        for id in &self.targets_of(rule, Verb::Start) - &self.all_targets(Verb::Stop) {
            if self.joint(id).is_some_and(|joint| acts_on_joint(Verb::Stop, &joint.options())) {
                self.set_joint_option(id, "stopped", Some(Value::Flag(true)));
            } else if self.placement().get(id).is_some_and(|placed| acts_on_object(Verb::Stop, &placed.spec))
            {
                self.amend(id, "stopped", Some(Value::Flag(true)));
            }
        }
    }

    /// What no switch starts any longer would wait for ever.
    fn release_targets(&mut self, old: &Rule) {
        for id in &self.targets_of(old, Verb::Start) - &self.all_targets(Verb::Start) {
            if self.joint(id).is_some() {
                self.set_joint_option(id, "stopped", None);
            } else if self.placement().get(id).is_some_and(|placed| placed.spec.behaviours.stopped) {
                self.amend(id, "stopped", None);
            }
        }
    }
}
