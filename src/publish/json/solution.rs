//! The stored solution as numbers.

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::analysis::{MadeMove, make_each};
use crate::runtime::game::{Game, SPEED_PER_PULL, Sling};
use crate::runtime::level::{Level, Move, Settings, Shot};
use crate::runtime::prefab::Catalog;

/// Past this many objects times the square of its moves, a solution is not played to measure it.
const MAX_WORK_MEASURED: usize = 5000;

pub fn moves_json(moves: &[Move], level: &Level, settings: &Settings, catalog: &Catalog) -> Vec<Json> {
    let is_measured = settings.rules.takes_moves()
        && level.objects().count() * moves.len() * moves.len() <= MAX_WORK_MEASURED;
    let made = if is_measured { make_each(&Game::despite_errors(level, catalog), moves) } else { Vec::new() };
    let entry = |(index, stored)| move_json(stored, made.get(index).and_then(Option::as_ref), settings);
    moves.par_iter().enumerate().map(entry).collect()
}

/// `None` unless all of `moves` are shots, since some of a solution is none.
pub fn shots_among(moves: &[Json]) -> Option<Vec<&Json>> {
    moves.iter().map(|entry| entry.get("shot").filter(|shot| !shot.is_null())).collect()
}

fn move_json(stored: &Move, made: Option<&MadeMove<'_>>, settings: &Settings) -> Json {
    let (kind, position, rotation) = match *stored {
        Move::Shoot(_) => ("shoot", None, None),
        Move::Place { position, rotation, .. } => ("place", Some(position), rotation),
        Move::Tap { .. } => ("tap", None, None),
        Move::Cut { .. } => ("cut", None, None),
    };
    let (wait, degrees) =
        (made.map(MadeMove::waited).or(stored.wait()), made.and_then(MadeMove::tolerance_deg));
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
        "tolerance_deg": degrees, "tolerance_px": made.and_then(MadeMove::tolerance_px),
        "tolerance_s": made.and_then(MadeMove::tolerance_s),
    })
}
