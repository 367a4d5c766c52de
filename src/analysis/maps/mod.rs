//! Maps of what wins: each varies one move over a grid, with the other moves of a win as they are.

mod grid;
mod sheet;

use std::collections::BTreeSet;

pub use self::grid::{ShotGrid, ShotResult, Span};
pub use self::sheet::{Cell, Sheet};
use serde::{Deserialize, Serialize};

use super::moves::Kind;
use super::naming::{Part, Parts};
use super::trials::{Trials, Until};
use super::{Cancellation, in_parallel};
use crate::runtime::game::{Action, Game, ShotPhase, Thing};
use crate::runtime::geometry::Point;
use crate::runtime::level::Shot;

/// How many cells are tried between two reports.
const BATCH: usize = 48;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Maps {
    pub sheets: Vec<Sheet>,
    /// The objects that no move on any map affects. Empty until all are complete.
    pub untouched: Vec<Part>,
}

impl Maps {
    /// Fills `sheets` from coarse to fine, and shows them to `progress` after each batch.
    pub async fn fill(
        trials: &Trials,
        sheets: Vec<Sheet>,
        cancellation: &Cancellation,
        mut progress: impl FnMut(&Self),
    ) -> Self {
        let of_sheets = sheets
            .iter()
            .enumerate()
            .flat_map(|(index, sheet)| sheet.all_cells().map(move |cell| (index, cell)));
        let mut cells: Vec<_> = of_sheets.collect();
        cells.sort_by_key(|(_, cell)| Sheet::coarseness(*cell));
        let (mut maps, mut touched) = (Self { sheets, untouched: Vec::new() }, BTreeSet::new());
        for batch in cells.chunks(BATCH).take_while(|_| !cancellation.is_cancelled()) {
            let trial = |(index, cell): &(usize, _)| {
                trials.trial(&maps.sheets[*index].plan_at(*cell), Until::End, cancellation)
            };
            let results = in_parallel(batch, Some(trials), cancellation, trial).await;
            for (&(index, cell), result) in batch.iter().zip(results) {
                touched.extend(result.iter().flat_map(|trial| trial.touched.keys()).copied());
                maps.sheets[index].cells.insert(cell, Cell::of(&result));
            }
            progress(&maps);
        }
        let (world, parts) = (trials.start().world(), Parts::new(trials.start().world()));
        let spared = world.living().map(|(_, body)| body.entity_id()).filter(|id| !touched.contains(id));
        maps.untouched = spared.filter_map(|id| parts.of(Thing::Object(id), world)).collect();
        maps.untouched.sort_unstable();
        maps
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Sheet> {
        self.sheets.iter().filter(move |sheet| sheet.kind() == kind)
    }
}

/// Where the bird goes in its first few seconds, a point for each step.
pub fn path_of(ready: &Game, shot: Shot) -> Vec<Point> {
    /// It is drawn while the pointer moves, so it ends soon after the collapse begins.
    const STEPS_AFTER_HIT: usize = 30;
    let (mut game, mut path, mut first_hit) = (ready.clone(), Vec::new(), None);
    game.act(Action::Shoot(shot));
    while let ShotPhase::Flying { bird, .. } = game.rules().shot_phase()
        && let Some(body) =
            game.world().body(bird).filter(|_| first_hit.is_none_or(|hit| path.len() < hit + STEPS_AFTER_HIT))
    {
        path.push(body.position());
        game.step();
        first_hit = first_hit.or((!game.world().events().is_empty()).then_some(path.len()));
    }
    path
}
