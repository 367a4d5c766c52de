//! Moves worth trying, of every kind. These are only guesses: what each does is for the game to say.

mod aiming;
mod attention;
mod placing;
mod shots;
mod slips;
mod timing;

pub use self::placing::free_pieces;
pub use self::shots::{ANGLE_STEP, Flight};
pub use self::slips::{Axis, slipped};
pub use self::timing::taps_and_cuts;
use serde::{Deserialize, Serialize};

use super::Cancellation;
use super::trials::{Goal, Trials, Turn, may_spawn_tappable, steps_aimed};
use crate::runtime::game::Game;
use crate::runtime::geometry::Rng;
use crate::runtime::level::Move;

/// How many ideas are dropped at a glance, as out of reach or plainly blocked, before anything will do.
const GLANCES: usize = 16;
/// The least time between two moves that are no shots.
pub const REACTION_STEPS: u32 = 20;

/// The share of new moves that are aimed at nothing.
#[derive(Clone, Copy)]
pub struct Wildness {
    pub usual: f64,
    /// A piece that falls may do some good from anywhere.
    pub of_falling_pieces: f64,
}

/// The kinds of move that need different thought. A cut is chosen and timed as a tap is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    Shot,
    Place,
    TapOrCut,
}

impl Kind {
    pub fn of(made: &Move) -> Self {
        match made {
            Move::Shoot(_) => Self::Shot,
            Move::Place { .. } => Self::Place,
            Move::Tap { .. } | Move::Cut { .. } => Self::TapOrCut,
        }
    }

    /// Those that a game offers at its start.
    pub fn all_in(start: &Game) -> Vec<Self> {
        let has_moves = start.puzzle().filter(|puzzle| puzzle.other_moves_left() != Some(0));
        let can_tap = has_moves.is_some_and(|puzzle| {
            !puzzle.cuttable().is_empty() || !start.world().tappable().is_empty() || may_spawn_tappable(start)
        });
        let offered = [start.rules().shots_left() > 0, !free_pieces(start).is_empty(), can_tap];
        offered
            .into_iter()
            .zip([Self::Shot, Self::Place, Self::TapOrCut])
            .filter_map(|(is, kind)| is.then_some(kind))
            .collect()
    }

    /// Those that can be made next.
    pub fn all_after(turn: &Turn) -> Vec<Self> {
        let mut kinds = Vec::new();
        kinds.extend(
            (turn.begun.rules().shots_left() > 0 && steps_aimed(turn.ready()).is_some())
                .then_some(Self::Shot),
        );
        kinds.extend((!free_pieces(&turn.begun).is_empty()).then_some(Self::Place));
        let moments = if turn.has_other_moves() { &turn.forecast().moments[..] } else { &[] };
        kinds.extend(moments.iter().any(|game| !taps_and_cuts(game).is_empty()).then_some(Self::TapOrCut));
        kinds
    }

    /// A move that a player might think of in `turn`.
    fn draw(self, turn: &Turn, goal: &Goal, wildness: Wildness, rng: &mut Rng) -> Option<Move> {
        match self {
            Self::Shot => shots::draw(turn, goal, rng.uniform() < wildness.usual, rng).map(Move::Shoot),
            Self::Place => placing::draw(turn, goal, wildness, rng),
            Self::TapOrCut => timing::draw(turn, rng),
        }
    }
}

pub fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    items.get((rng.uniform() * items.len() as f64) as usize)
}

/// Makes plans out of others. The first `fixed` moves of each have been made, and stay as they are.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub trials: &'a Trials,
    pub fixed: usize,
    pub wildness: Wildness,
    /// What the size of a small change is multiplied by.
    pub boldness: f64,
    pub cancellation: &'a Cancellation,
}

impl Planner<'_> {
    fn idea_after(self, plan: &[Move], kind: Option<Kind>, rng: &mut Rng) -> Option<Move> {
        let turn = self.trials.turn(plan, self.cancellation).ok()?;
        let kind = kind.or_else(|| pick(&Kind::all_after(&turn), rng).copied())?;
        kind.draw(&turn, &self.trials.goal, self.wildness, rng)
    }

    /// With one more move at its end.
    pub fn extended(self, plan: &[Move], rng: &mut Rng) -> Option<Vec<Move>> {
        Some([plan, &[self.idea_after(plan, None, rng)?]].concat())
    }

    /// With one move changed a little, or else changed for another, or with one more to get things ready.
    pub fn varied(self, plan: &[Move], rng: &mut Rng) -> Option<Vec<Move>> {
        // What follows a shot seldom survives a change to it.
        let is_free = |index: &usize| plan[*index].shot().is_none() || index + 1 == plan.len();
        let index = *pick(&(self.fixed..plan.len()).filter(is_free).collect::<Vec<_>>(), rng)?;
        let (mut varied, way) = (plan.to_vec(), rng.uniform());
        if way < 0.15
            && let Some(early) = self.preparation(plan, rng)
        {
            varied.insert(if Kind::of(&early) == Kind::Place { self.fixed } else { index }, early);
            return Some(varied);
        }
        let nudged = (way < 0.85).then(|| self.nudged(plan, index, rng)).flatten();
        varied[index] =
            nudged.or_else(|| self.idea_after(&plan[..index], Some(Kind::of(&plan[index])), rng))?;
        Some(varied)
    }

    /// A move that the outcome of `plan` brings to mind, and that could be made before it.
    fn preparation(self, plan: &[Move], rng: &mut Rng) -> Option<Move> {
        let kinds = Kind::all_in(self.trials.start());
        let kind = *pick(&kinds, rng).filter(|kind| **kind != Kind::Shot && kinds != [Kind::Place])?;
        Some(self.idea_after(plan, Some(kind), rng)?.with_wait(None))
    }

    fn nudged(self, plan: &[Move], index: usize, rng: &mut Rng) -> Option<Move> {
        let (size, start) = (self.boldness * libm::pow(3.0, 2.0 * rng.uniform() - 1.0), self.trials.start());
        match &plan[index] {
            Move::Shoot(shot) => Some(shots::nudged(*shot, size, rng).into()),
            placed @ Move::Place { .. } => {
                let used: Vec<_> =
                    plan.iter().filter_map(|made| start.world().find_piece(made.target()?)).collect();
                let spare: Vec<_> =
                    free_pieces(start).into_iter().filter(|piece| !used.contains(piece)).collect();
                let moved = placing::nudged(placed, start, &spare, size, rng)?;
                timing::nudged(&moved, size, rng).or(Some(moved))
            }
            timed => timing::nudged(timed, size, rng),
        }
    }
}
