//! Tells a file's fork from how well each one's shapes fit it.

use super::{Fork, GROUND};
use crate::runtime::geometry::{Convex, Point, Rect, RectIndex, point};
use crate::runtime::level::Object;
use crate::runtime::physics::BodyKind;
use crate::runtime::syntax::Choice as _;
use crate::storage::built_in_catalog;

/// In pixels. Unity leaves resting bodies up to this far apart.
const RESTING_GAP: f64 = 1.05;
/// In pixels. A piece that is further off was put there on purpose, and says nothing of its size.
const MAX_MISFIT: f64 = 2.5;
/// In pixels, over the whole file. Forks that fit more nearly alike are tied.
const TIE: f64 = 2.5;
const MAX_NEIGHBOURS: usize = 32;

/// `objects_in` gives the file's objects as a fork has them. `hint` is what its header suggests.
pub fn best_fork(hint: Fork, objects_in: impl Fn(Fork) -> Vec<Object>) -> Fork {
    let forks = [hint].into_iter().chain(Fork::ALL.iter().copied().filter(|fork| *fork != hint));
    let misfits: Vec<_> = forks.map(|fork| (fork, misfit(&objects_in(fork)))).collect();
    let best = |is_candidate: &dyn Fn(Fork) -> bool| {
        misfits
            .iter()
            .copied()
            .filter(|(fork, _)| is_candidate(*fork))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((hint, 0.0))
    };
    // Other physics than the header suggests take more evidence than one piece that happens to fit.
    let (hinted, other) = (best(&|fork| fork.set() == hint.set()), best(&|fork| fork.set() != hint.set()));
    if other.1 + TIE < hinted.1 { other.0 } else { hinted.0 }
}

/// In pixels: the sum of how far each loose piece overlaps another, or hangs above what is under it.
fn misfit(objects: &[Object]) -> f64 {
    let ground = Convex::of_rect(Rect::between(point(-1e6, GROUND), point(1e6, 1e6)));
    let pieces = objects.iter().filter_map(|object| {
        let spec = built_in_catalog().resolve(&object.prefab, &object.overrides)?;
        // Every piece is convex.
        Some((Convex::parts_of(&spec.shape, object.pose).pop()?, spec.body() == BodyKind::Dynamic))
    });
    let pieces: Vec<_> = pieces.chain([(ground, false)]).collect();
    let index: RectIndex<usize> =
        pieces.iter().enumerate().map(|(at, (piece, _))| (piece.bounds(), at)).collect();
    let misfit_of = |at: usize, piece: &Convex| {
        let near = index
            .within(piece.bounds().grown(MAX_MISFIT + RESTING_GAP))
            .filter(|other| *other != at)
            .take(MAX_NEIGHBOURS);
        let (mut overlap, mut hang) = (0.0_f64, f64::INFINITY);
        for other in near.map(|other| &pieces[other].0) {
            overlap = overlap.max(-piece.separation(other).gap);
            hang = hang.min(piece.clearance(other, Point::Y).unwrap_or(f64::INFINITY));
        }
        overlap.max(hang - RESTING_GAP).min(MAX_MISFIT)
    };
    pieces
        .iter()
        .enumerate()
        .filter(|(_, (_, is_loose))| *is_loose)
        .map(|(at, (piece, _))| (misfit_of(at, piece) * 10.0).round() / 10.0)
        .sum()
}
