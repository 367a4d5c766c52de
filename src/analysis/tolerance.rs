//! A stored solution shot by shot: when each is fired, and how far its angle may be off.

use rayon::prelude::*;

use super::solver::NUDGE_DEGREES;
use super::turn::steps_aimed;
use crate::playback::{Script, play_moves};
use crate::runtime::game::{Game, Outcome};
use crate::runtime::level::Shot;

/// Each takes two games, so an export stops at ±2°.
const MAX_NUDGES: u32 = 8;

pub struct FiredShot {
    /// The steps for which its bird had been ready.
    pub waited: u32,
    /// In degrees, either way, with the other shots as they are. `None` if the solution does not win.
    pub tolerance: Option<f64>,
}

/// For those of `shots` that are fired before the game ends.
pub fn fire_each(start: &Game, shots: &[Shot]) -> Vec<FiredShot> {
    let (mut game, mut script, mut before) = (start.clone(), Script::new(shots), Vec::new());
    game.ignore_debris();
    while !script.is_finished(&game) {
        while let Some(action) = script.next_action(&game) {
            before.push(game.clone());
            game.act(action);
        }
        game.step();
    }
    let fired = |(index, ready): (usize, &Game)| {
        let wins_off_by = |degrees: f64| {
            let (mut game, mut rest) = (ready.clone(), shots[index..].to_vec());
            rest[0].angle += degrees;
            play_moves(&mut game, &rest);
            game.outcome() == Outcome::Won
        };
        let holds = |degrees: &f64| wins_off_by(*degrees) && wins_off_by(-degrees);
        let tolerance = || {
            (1..=MAX_NUDGES)
                .map(|nudges| f64::from(nudges) * NUDGE_DEGREES)
                .take_while(holds)
                .last()
                .unwrap_or(0.0)
        };
        let waited = steps_aimed(ready).unwrap_or(0);
        FiredShot { waited, tolerance: (game.outcome() == Outcome::Won).then(tolerance) }
    };
    before.par_iter().enumerate().map(fired).collect()
}
