//! The stored solution as numbers.

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::analysis::{AMPLE, Cancellation, MadeMove, Tolerance, Trials};
use crate::runtime::game::{Game, SPEED_PER_PULL, Sling};
use crate::runtime::level::{Level, Move, Settings, Shot};
use crate::runtime::prefab::Catalog;

/// Past this many objects times the square of its moves, a solution is not played to measure it.
const MAX_WORK_MEASURED: usize = 5000;

pub fn moves_json(moves: &[Move], level: &Level, settings: &Settings, catalog: &Catalog) -> Vec<Json> {
    let is_measured = settings.rules.takes_moves()
        && level.objects().count() * moves.len() * moves.len() <= MAX_WORK_MEASURED;
    let trials =
        (is_measured && !moves.is_empty()).then(|| Trials::new(&Game::despite_errors(level, catalog)));
    let cancellation = &Cancellation::default();
    let wins = trials.as_ref().is_some_and(|trials| trials.wins(moves, cancellation));
    let entry = |(index, stored)| {
        let made = trials.as_ref().and_then(|trials| MadeMove::of(trials, moves, index, cancellation));
        let tolerance = made.filter(|_| wins).map(|made| made.tolerance(AMPLE).0);
        move_json(stored, made.map(|made| made.waited), tolerance.unwrap_or_default(), settings)
    };
    moves.par_iter().enumerate().map(entry).collect()
}

/// `None` unless all of `moves` are shots, since some of a solution is none.
pub fn shots_among(moves: &[Json]) -> Option<Vec<&Json>> {
    moves.iter().map(|entry| entry.get("shot").filter(|shot| !shot.is_null())).collect()
}

fn move_json(stored: &Move, waited: Option<u32>, tolerance: Tolerance, settings: &Settings) -> Json {
    let (kind, position, rotation) = match *stored {
        Move::Shoot(_) => ("shoot", None, None),
        Move::Place { position, rotation, .. } => ("place", Some(position), rotation),
        Move::Tap { .. } => ("tap", None, None),
        Move::Cut { .. } => ("cut", None, None),
    };
    let (wait, degrees) = (waited.or(stored.wait()), tolerance.degrees);
    let shot_json = |shot: Shot| {
        let pull = Sling::new(settings).pull_of(shot);
        json!({
            "angle": shot.angle, "power": shot.power, "start": (settings.sling + pull).to_array(),
            "velocity": (-SPEED_PER_PULL * pull).to_array(), "wait": wait, "timed": shot.wait.is_some(),
            "tap": shot.tap, "tolerance": degrees,
        })
    };
    json!({
        "kind": kind, "target": stored.target(), "position": position, "rotation": rotation,
        "shot": stored.shot().map(shot_json), "wait": wait, "timed": stored.wait().is_some(),
        "tolerance_deg": degrees, "tolerance_px": tolerance.pixels,
        "tolerance_s": tolerance.seconds,
    })
}
