//! The editor's map of first shots, which fills in from coarse to fine.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::trial::Until;
use super::{Cancellation, ShotGrid, Trial, Turn};
use crate::runtime::game::{Action, Game, ShotPhase};
use crate::runtime::geometry::Point;
use crate::runtime::level::Shot;

/// The results of a grid's shots, as far as they are known.
#[derive(Clone, Debug)]
pub struct ShotMap {
    pub angles: Vec<f64>,
    pub powers: Vec<f64>,
    /// Before any shot.
    pub pigs: u32,
    /// By column and row.
    cells: BTreeMap<[usize; 2], Trial>,
}

impl ShotMap {
    const STRIDES: [usize; 4] = [8, 4, 2, 1];

    /// Fills the usual grid from coarse to fine, and shows it to `progress` after each batch.
    pub fn fill(first: &Turn, cancellation: &Cancellation, mut progress: impl FnMut(&Self)) {
        let ready = &first.ready;
        let grid = ShotGrid::facing_pigs(ready);
        let mut map = Self {
            angles: grid.angles.values(),
            powers: grid.powers.values(),
            pigs: ready.world().pigs_left(),
            cells: BTreeMap::new(),
        };
        let mut cells: Vec<_> = map.all_cells().collect();
        cells.sort_by_key(|cell| {
            Self::STRIDES.iter().position(|stride| cell.iter().all(|index| index.is_multiple_of(*stride)))
        });
        for batch in cells.chunks(48).take_while(|_| !cancellation.is_cancelled()) {
            let trials: Vec<_> = batch
                .par_iter()
                .map(|&cell| (cell, first.trial(map.shot_at(cell), Until::End, cancellation)))
                .collect();
            map.cells.extend(trials);
            progress(&map);
        }
    }

    pub fn all_cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let rows = self.powers.len();
        (0..self.angles.len()).flat_map(move |column| (0..rows).map(move |row| [column, row]))
    }

    pub fn shot_at(&self, [column, row]: [usize; 2]) -> Shot {
        Shot::new(self.angles[column], self.powers[row])
    }

    /// The cell's own result, or until that is known, that of the coarser cell that covers it.
    pub fn result_near(&self, cell: [usize; 2]) -> Option<&Trial> {
        Self::STRIDES
            .iter()
            .rev()
            .find_map(|stride| self.cells.get(&cell.map(|index| index / stride * stride)))
    }

    pub fn results(&self) -> impl Iterator<Item = &Trial> {
        self.cells.values()
    }

    pub fn is_complete(&self) -> bool {
        self.cells.len() == self.angles.len() * self.powers.len()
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
