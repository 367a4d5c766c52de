//! The keys of rules, and the names in rules and in objects' keys.

use std::collections::BTreeSet;

use super::Checker;
use crate::runtime::level::text::Place;
use crate::runtime::level::{MAX_RULES, NameIndex, Rule, RuleOptions, StatementId};
use crate::runtime::syntax::{Code, MAX_LISTED, Name, UnlocatedProblem, did_you_mean, excerpt, find_field};

impl Checker<'_> {
    /// Call this once every object has been checked.
    pub(super) fn rules_and_names(&mut self) {
        let (level, catalog) = (self.level, self.catalog);
        if level.rules().next().is_none() && self.referrers.is_empty() {
            return;
        }
        let index = NameIndex::new(level, catalog);
        for (id, rule) in level.rules().take(MAX_RULES) {
            self.rule(id, rule, &index);
        }
        if let Some((id, _)) = level.rules().nth(MAX_RULES) {
            let message = format!("the level has more goals and switches than the limit of {MAX_RULES}");
            self.report(id, Place::Word(0), UnlocatedProblem::new(Code::Limit, message));
        }
        let of_prefabs: BTreeSet<_> = catalog.prefabs().flat_map(|spec| spec.names()).collect();
        for (id, spec) in std::mem::take(&mut self.referrers) {
            for (key, name) in spec.references() {
                // A prefab serves many levels, and not each of them has all that it names.
                let is_inherited = level.object(id).is_some_and(|object| object.overrides.get(key).is_none());
                if !(is_inherited && of_prefabs.contains(&**name)) {
                    self.name(id, Place::Key(key), name, &index);
                }
            }
        }
    }

    fn rule(&mut self, id: StatementId, rule: &Rule, index: &NameIndex) {
        let first = 2 + usize::from(rule.condition.is_negated);
        let names = [
            (rule.condition.subject(), first),
            (rule.condition.other(), first + 2),
            (rule.target(), rule.words().len() - 1),
        ];
        for (name, word) in names {
            if let Some(name) = name {
                self.name(id, Place::Word(word), name, index);
            }
        }
        for (key, value) in rule.properties.iter() {
            let field = find_field(rule.kind.fields(), key);
            if let Err(problem) = field.and_then(|field| field.apply(&mut RuleOptions::default(), value)) {
                self.report(id, Place::Key(key), problem);
            }
        }
        self.repeated_keys(id, &rule.properties);
    }

    fn name(&mut self, id: StatementId, place: Place<'_>, name: &Name, index: &NameIndex) {
        if index.get(name).is_some() {
            return;
        }
        self.unknown_names += 1;
        let hint = if self.unknown_names <= MAX_LISTED { self.hint_for(name, index) } else { String::new() };
        let message =
            format!("nothing in this level has the id, tag, prefab or role {}{hint}", excerpt(name));
        self.report(id, place, UnlocatedProblem::new(Code::UnknownName, message));
    }

    fn hint_for(&self, name: &str, index: &NameIndex) -> String {
        let objects = self.level.objects();
        let mut specs =
            objects.filter_map(|(_, object)| self.catalog.resolve(&object.prefab, &object.overrides));
        if specs.any(|spec| spec.answers_to(name)) {
            return ", apart from decoration, which is not in the game".into();
        }
        did_you_mean(name, index.names().map(|name| &**name))
    }
}
