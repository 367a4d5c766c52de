//! One map: a move of a plan, with two of its numbers along the sides.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ShotGrid, Span};
use crate::analysis::Cancellation;
use crate::analysis::moves::{Kind, free_pieces, taps_and_cuts};
use crate::analysis::naming::{Part, Parts};
use crate::analysis::trials::{NotMade, TrialResult, Trials};
use crate::runtime::game::Thing;
use crate::runtime::geometry::{Rect, point};
use crate::runtime::level::{Move, Shot};

/// About how many places a piece is tried in.
const PLACES: f64 = 1400.0;
/// In steps: the waits that a tap or a cut is tried after at least, and how far they go past that of the win.
const LEAST_WAITS: u32 = 360;
const WAITS_BEYOND: u32 = 120;
const WAIT_COLUMNS: u32 = 60;
const STRIDES: [usize; 4] = [8, 4, 2, 1];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub is_won: bool,
    /// How much of the goal is met, from 0 to 1.
    pub progress: f64,
    /// From 0 to 1. Only a win is above 0.7, and a near miss is above a far one.
    pub heat: f64,
    /// Without the win bonus.
    pub points: u64,
}

impl Cell {
    /// `None` for a plan that the rules refuse.
    pub fn of(result: &TrialResult) -> Option<Self> {
        let trial = match *result {
            Ok(ref trial) => trial,
            Err(NotMade::Refused) => return None,
            Err(NotMade::TooLate { is_won }) => {
                return Some(Self { is_won, progress: is_won.into(), heat: is_won.into(), points: 0 });
            }
        };
        let progress = if trial.is_won { 1.0 } else { trial.progress };
        let hope = 0.25 * trial.nearness + 0.4 * trial.switched;
        let heat = if trial.is_won { 1.0 } else { 0.7 * (progress + (1.0 - progress) * hope) };
        Some(Self { is_won: trial.is_won, progress, heat, points: trial.points })
    }

    /// For a map that lies over the level, which should show through wherever the move does little.
    pub fn opacity(self) -> f32 {
        if self.is_won { 0.65 } else { 0.1 + 0.6 * self.heat as f32 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    /// The piece, or what is tapped or cut.
    pub target: Option<Part>,
    plan: Vec<Move>,
    /// Of the move that is varied.
    pub index: usize,
    /// Whether that is one of the win's own, and not one that stands in for another.
    pub is_of_win: bool,
    /// Angles and powers, x and y, or waits in steps and one row.
    pub columns: Vec<f64>,
    pub rows: Vec<f64>,
    /// By column and row, as far as they have been tried.
    pub(super) cells: BTreeMap<[usize; 2], Option<Cell>>,
}

impl Sheet {
    /// For every kind of move that the level has. `win` may be empty, or only a good attempt.
    pub fn all(trials: &Trials, win: &[Move], cancellation: &Cancellation) -> Vec<Self> {
        let of_kind = |kind| match kind {
            Kind::Shot => vec![Self::of_shots(ShotGrid::facing_goal(trials), win)],
            Kind::Place => Self::of_pieces(trials, win),
            Kind::TapOrCut => Self::of_times(trials, win, cancellation),
        };
        Kind::all_in(trials.start()).into_iter().flat_map(of_kind).collect()
    }

    fn new(plan: Vec<Move>, index: usize, columns: Vec<f64>, rows: Vec<f64>) -> Self {
        Self { target: None, plan, index, is_of_win: true, columns, rows, cells: BTreeMap::new() }
    }

    /// The first shot, among the other moves of `win`. The next shot depends on it, and so is left out with what follows.
    pub fn of_shots(grid: ShotGrid, win: &[Move]) -> Self {
        let mut parts = win.split(|made| made.shot().is_some());
        let (before, after) = parts.next().zip(parts.next()).unwrap_or_default();
        let plan = [before, &[Shot::new(0.0, 1.0).into()], after].concat();
        Self::new(plan, before.len(), grid.angles.values(), grid.powers.values())
    }

    /// `win` with `other` in the place of its last move of that kind, or else after the pieces that open it; and that place.
    fn standing_in(win: &[Move], other: Move) -> (Vec<Move>, usize) {
        match win.iter().rposition(|made| Kind::of(made) == Kind::of(&other)) {
            Some(last) => {
                ([&win[..last], &[other.with_wait(win[last].wait())], &win[last + 1..]].concat(), last)
            }
            None => {
                let placed = win.iter().take_while(|made| Kind::of(made) == Kind::Place).count();
                ([&win[..placed], &[other], &win[placed..]].concat(), placed)
            }
        }
    }

    fn of_pieces(trials: &Trials, win: &[Move]) -> Vec<Self> {
        let (world, view) = (trials.start().world(), trials.start().settings().view);
        let spacing = (view.size().element_product() / PLACES).sqrt().ceil().max(1.0);
        let parts = Parts::new(world);
        let sheet = |piece: usize| {
            let is_it = |made: &Move| {
                Kind::of(made) == Kind::Place
                    && made.target().and_then(|target| world.find_piece(target)) == Some(piece)
            };
            let own = win.iter().position(is_it);
            let other = || {
                Self::standing_in(
                    win,
                    Move::place(&world.target_of_piece(piece), view.centre().round().into(), None),
                )
            };
            let (plan, index) = own.map_or_else(other, |index| (win.to_vec(), index));
            // The grid runs through the win, so that even a narrow one shows.
            let through = if let Move::Place { position, .. } = plan[index] { position } else { [0.0; 2] };
            let [columns, rows] = [0, 1].map(|axis| {
                let from = view.min[axis] + (through[axis] - view.min[axis]).rem_euclid(spacing);
                Span { from, to: view.max[axis].max(from), step: spacing }.values()
            });
            let target = parts.of_statement(world.tray()[piece].origin.statement);
            Self { target, is_of_win: own.is_some(), ..Self::new(plan, index, columns, rows) }
        };
        free_pieces(trials.start()).into_iter().map(sheet).collect()
    }

    /// A row for each tap and cut of `win`, and then one for each other that could be made at the start.
    fn of_times(trials: &Trials, win: &[Move], cancellation: &Cancellation) -> Vec<Self> {
        let running = trials.first.forecast().moments.first().unwrap_or(trials.start());
        let (world, parts) = (running.world(), Parts::new(trials.start().world()));
        let own: Vec<_> = (0..win.len()).filter(|index| Kind::of(&win[*index]) == Kind::TapOrCut).collect();
        let waited =
            own.iter().filter_map(|index| Some(trials.turn(&win[..=*index], cancellation).ok()?.waited));
        let longest = waited.map(|waited| waited + WAITS_BEYOND).fold(LEAST_WAITS, u32::max);
        let step = f64::from(longest.div_ceil(WAIT_COLUMNS));
        let waits = Span { from: 0.0, to: longest.into(), step }.values();
        let part_of = |made: &Move| match made {
            Move::Cut { target, .. } => parts.of(Thing::Joint(world.find_joint(target)?), world),
            _ => parts.of(Thing::Object(world.find_object(made.target()?)?), world),
        };
        let sheet = |(plan, index): (Vec<Move>, usize), is_of_win: bool| Self {
            target: part_of(&plan[index]),
            is_of_win,
            ..Self::new(plan, index, waits.clone(), vec![0.0])
        };
        let others = taps_and_cuts(running).into_iter().filter_map(|action| running.move_for(action));
        let unused = others.filter(|other| own.iter().all(|index| part_of(&win[*index]) != part_of(other)));
        let of_win = own.iter().map(|index| sheet((win.to_vec(), *index), true));
        of_win.chain(unused.map(|other| sheet(Self::standing_in(win, other), false))).collect()
    }

    /// The move that is varied, as the win has it.
    pub fn varied(&self) -> &Move {
        &self.plan[self.index]
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.varied())
    }

    /// The moves that stay as they are before it, and after it.
    pub fn others(&self) -> [&[Move]; 2] {
        [&self.plan[..self.index], &self.plan[self.index + 1..]]
    }

    pub fn move_at(&self, [column, row]: [usize; 2]) -> Move {
        let (across, up) = (self.columns[column], self.rows[row]);
        match self.varied() {
            Move::Shoot(_) => Shot::new(across, up).into(),
            Move::Place { target, rotation, wait, .. } => {
                Move::place(target, [across, up], *rotation).with_wait(*wait)
            }
            timed => timed.clone().after(across as u32),
        }
    }

    pub fn plan_at(&self, cell: [usize; 2]) -> Vec<Move> {
        let mut plan = self.plan.clone();
        plan[self.index] = self.move_at(cell);
        plan
    }

    /// Every row of the first column, then of the second, and so on.
    pub fn all_cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let rows = self.rows.len();
        (0..self.columns.len()).flat_map(move |column| (0..rows).map(move |row| [column, row]))
    }

    /// The width and the height of a cell, in the units of the sides.
    pub fn spacing(&self) -> [f64; 2] {
        [&self.columns, &self.rows].map(|side| side.get(1).map_or(1.0, |second| second - side[0]))
    }

    /// In the units of the sides, which for a piece are the level's.
    pub fn area_of(&self, [column, row]: [usize; 2]) -> Rect {
        Rect::centred(point(self.columns[column], self.rows[row]), self.spacing().into())
    }

    /// 0 for the cells that are tried first.
    pub(super) fn coarseness(cell: [usize; 2]) -> Option<usize> {
        STRIDES.iter().position(|stride| cell.iter().all(|index| index.is_multiple_of(*stride)))
    }

    /// `None` until it has been tried, and for a move that cannot be made.
    pub fn result(&self, cell: [usize; 2]) -> Option<Cell> {
        self.cells.get(&cell).copied().flatten()
    }

    /// Each cell that has a result. Until it has its own, that is of the coarser cell that covers it.
    pub fn results(&self) -> impl Iterator<Item = ([usize; 2], Cell)> {
        let near = |cell: [usize; 2]| {
            let coarser = |stride: &usize| self.cells.get(&cell.map(|index| index / stride * stride));
            Some((cell, (*STRIDES.iter().rev().find_map(coarser)?)?))
        };
        self.all_cells().filter_map(near)
    }
}
