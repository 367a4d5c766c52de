//! Which of a level's conditions hold, and which still could.

use std::hash::Hasher;
use std::sync::Arc;

use super::{GroupId, Groups, Relation, Sense, Thing};
use crate::runtime::game::World;
use crate::runtime::level::{
    Count, Level, LineNumbers, MAX_RULES, Predicate, Rule, RuleKind, RuleOptions, RuleSetName, Settings,
    Test, steps_in,
};
use crate::runtime::prefab::{Role, Selector};
use crate::runtime::syntax::Choice as _;

/// A rule, tied to the groups that it names.
#[derive(Debug)]
pub struct LiveRule {
    pub rule: Rule,
    pub options: RuleOptions,
    /// `None` for the goal of a slingshot level that states none.
    pub line: Option<u32>,
    pub subjects: Option<GroupId>,
    /// What they touch or are in.
    pub others: Option<GroupId>,
    pub(super) targets: Option<GroupId>,
    /// Its place among the world's relations.
    relation: Option<usize>,
    hold_steps: u32,
}

impl LiveRule {
    /// For how many steps on end its test must pass.
    pub fn hold_steps(&self) -> u32 {
        self.hold_steps
    }

    pub fn is(&self, kind: &RuleKind) -> bool {
        self.rule.kind == *kind
    }
}

/// What conditions ask about that the world does not know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub score: u64,
    pub moves: u32,
}

/// How far a condition on things has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// How many are as the condition says.
    pub met: usize,
    /// With those that are gone or still waiting.
    pub total: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// For how many steps on end its test has passed, up to the number that it needs.
    held: u32,
    /// It came to hold in the last step.
    has_risen: bool,
    /// How many of its subjects had been destroyed, and had left the bounds, a step ago and now.
    gone: [[usize; 2]; 2],
}

/// The rules are known by their index, which follows their lines.
#[derive(Clone, Default)]
pub struct Conditions {
    rules: Arc<[LiveRule]>,
    states: Vec<State>,
    tally: Tally,
}

impl Conditions {
    /// What the groups must be made for.
    pub fn selectors(level: &Level, settings: &Settings) -> Vec<Selector> {
        let named =
            level.rules().take(MAX_RULES).flat_map(|(_, rule)| rule.names().cloned().map(Selector::Name));
        named.chain(has_implied_goal(level, settings).then_some(Selector::Role(Role::Pig))).collect()
    }

    /// Also returns the relations that the world must keep up.
    pub fn new(
        level: &Level,
        settings: &Settings,
        lines: &LineNumbers,
        groups: &Groups,
    ) -> (Self, Vec<Relation>) {
        let mut relations: Vec<Relation> = Vec::new();
        let group = |name: Option<&_>| groups.id_of(&Selector::Name(Arc::clone(name?)));
        let mut relation_of = |rule: &Rule| {
            let sense = if matches!(rule.condition.predicate()?, Predicate::In(_)) {
                Sense::In
            } else {
                Sense::Touches
            };
            let pair = [group(rule.condition.subject())?, group(rule.condition.other())?];
            let known = relations.iter().position(|known| known.sense == sense && known.groups == pair);
            relations.extend(known.is_none().then(|| Relation::new(sense, pair)));
            known.or(Some(relations.len() - 1))
        };
        let stated = level.rules().take(MAX_RULES);
        let played = stated.filter(|(_, rule)| settings.rules.takes_moves() || rule.action().is_some());
        let stated = played.map(|(id, rule)| LiveRule {
            rule: rule.clone(),
            options: rule.options(),
            line: Some(lines.of(id)),
            subjects: group(rule.condition.subject()),
            others: group(rule.condition.other()),
            targets: group(rule.target()),
            relation: relation_of(rule),
            hold_steps: steps_in(rule.options().hold).max(1),
        });
        let implied = has_implied_goal(level, settings).then(|| LiveRule {
            rule: Rule::new(
                RuleKind::Win,
                Test::Things { count: Count::All, name: Role::Pig.name().into(), predicate: Predicate::Gone },
            ),
            options: RuleOptions::default(),
            line: None,
            subjects: groups.id_of(&Selector::Role(Role::Pig)),
            others: None,
            targets: None,
            relation: None,
            hold_steps: 1,
        });
        let rules: Arc<[_]> = implied.into_iter().chain(stated).collect();
        (Self { states: vec![State::default(); rules.len()], rules, tally: Tally::default() }, relations)
    }

    pub fn rules(&self) -> &[LiveRule] {
        &self.rules
    }

    /// The indices of the rules of one kind other than switches.
    pub fn of_kind(&self, kind: RuleKind) -> impl Iterator<Item = usize> {
        (0..self.rules.len()).filter(move |index| self.rules[*index].is(&kind))
    }

    /// As of the last step, or for a goal, as of the step that decided the game.
    pub fn holds(&self, index: usize) -> bool {
        self.states[index].held >= self.rules[index].hold_steps()
    }

    /// For how many steps on end its test has passed, up to the number that it needs.
    pub fn steps_held(&self, index: usize) -> u32 {
        self.states[index].held
    }

    /// Whether its `for` is counting.
    pub fn is_counting(&self, index: usize) -> bool {
        self.states[index].held > 0 && !self.holds(index)
    }

    pub(super) fn has_risen(&self, index: usize) -> bool {
        self.states[index].has_risen
    }

    pub(in crate::runtime::game) fn hash_state(&self, hasher: &mut impl Hasher) {
        for (_, state) in self.rules.iter().zip(&self.states).filter(|(rule, _)| rule.line.is_some()) {
            hasher.write(&state.held.to_le_bytes());
        }
    }
}

fn has_implied_goal(level: &Level, settings: &Settings) -> bool {
    settings.rules == RuleSetName::Slingshot && level.rules().all(|(_, rule)| rule.kind != RuleKind::Win)
}

impl World {
    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    /// Call this after each step. Once the game is decided, the goals stay as they were.
    pub(in crate::runtime::game) fn test_conditions(&mut self, tally: Tally, is_decided: bool) {
        self.conditions.tally = tally;
        let rules = self.conditions.rules.clone();
        for (index, rule) in
            rules.iter().enumerate().filter(|(_, rule)| !is_decided || rule.rule.action().is_some())
        {
            let before = self.conditions.states[index];
            let subjects = rule.subjects.map(|group| self.groups.get(group));
            let gone = subjects.map_or([0; 2], |group| [group.destroyed.len(), group.out.len()]);
            self.conditions.states[index].gone = [before.gone[1], gone];
            // A switch that acts on each that meets it comes to hold anew for each that joins them.
            let starts_anew = before.held == rule.hold_steps()
                && rule.options.repeat
                && (rule.rule.acts_on_it() || rule.rule.condition.predicate() == Some(&Predicate::Tapped))
                && !self.newcomers(index).is_empty();
            let was_held = if starts_anew { 0 } else { before.held };
            let held = if self.passes(index) { rule.hold_steps().min(was_held + 1) } else { 0 };
            let state = &mut self.conditions.states[index];
            (state.held, state.has_risen) = (held, held == rule.hold_steps() && was_held < held);
        }
    }

    /// Call this on a win, whose bonus counts for a star.
    pub(in crate::runtime::game) fn test_stars_with(&mut self, score: u64) {
        self.conditions.tally.score = score;
        for index in self.conditions.of_kind(RuleKind::Star).collect::<Vec<_>>() {
            let rule = &self.conditions.rules[index];
            if matches!(rule.rule.condition.test, Test::Score(_)) {
                self.conditions.states[index].held = if self.passes(index) { rule.hold_steps() } else { 0 };
            }
        }
    }

    /// Whether a rule's test passes now, whatever its `for`.
    pub fn passes(&self, index: usize) -> bool {
        let (condition, tally) = (&self.conditions.rules[index].rule.condition, self.conditions.tally);
        let passes = match condition.test {
            Test::Things { count, .. } => {
                self.progress(index).is_some_and(|Progress { met, total }| count.is_met(met, total))
            }
            Test::Score(score) => tally.score as f64 >= score,
            Test::Time(seconds) => self.steps() >= steps_in(seconds),
            Test::Moves(moves) => tally.moves <= moves,
        };
        passes != condition.is_negated
    }

    /// `None` for a condition that is not about things.
    pub fn progress(&self, index: usize) -> Option<Progress> {
        let rule = &self.conditions.rules[index];
        let group = self.groups.get(rule.subjects?);
        let met = match rule.rule.condition.predicate()? {
            Predicate::Gone => group.gone(),
            Predicate::Destroyed => group.destroyed.len(),
            Predicate::Out => group.out.len(),
            Predicate::Touches(_) | Predicate::In(_) => self.relations[rule.relation?].subjects().len(),
            Predicate::Tapped => self.tapped_among(rule.subjects?).count(),
        };
        Some(Progress { met, total: group.total() })
    }

    fn tapped_among(&self, group: GroupId) -> impl Iterator<Item = Thing> {
        self.taps.iter().filter(move |(_, groups)| groups.contains(&group)).map(|(id, _)| Thing::Object(*id))
    }

    /// The subjects that are as a rule's condition says.
    pub fn meeting(&self, index: usize) -> Vec<Thing> {
        self.met_since(index, [0; 2], |relation| relation.subjects().collect())
    }

    /// Those of them that were not so a step ago.
    pub(super) fn newcomers(&self, index: usize) -> Vec<Thing> {
        self.met_since(index, self.conditions.states[index].gone[0], |relation| relation.newcomers.clone())
    }

    fn met_since(
        &self,
        index: usize,
        gone: [usize; 2],
        related: impl Fn(&Relation) -> Vec<Thing>,
    ) -> Vec<Thing> {
        let rule = &self.conditions.rules[index];
        let (Some(subjects), Some(predicate)) = (rule.subjects, rule.rule.condition.predicate()) else {
            return Vec::new();
        };
        let group = self.groups.get(subjects);
        let [destroyed, out] = [&group.destroyed[gone[0]..], &group.out[gone[1]..]];
        match predicate {
            Predicate::Gone => [destroyed, out].concat(),
            Predicate::Destroyed => destroyed.into(),
            Predicate::Out => out.into(),
            Predicate::Tapped => self.tapped_among(subjects).collect(),
            Predicate::Touches(_) | Predicate::In(_) => {
                rule.relation.map_or_else(Vec::new, |relation| related(&self.relations[relation]))
            }
        }
    }

    /// False only where a rule's test fails now, and plainly always will.
    pub fn can_pass(&self, index: usize) -> bool {
        let condition = &self.conditions.rules[index].rule.condition;
        self.passes(index)
            || match condition.test {
                Test::Things { count, .. } => self.count_can_turn(index, count).unwrap_or(false),
                // The score, the time and the count of moves only grow.
                Test::Score(_) | Test::Time(_) => !condition.is_negated,
                Test::Moves(_) => condition.is_negated,
            }
    }

    /// Whether a count that is met can cease to be, or one that is not met can come to be.
    fn count_can_turn(&self, index: usize, count: Count) -> Option<bool> {
        let (rule, Progress { met, total }) = (&self.conditions.rules[index], self.progress(index)?);
        let group = self.groups.get(rule.subjects?);
        let other = rule.others.map(|others| self.groups.get(others));
        let to_come = if group.can_grow { u32::MAX as usize / 2 } else { 0 };
        let (least, most) = match rule.rule.condition.predicate()? {
            Predicate::Gone | Predicate::Destroyed | Predicate::Out => (met, met + group.left() + to_come),
            _ if other.is_some_and(|other| other.left() == 0 && !other.can_grow) => (0, 0),
            _ => (0, group.left() + to_come),
        };
        Some(match (count, count.is_met(met, total)) {
            (Count::All, true) => least < total || group.can_grow,
            (_, true) => !count.is_met(least, total) || !count.is_met(most, total),
            (_, false) => count.is_met(least, total) || count.is_met(most, total + to_come),
        })
    }

    /// Whether a rule waits for a `time` that has not come yet.
    pub fn awaits_time(&self, index: usize) -> bool {
        matches!(self.conditions.rules[index].rule.condition.test, Test::Time(seconds) if self.steps() < steps_in(seconds))
    }
}
