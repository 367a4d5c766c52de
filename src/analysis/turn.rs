//! A game that is ready for a shot, with the shots that have been tried from it.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::trial::Until;
use super::{Cancellation, Trial, ready_to_shoot};
use crate::runtime::game::{Game, ShotPhase};
use crate::runtime::level::Shot;
use crate::runtime::physics::{Body, STEPS_PER_SECOND};

/// In seconds: how long a shot may wait for something that moves, and for the slowest of them.
const USUAL_WAIT: f64 = 6.0;
const LONGEST_WAIT: f64 = 180.0;
/// How many moments that wait is cut into.
const MOMENTS: u32 = 24;

/// A shot's numbers, and for a win, where its trial stopped.
type Key = ([u64; 2], [Option<u32>; 2], Option<Until>);

/// The solver, the map and the players share a level's first turn, so that no shot is simulated twice.
pub struct Turn {
    pub ready: Game,
    later: OnceLock<Vec<Game>>,
    trials: Mutex<HashMap<Key, Trial>>,
}

impl Turn {
    pub fn new(ready: Game) -> Self {
        Self { ready, later: OnceLock::new(), trials: Mutex::default() }
    }

    /// Of a game that has not started yet.
    pub fn first(start: &Game, cancellation: &Cancellation) -> Self {
        let mut ready = start.clone();
        ready.ignore_debris();
        ready_to_shoot(&mut ready, cancellation);
        Self::new(ready)
    }

    /// The game at moments spread over a round of its slowest mover. Empty if nothing moves by itself.
    pub fn later(&self) -> &[Game] {
        self.later.get_or_init(|| {
            let (mut game, mut later) = (None, Vec::new());
            let Some(steps) = longest_wait(&self.ready) else { return later };
            for _ in 0..MOMENTS {
                let game: &mut Game = game.get_or_insert_with(|| self.ready.clone());
                later.extend(steps_aimed(game).map(|_| game.clone()));
                for _ in 0..steps / MOMENTS {
                    game.step();
                }
            }
            later
        })
    }

    /// The latest known state that is not past the shot's wait.
    pub fn before(&self, shot: Shot) -> &Game {
        let known = if shot.wait.is_some() { self.later() } else { &[] };
        known.iter().take_while(|game| steps_aimed(game) <= shot.wait).last().unwrap_or(&self.ready)
    }

    pub fn trial(&self, shot: Shot, until: Until, cancellation: &Cancellation) -> Trial {
        let trials = || self.trials.lock().unwrap_or_else(PoisonError::into_inner);
        let key = |until| ([shot.angle, shot.power].map(f64::to_bits), [shot.wait, shot.tap], until);
        let known = [None, Some(until)].into_iter().find_map(|until| trials().get(&key(until)).cloned());
        known.unwrap_or_else(|| {
            let trial = Trial::of(self.before(shot), shot, until, cancellation);
            if !cancellation.is_cancelled() && until != Until::Glance {
                trials().insert(key((trial.pigs_left == 0).then_some(until)), trial.clone());
            }
            trial
        })
    }
}

pub(super) fn steps_aimed(game: &Game) -> Option<u32> {
    if let ShotPhase::Aiming { steps } = game.rules().shot_phase() { Some(steps) } else { None }
}

/// In steps. `None` if nothing moves by itself.
pub(super) fn longest_wait(game: &Game) -> Option<u32> {
    let world = game.world();
    let is_machine =
        |body: &Body<'_>| body.is_moving() && world.entity(body.entity_id()).spec.is_meant_to_move();
    let period = |body: Body<'_>| {
        if body.spin().abs() > 1.0 && body.velocity().length() < 1.0 {
            360.0 / body.spin().abs()
        } else {
            0.0
        }
    };
    let periods = world.physics().awake_bodies().filter(is_machine).map(period).chain(world.path_periods());
    Some((periods.reduce(f64::max)?.clamp(USUAL_WAIT, LONGEST_WAIT) * f64::from(STEPS_PER_SECOND)) as u32)
}
