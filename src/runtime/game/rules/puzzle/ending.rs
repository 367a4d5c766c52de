//! When a level is won or lost, and why.

use serde::{Deserialize, Serialize};

use super::Puzzle;
use super::shooting::MIN_SHOT_STEPS;
use crate::runtime::game::rules::RuleSet as _;
use crate::runtime::game::{Outcome, World};
use crate::runtime::level::{RuleKind, steps_in};
use crate::runtime::physics::STEPS_PER_SECOND;

/// How long a script waits for timers that never end, as a repeating switch can keep one going.
const MAX_WAIT_STEPS: u32 = 120 * STEPS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub reason: Reason,
    /// Of the world's running.
    pub step: u32,
}

/// Rules are known by their index among the world's conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    GoalMet,
    /// This `@lose` holds.
    Rule(usize),
    /// This `@win` can no longer hold.
    Unreachable(usize),
    OutOfMoves,
    OutOfTime,
}

impl Reason {
    /// As `topple sim --json` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::GoalMet => "goal-met",
            Self::Rule(_) => "rule",
            Self::Unreachable(_) => "unreachable",
            Self::OutOfMoves => "out-of-moves",
            Self::OutOfTime => "out-of-time",
        }
    }

    pub fn rule(self) -> Option<usize> {
        if let Self::Rule(index) | Self::Unreachable(index) = self { Some(index) } else { None }
    }
}

impl Ending {
    pub fn outcome(self) -> Outcome {
        if self.reason == Reason::GoalMet { Outcome::Won } else { Outcome::Lost }
    }
}

/// How many pigs are left, in a slingshot level that states no goal.
fn pigs_to_go(world: &World) -> Option<usize> {
    let implied = world.conditions().rules().first().filter(|rule| rule.line.is_none())?;
    Some(world.groups().get(implied.subjects?).left())
}

/// Whether nothing but the objects of the role `pig` decides the level.
pub(super) fn is_only_about_pigs(world: &World) -> bool {
    pigs_to_go(world) == Some(world.pigs_left() as usize)
        && world.conditions().rules().iter().all(|rule| rule.line.is_none() || rule.is(&RuleKind::Star))
}

impl Puzzle {
    /// Returns whether the goal counts as met in this step.
    pub(super) fn note_goal(&mut self, world: &World, is_turn_running: bool) -> bool {
        let conditions = world.conditions();
        let has_goal = conditions.of_kind(RuleKind::Win).next().is_some();
        let holds = has_goal && conditions.of_kind(RuleKind::Win).all(|index| conditions.holds(index));
        match pigs_to_go(world) {
            // A bird can lay a pig, and with no pigs at all, any shot wins.
            Some(pigs) if self.shooting.is_flying() => pigs == 0,
            Some(_) => holds,
            None => {
                self.has_met_goal = is_turn_running && (self.has_met_goal || holds);
                self.has_met_goal || holds
            }
        }
    }

    /// Call this after each step, once the birds have moved on.
    pub(super) fn judge(&self, world: &World, is_goal_met: bool) -> Option<Ending> {
        let conditions = world.conditions();
        let is_out_of_time = self.settings.time_limit.is_some_and(|limit| world.steps() >= steps_in(limit));
        let is_lost_by = |index: &usize| conditions.rules()[*index].line.is_some() && !world.can_pass(*index);
        let reason =
            if let Some(index) = conditions.of_kind(RuleKind::Lose).find(|index| conditions.holds(*index)) {
                Reason::Rule(index)
            } else if is_goal_met {
                // The last pig ends the level at once, if the next bird is ready already.
                let plays_on = if pigs_to_go(world).is_some() {
                    self.shooting.is_flying()
                } else {
                    self.shooting.is_turn_running()
                };
                (is_out_of_time || !plays_on).then_some(Reason::GoalMet)?
            } else if let Some(index) = conditions.of_kind(RuleKind::Win).find(is_lost_by) {
                Reason::Unreachable(index)
            } else if is_out_of_time {
                Reason::OutOfTime
            } else if !self.has_run_its_course(world) {
                return None;
            } else if pigs_to_go(world) == Some(0) {
                Reason::GoalMet
            } else {
                Reason::OutOfMoves
            };
        Some(Ending { reason, step: world.steps() })
    }

    /// Whether the player has no move left, and nothing more can happen or there has been time enough.
    fn has_run_its_course(&self, world: &World) -> bool {
        // With no move to begin the wait, the first step stands in for one.
        let waited = self.steps_without_moves.saturating_sub((self.moves_made() == 0).into());
        let is_at_rest = waited > MIN_SHOT_STEPS && world.is_settled() && !world.has_pending_change();
        let is_too_long = self.settings.time_limit.is_none() && waited > self.settings.mechanics.turn_steps();
        !self.shooting.is_flying() && (is_at_rest || is_too_long)
    }

    /// Whether what has been done so far may yet decide the level, so that a script with no moves left should wait.
    pub fn is_playing_out(&self, world: &World) -> bool {
        if self.is_plain_slingshot || self.ending.is_some() {
            return self.is_turn_running();
        }
        let limit = self.settings.time_limit.map_or(self.settings.mechanics.turn_steps(), steps_in);
        let waited = self.steps_since_move;
        self.is_turn_running()
            || self.steps_without_moves > 0
            || waited == 0
            || (!world.is_settled() && waited <= limit)
            || (world.has_pending_change() && waited <= limit.max(MAX_WAIT_STEPS))
    }
}
