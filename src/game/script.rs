use std::collections::VecDeque;

use super::rules::ShotPhase;
use super::{Action, Game};
use crate::level::Shot;

/// How long a shot waits for a restless world.
const LONGEST_AIM_STEPS: u32 = 120;
/// How long a run with no shots waits for a restless world.
const LONGEST_IDLE_STEPS: u32 = 600;

/// A player who fires written shots, each when it is due.
#[derive(Clone, Debug)]
pub struct Script {
    shots: VecDeque<Shot>,
}

impl Script {
    pub fn new(shots: &[Shot]) -> Self {
        Self { shots: shots.iter().copied().collect() }
    }

    /// What the player does before the next step, if anything.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        let ShotPhase::Aiming { steps } = game.rules().shot_phase() else { return None };
        let is_due = |shot: &mut Shot| match shot.wait {
            Some(wait) => steps >= wait,
            None => game.world().is_settled() || steps >= LONGEST_AIM_STEPS,
        };
        self.shots.pop_front_if(is_due).map(Action::Shoot)
    }

    /// Whether the last shot is over, or no more can be fired.
    pub fn is_finished(&self, game: &Game) -> bool {
        match game.rules().shot_phase() {
            ShotPhase::Aiming { .. } => self.shots.is_empty(),
            ShotPhase::Flying { .. } => false,
            ShotPhase::NoMoreShots => true,
        }
    }

    /// Runs `game` for exactly `steps`, or else until the shots are over; with no shots either,
    /// until the world settles. `watch` sees the game after each step.
    pub fn run(mut self, game: &mut Game, steps: Option<u32>, mut watch: impl FnMut(&Game)) {
        let (start, is_idle) = (game.steps(), self.shots.is_empty());
        loop {
            let taken = game.steps() - start;
            let is_over = match steps {
                Some(steps) => taken >= steps,
                None if is_idle => game.world().is_settled() || taken >= LONGEST_IDLE_STEPS,
                None => self.is_finished(game),
            };
            if is_over {
                return;
            }
            if let Some(action) = self.next_action(game) {
                game.act(action);
            }
            game.step();
            watch(game);
        }
    }
}
