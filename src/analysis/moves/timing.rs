//! The taps and cuts that come to mind, and their moments.

use super::{REACTION_STEPS, pick};
use crate::analysis::trials::{Turn, steps_since_move};
use crate::runtime::game::{Action, Game};
use crate::runtime::geometry::Rng;
use crate::runtime::level::Move;
use crate::runtime::prefab::OnTap;

/// Waits lie on a lattice, so that players who have much the same idea share its trial.
const WAIT_STEP: u32 = 4;
/// How often a player waits for a world that is coming to rest.
const PATIENCE: f64 = 0.75;

/// All that can be tapped or cut in `game`, but for a signal that no rule waits for.
pub fn taps_and_cuts(game: &Game) -> Vec<Action> {
    let (world, Some(puzzle)) = (game.world(), game.puzzle()) else { return Vec::new() };
    let matters =
        |id: &&_| world.entity(**id).spec.behaviours.on_tap == OnTap::Remove || world.awaits_tap(**id);
    let taps = world.tappable().iter().filter(matters).map(|id| Action::Tap(*id));
    let cuts = puzzle.cuttable().iter().map(|index| Action::Cut(*index));
    taps.chain(cuts).filter(|action| game.allows(*action).is_ok()).collect()
}

pub(super) fn draw(turn: &Turn, rng: &mut Rng) -> Option<Move> {
    let forecast = turn.forecast();
    let (game, wait) = if forecast.comes_to_rest && rng.uniform() < PATIENCE {
        let rested = forecast.moments.last()?;
        (rested, (rested.steps() > turn.ready().steps()).then_some(forecast.end))
    } else {
        let game = pick(&forecast.moments, rng)?;
        let wait = steps_since_move(game) + (f64::from(forecast.stride) * rng.uniform()) as u32;
        let wait = wait.max(REACTION_STEPS).min(forecast.end.saturating_sub(1));
        (game, Some(wait / WAIT_STEP * WAIT_STEP))
    };
    Some(game.move_for(*pick(&taps_and_cuts(game), rng)?)?.with_wait(wait))
}

/// A little sooner or later. `None` for a move that waits for rest.
pub(super) fn nudged(timed: &Move, size: f64, rng: &mut Rng) -> Option<Move> {
    let wait = f64::from(timed.wait()?) + 8.0 * size * rng.normal();
    Some(timed.clone().after(wait.round() as u32))
}
