//! A level's own goals as a player follows them.

use std::collections::BTreeSet;

use crate::playback::words;
use crate::runtime::game::{EntityId, Game, Progress, World};
use crate::runtime::level::{Count, RuleKind, Test};
use crate::runtime::physics::STEP_SECONDS;

/// A `for` is counted down in words only after this long, or each bounce would flash them.
const LEAST_STEPS_HELD: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct GoalLine {
    /// Never a switch.
    pub kind: RuleKind,
    /// As an order. That of a `@lose` says what to prevent.
    pub text: String,
    /// Such as "1/3". Empty if there is nothing to count.
    pub count: String,
    /// How much of its `for` its condition has held, up to 1 when it holds.
    pub held: f64,
}

impl GoalLine {
    pub fn holds(&self) -> bool {
        self.held >= 1.0
    }
}

/// What wins, then what loses, then what earns a star. The goal of a plain slingshot level goes without saying.
pub fn goal_lines(game: &Game) -> Vec<GoalLine> {
    let conditions = game.world().conditions();
    if conditions.rules().iter().all(|rule| rule.line.is_none()) && game.is_plain_slingshot() {
        return Vec::new();
    }
    let kinds = [RuleKind::Win, RuleKind::Lose, RuleKind::Star];
    kinds.into_iter().flat_map(|kind| conditions.of_kind(kind)).map(|index| line_of(game, index)).collect()
}

fn line_of(game: &Game, index: usize) -> GoalLine {
    let (world, conditions) = (game.world(), game.world().conditions());
    let (rule, held) = (&conditions.rules()[index], conditions.steps_held(index));
    let wanted = |Progress { met, total }| match rule.rule.condition.test {
        _ if rule.rule.condition.is_negated => None,
        Test::Things { count: Count::All, .. } if !rule.is(&RuleKind::Lose) => Some((met, total)),
        Test::Things { count: Count::AtLeast(least), .. } => Some((met.min(least as usize), least as usize)),
        _ => None,
    };
    let count = match world.progress(index).and_then(wanted) {
        Some((met, wanted @ 2..)) => format!("{met}/{wanted}"),
        _ => String::new(),
    };
    // No condition is tested until the world has run a step.
    let holds_at_start = world.steps() == 0 && rule.hold_steps() == 1 && world.passes(index);
    GoalLine {
        kind: rule.rule.kind.clone(),
        text: if rule.is(&RuleKind::Lose) { words::warning(game, index) } else { words::goal(game, index) },
        count,
        held: if holds_at_start { 1.0 } else { f64::from(held) / f64::from(rule.hold_steps()) },
    }
}

/// The seconds that a `for` has yet to count, of a `@lose` first.
pub fn countdown(world: &World) -> Option<String> {
    let conditions = world.conditions();
    [(RuleKind::Lose, "Careful!"), (RuleKind::Win, "Hold it…")].into_iter().find_map(|(kind, cry)| {
        let is_counting = |index: &usize| {
            conditions.is_counting(*index) && conditions.steps_held(*index) >= LEAST_STEPS_HELD
        };
        let index = conditions.of_kind(kind).find(is_counting)?;
        let steps = conditions.rules()[index].hold_steps() - conditions.steps_held(index);
        Some(format!("{cry} {:.1} s", f64::from(steps) * STEP_SECONDS))
    })
}

/// The living objects that a win depends on, such as the pigs, or the apple and its basket.
pub fn goal_objects(world: &World) -> BTreeSet<EntityId> {
    let rules = world.conditions().rules().iter().filter(|rule| rule.is(&RuleKind::Win));
    let groups = rules.flat_map(|rule| [rule.subjects, rule.others]).flatten();
    let objects = groups.flat_map(|group| world.groups().get(group).objects());
    objects.filter(|id| id.0 as usize >= world.first_placed()).collect()
}
