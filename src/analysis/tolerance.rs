//! How far a win's moves may be off.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Cancellation;
use super::moves::{Axis, slipped};
use super::trials::{NotMade, Trials};
use crate::runtime::level::Move;
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::syntax::number;

/// A win that needs more precision than this is luck, and may not survive the least edit.
pub const FORGIVING: Tolerance = Tolerance { degrees: Some(0.5), pixels: Some(3.0), seconds: Some(0.05) };
/// Each slip takes a game, so the measuring stops here.
pub const AMPLE: Tolerance = Tolerance { degrees: Some(2.0), pixels: Some(12.0), seconds: Some(0.2) };

/// By how much any one move may be off, either way, and the whole still win. Each is `None` where it does not apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    /// Of a shot's angle, or of the rotation that a piece is turned to.
    pub degrees: Option<f64>,
    /// Of where a piece is put, along either axis.
    pub pixels: Option<f64>,
    /// Of when a move is made, unless nothing happens until the player acts.
    pub seconds: Option<f64>,
}

impl Tolerance {
    fn parts(self) -> [Option<f64>; 3] {
        [self.degrees, self.pixels, self.seconds]
    }

    /// The less of each.
    pub fn least(self, other: Self) -> Self {
        let least = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(f64::min);
        Self {
            degrees: least(self.degrees, other.degrees),
            pixels: least(self.pixels, other.pixels),
            seconds: least(self.seconds, other.seconds),
        }
    }

    /// Raises each part that applies to that of `floor`.
    pub fn at_least(self, floor: Self) -> Self {
        let most = |own: Option<f64>, floor: Option<f64>| own.map(|own| own.max(floor.unwrap_or(0.0)));
        Self {
            degrees: most(self.degrees, floor.degrees),
            pixels: most(self.pixels, floor.pixels),
            seconds: most(self.seconds, floor.seconds),
        }
    }

    /// Each part that applies, as a multiple of what a forgiving win needs.
    pub fn margins(self) -> impl Iterator<Item = f64> {
        self.parts().into_iter().zip(FORGIVING.parts()).filter_map(|(has, needs)| Some(has? / needs?))
    }

    /// The least of those. A win forgives from 1 up.
    pub fn margin(self) -> f64 {
        self.margins().fold(f64::INFINITY, f64::min)
    }

    /// As in "±1° and ±6 px". `None` if nothing can be off.
    pub fn words(self) -> Option<String> {
        let parts = self.parts().into_iter().zip(["°", " px", " s"]);
        let mut parts: Vec<_> =
            parts.filter_map(|(part, unit)| Some(format!("±{}{unit}", number::format(part?)))).collect();
        let last = parts.pop()?;
        Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
    }
}

/// The slips that are tried along an axis, from the least up to `most`.
fn notches(axis: Axis, most: Tolerance) -> Vec<f64> {
    let every = |size: f64, most: Option<f64>| {
        (1..=(most.unwrap_or(0.0) / size) as u32).map(move |n| f64::from(n) * size)
    };
    match axis {
        Axis::Angle => every(0.25, most.degrees).collect(),
        Axis::X | Axis::Y => every(1.5, most.pixels).collect(),
        Axis::Time => {
            let most = (most.seconds.unwrap_or(0.0) * f64::from(STEPS_PER_SECOND)).round();
            [1.0, 2.0, 3.0, 6.0, 9.0, 12.0, 18.0, 24.0].into_iter().filter(|steps| *steps <= most).collect()
        }
    }
}

/// One move of a win, with the others as they are written.
#[derive(Clone, Copy)]
pub struct MadeMove<'a> {
    trials: &'a Trials,
    moves: &'a [Move],
    index: usize,
    /// The N of the `@N` that makes it at the same moment.
    pub waited: u32,
    was_untimed: bool,
    cancellation: &'a Cancellation,
}

impl<'a> MadeMove<'a> {
    /// `None` if the game ends before it, or it is refused.
    pub fn of(
        trials: &'a Trials,
        moves: &'a [Move],
        index: usize,
        cancellation: &'a Cancellation,
    ) -> Option<Self> {
        let turn = trials.turn(&moves[..=index], cancellation).ok()?;
        Some(Self { trials, moves, index, waited: turn.waited, was_untimed: turn.was_untimed, cancellation })
    }

    pub(super) fn can_slip(&self, axis: Axis) -> bool {
        let (made, world) = (&self.moves[self.index], self.trials.start().world());
        let piece = made.target().and_then(|target| world.find_piece(target));
        match axis {
            Axis::Time => !self.was_untimed,
            Axis::Angle if piece.is_some_and(|piece| !world.tray()[piece].spec.behaviours.turnable) => false,
            _ => slipped(made, self.waited, axis, 0.0).is_some(),
        }
    }

    pub(super) fn with_slip(&self, axis: Axis, amount: f64) -> Option<Vec<Move>> {
        let mut moves = self.moves.to_vec();
        moves[self.index] = slipped(&moves[self.index], self.waited, axis, amount)?;
        Some(moves)
    }

    /// `None` if that slip cannot be made. A place that the rules refuse costs the player nothing.
    fn wins_with(&self, axis: Axis, amount: f64) -> Option<bool> {
        let moves = self.with_slip(axis, amount)?;
        let is_refused =
            || self.trials.turn(&moves[..=self.index], self.cancellation).err() == Some(NotMade::Refused);
        let wins = self.trials.wins(&moves, self.cancellation);
        (wins || axis == Axis::Time || !is_refused()).then_some(wins)
    }

    /// How far it can slip one way, up to `most`, and how many games it took to find out.
    pub(super) fn reach(&self, axis: Axis, sign: f64, most: Tolerance) -> (f64, usize) {
        let notches = notches(axis, most);
        let held =
            notches.iter().take_while(|notch| self.wins_with(axis, sign * **notch) == Some(true)).count();
        (notches[..held].last().copied().unwrap_or(0.0), notches.len().min(held + 1))
    }

    /// Up to `most`, and how many games it took to find out.
    pub fn tolerance(&self, most: Tolerance) -> (Tolerance, usize) {
        let mut games = 0;
        let mut widest = |axes: &[Axis]| {
            let ways: Vec<_> = axes.iter().flat_map(|axis| [(*axis, -1.0), (*axis, 1.0)]).collect();
            let holds = |notch: &f64| {
                games += ways.len();
                let results = ways.par_iter().filter_map(|(axis, sign)| self.wins_with(*axis, sign * notch));
                let results: Vec<_> = results.collect();
                !results.is_empty() && results.iter().all(|wins| *wins)
            };
            self.can_slip(axes[0])
                .then(|| notches(axes[0], most).into_iter().take_while(holds).last().unwrap_or(0.0))
        };
        let tolerance = Tolerance {
            degrees: widest(&[Axis::Angle]),
            pixels: widest(&[Axis::X, Axis::Y]),
            seconds: widest(&[Axis::Time])
                .map(|steps| (steps / f64::from(STEPS_PER_SECOND) * 1e3).round() / 1e3),
        };
        (tolerance, games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    /// Degrees, pixels and seconds for each move.
    fn tolerances(text: &str, solution: &str) -> Vec<[Option<f64>; 3]> {
        let moves: Vec<Move> = solution.split(' ').map(|written| written.parse().unwrap()).collect();
        let (trials, cancellation) =
            (Trials::new(&game(&format!("@level rules=puzzle\n{text}"))), &Cancellation::default());
        let made = (0..moves.len()).filter_map(|index| MadeMove::of(&trials, &moves, index, cancellation));
        made.map(|made| made.tolerance(AMPLE).0.parts()).collect()
    }

    #[test]
    fn a_piece_may_be_off_as_far_as_its_target_is_wide() {
        let text = "@level start=after-moves\nledge 600 300 0 id=spot sensor=true size=(10,400)\n\
            ledge 1400 100 0 id=a tray=true turnable=true\n@win any a in spot";
        assert_eq!(tolerances(text, "place:a:600:300"), [[None, Some(4.5), None]]);
        assert_eq!(tolerances(text, "place:a:603:300:10"), [[Some(2.0), Some(1.5), None]]);
        assert_eq!(tolerances(text, "place:a:700:300:10"), [[Some(0.0), Some(0.0), None]]);
    }

    #[test]
    fn a_piece_that_lies_flush_is_not_blamed_for_a_place_that_is_refused() {
        let text = "@level start=after-moves\nwood-box 1400 100 0 id=a tray=true\n@win any a touches ground";
        assert_eq!(tolerances(text, "place:a:600:615"), [[None, Some(12.0), None]]);
    }

    #[test]
    fn a_tap_may_be_early_or_late_as_long_as_its_moment_lasts() {
        let text = "ledge 600 300 0 id=a on_tap=signal\n@win any a tapped\n@win time 1\n@win not time 1.2";
        let seconds = |solution| tolerances(text, solution)[0][2];
        assert_eq!(["tap:a@65", "tap:a@61", "tap:a@59"].map(seconds), [Some(0.05), Some(0.033), Some(0.0)]);
        let patient = "ledge 600 300 0 id=a on_tap=signal\n@win any a tapped";
        assert_eq!(tolerances(patient, "tap:a"), [[None; 3]]);
    }
}
