//! Makes the most of a win: it drops the moves that are not needed, and brings the rest to the middle of their room.

use super::{Solver, Win};
use crate::analysis::moves::Axis;
use crate::analysis::tolerance::{AMPLE, FORGIVING, MadeMove, Tolerance};
use crate::analysis::trials::Until;
use crate::runtime::level::{Move, RuleKind};

/// A slip of one shot takes little time to try, so angles are measured further.
const MEASURED: Tolerance = Tolerance { degrees: Some(5.0), ..AMPLE };
/// How far the middle is looked for.
const SEARCHED: Tolerance = Tolerance { degrees: Some(3.0), pixels: Some(12.0), seconds: Some(0.4) };

/// A shot is judged by its angle alone.
fn judged(made: &Move, tolerance: Tolerance) -> Tolerance {
    Tolerance { seconds: tolerance.seconds.filter(|_| made.shot().is_none()), ..tolerance }
}

impl Solver<'_> {
    pub(super) fn polished(&mut self, moves: Vec<Move>) -> Win {
        let mut win = self.measured(self.shortened(&moves).unwrap_or(moves));
        while let Some(shorter) = self.shortened(&win.moves) {
            win = self.measured(shorter);
        }
        if win.is_roomy() {
            return win;
        }
        let mut centred = win.moves.clone();
        for index in (0..centred.len()).rev() {
            for axis in Axis::ALL {
                centred = self.centred(&centred, index, axis).unwrap_or(centred);
            }
        }
        let centred = self.measured(centred);
        if centred.beats(&win) { centred } else { win }
    }

    /// Without one of its moves, and with no fewer stars.
    fn shortened(&self, moves: &[Move]) -> Option<Vec<Move>> {
        let stars = self.stars_of(moves);
        let without = |index: usize| {
            let mut shorter = moves.to_vec();
            let dropped = shorter.remove(index);
            if let Some((next, waits)) = shorter.get_mut(index).and_then(|next| {
                let waits = dropped.wait().zip(next.wait()).filter(|_| next.shot().is_none())?;
                Some((next, waits))
            }) {
                *next = next.clone().after(waits.0 + waits.1);
            }
            shorter
        };
        let affordable = (0..moves.len()).rev().take_while(|_| self.spend(1));
        affordable.map(without).find(|shorter| self.stars_of(shorter).is_some_and(|kept| Some(kept) >= stars))
    }

    /// How many `@star` rules a win meets. `None` unless it wins with its last move.
    pub(super) fn stars_of(&self, moves: &[Move]) -> Option<usize> {
        let trial =
            self.trials.trial(moves, Until::Win, self.cancellation).ok().filter(|trial| trial.is_won)?;
        let stars = self.trials.start().world().conditions().of_kind(RuleKind::Star);
        Some(stars.filter(|star| trial.reached.contains_key(star)).count())
    }

    fn centred(&self, moves: &[Move], index: usize, axis: Axis) -> Option<Vec<Move>> {
        // A move that waits for rest is at no edge of its time.
        let can_slip = |made: &MadeMove<'_>| {
            made.can_slip(axis) && (axis != Axis::Time || moves[index].wait().is_some())
        };
        let made = MadeMove::of(self.trials, moves, index, self.cancellation).filter(can_slip)?;
        if self.is_spent() {
            return None;
        }
        let (down, up) = rayon::join(|| made.reach(axis, -1.0, SEARCHED), || made.reach(axis, 1.0, SEARCHED));
        self.spend(down.1 + up.1);
        let lattice = if axis == Axis::Angle { 0.25 } else { 1.0 };
        let centred = made.with_slip(axis, ((up.0 - down.0) / 2.0 / lattice).trunc() * lattice)?;
        (self.stars_of(&centred) >= self.stars_of(moves)).then_some(centred)
    }

    /// It stops at the first move that does not. A slip in an early one does most harm, so those come first.
    pub(super) fn forgives(&self, moves: &[Move]) -> bool {
        let made =
            (0..moves.len()).map_while(|index| MadeMove::of(self.trials, moves, index, self.cancellation));
        made.zip(moves).all(|(made, written)| {
            let (tolerance, games) = made.tolerance(judged(written, FORGIVING));
            self.spend(games) && judged(written, tolerance).margin() >= 1.0
        })
    }

    pub(super) fn measured(&mut self, moves: Vec<Move>) -> Win {
        let mut win = Win::unmeasured(moves.clone(), self.stars_of(&moves).unwrap_or(0));
        let mut most = if self.is_content { FORGIVING } else { MEASURED };
        let mut margins = Vec::new();
        for index in (0..moves.len()).rev() {
            let Some(made) = MadeMove::of(self.trials, &moves, index, self.cancellation) else { continue };
            let (tolerance, games) = made.tolerance(most);
            self.spend(games);
            let own = judged(&moves[index], tolerance);
            margins.extend(own.margins().map(|margin| margin.min(1.0)));
            (win.tolerance, win.judged_by) = (win.tolerance.least(tolerance), win.judged_by.least(own));
            // No move can make up for another, but each must be known to forgive or not.
            most = most.least(win.tolerance.at_least(FORGIVING));
        }
        win.sturdiness = margins.iter().sum::<f64>() / margins.len().max(1) as f64;
        win
    }
}
