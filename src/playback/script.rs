use std::collections::VecDeque;

use crate::runtime::game::{Action, Game, ShotPhase};
use crate::runtime::level::Shot;

/// The longest run that a flag or a replay can ask for: 46 hours of play.
pub const MAX_STEPS: u32 = 10_000_000;
/// How long a run with no shots waits for the world to settle.
const MAX_IDLE_STEPS: u32 = 600;

/// Plays shots or a recording in place of a player.
#[derive(Clone, Debug)]
pub enum Script {
    /// Each is fired when it is due.
    Shots(VecDeque<Shot>),
    /// Each action with its step, and the step at which the recording ends.
    Recording { actions: VecDeque<(u32, Action)>, end: u32 },
}

impl Script {
    pub fn new(shots: &[Shot]) -> Self {
        Self::Shots(shots.iter().copied().collect())
    }

    /// What the player does before the next step. Ask until there is no more.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        match (self, game.rules().shot_phase()) {
            (Self::Shots(shots), ShotPhase::Aiming { steps }) => {
                let is_due = |shot: &mut Shot| match shot.wait {
                    Some(wait) => steps >= wait,
                    None => game.is_ready_to_shoot(),
                };
                shots.pop_front_if(is_due).map(Action::Shoot)
            }
            (Self::Shots(_), _) => None,
            (Self::Recording { actions, .. }, _) => {
                actions.pop_front_if(|(step, _)| *step <= game.steps()).map(|(_, action)| action)
            }
        }
    }

    /// Whether the recording or the last shot is over, or no more can be fired.
    pub fn is_finished(&self, game: &Game) -> bool {
        match (self, game.rules().shot_phase()) {
            (Self::Recording { end, .. }, _) => game.steps() >= *end,
            (Self::Shots(shots), ShotPhase::Aiming { .. }) => {
                shots.is_empty() && !game.rules().is_turn_running()
            }
            (_, ShotPhase::Flying { .. }) => false,
            (_, ShotPhase::NoMoreShots) => true,
        }
    }

    /// Runs `game` for exactly `steps`, or else until the script is over; with no shots either,
    /// until the world settles. `watch` sees the game after each step.
    pub fn run(self, game: &mut Game, steps: Option<u32>, mut watch: impl FnMut(&Game)) {
        self.run_while(game, steps, |game| {
            watch(game);
            true
        });
    }

    /// As [`Self::run`], but stops after a step that `goes_on` refuses.
    pub fn run_while(mut self, game: &mut Game, steps: Option<u32>, mut goes_on: impl FnMut(&Game) -> bool) {
        let (start, is_idle) = (game.steps(), matches!(&self, Self::Shots(shots) if shots.is_empty()));
        loop {
            let taken = game.steps() - start;
            let is_over = match steps {
                Some(steps) => taken >= steps,
                None if is_idle => game.world().is_settled() || taken >= MAX_IDLE_STEPS,
                None => self.is_finished(game),
            };
            if is_over {
                return;
            }
            while let Some(action) = self.next_action(game) {
                game.act(action);
            }
            game.step();
            if !goes_on(game) {
                return;
            }
        }
    }
}

/// Fires `shots` one after another, each when it is due, and runs until the last is over.
pub fn play_shots(game: &mut Game, shots: &[Shot]) {
    Script::new(shots).run(game, None, |_| {});
}
