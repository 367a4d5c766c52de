//! Snaps to the edges and centres of neighbours, and to gaps that match.

use super::{Guide, Reason, Snap};
use crate::document::{Axis, Side};
use crate::runtime::geometry::Rect;

#[derive(Clone, Debug)]
pub enum Alignment {
    /// The dragged bounds' `side` is in line with `neighbour`.
    Line { axis: Axis, side: Side, neighbour: Rect },
    /// Three in a row with equal gaps. `None` is the dragged one.
    Gaps { axis: Axis, row: [Option<Rect>; 3] },
}

impl Alignment {
    pub fn guides(&self, bounds: Rect) -> Vec<Guide> {
        let at = |axis: Axis, along: f64, across: f64| axis.unit() * along + axis.other().unit() * across;
        match *self {
            Self::Line { axis, side, neighbour } => {
                let both = bounds.union(neighbour);
                let ends =
                    [both.min, both.max].map(|end| at(axis, side.of(bounds, axis), axis.other().of(end)));
                vec![Guide::Aligned(ends)]
            }
            Self::Gaps { axis, row } => {
                let gap = |pair: &[Rect]| {
                    let across = axis.other().of(pair[0].intersection(pair[1]).centre());
                    Guide::Gap([pair[0].max, pair[1].min].map(|end| at(axis, axis.of(end), across)))
                };
                row.map(|member| member.unwrap_or(bounds)).windows(2).map(gap).collect()
            }
        }
    }
}

/// Best first. `neighbours` come nearest first.
pub fn snaps(bounds: Rect, neighbours: &[Rect], reach: f64) -> Vec<Snap> {
    let mut found: Vec<Snap> = Vec::new();
    let mut offer = |axis: Axis, distance: f64, handicap: f64, alignment: Alignment| {
        if distance.abs() <= reach {
            let cost = distance.abs() + handicap * reach;
            found.push(Snap { normal: axis.unit(), distance, reason: Reason::Aligned(alignment), cost });
        }
    };
    for axis in Axis::BOTH {
        for &neighbour in neighbours {
            let touches = neighbour.grown(2.0 * reach).intersects(bounds);
            for (side, theirs) in
                Side::ALL.into_iter().flat_map(|side| Side::ALL.map(|theirs| (side, theirs)))
            {
                // A plank may end on the middle of the post below it, but not just short of that post.
                let meets_middle = touches && [side, theirs].contains(&Side::Centre);
                if side == theirs || meets_middle || bounds.size().max_element() == 0.0 {
                    let handicap = if side == theirs { 0.0 } else { 0.3 } + if touches { 0.0 } else { 0.4 };
                    let distance = theirs.of(neighbour, axis) - side.of(bounds, axis);
                    offer(axis, distance, handicap, Alignment::Line { axis, side, neighbour });
                }
            }
        }
        for (distance, row) in equal_gaps(bounds, neighbours, axis) {
            offer(axis, distance, 0.1, Alignment::Gaps { axis, row });
        }
    }
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found.dedup_by(|a, b| a.normal == b.normal && a.distance == b.distance);
    found
}

/// Midway between the two neighbours, or as far from one as that one is from the next.
fn equal_gaps(bounds: Rect, neighbours: &[Rect], axis: Axis) -> Vec<(f64, [Option<Rect>; 3])> {
    let gap = |first: Rect, second: Rect| axis.of(second.min) - axis.of(first.max);
    // What it stands on is not in its row, even while it is dragged a little way into it.
    let least_shared = axis.other().of(bounds.size()) / 2.0;
    let is_in_row = |other: &Rect| axis.other().of(other.intersection(bounds).size()) > least_shared;
    let in_row = || neighbours.iter().copied().filter(is_in_row);
    let before = |of: Rect| {
        in_row().filter(|other| gap(*other, of) > 0.0).min_by(|a, b| gap(*a, of).total_cmp(&gap(*b, of)))
    };
    let after = |of: Rect| {
        in_row().filter(|other| gap(of, *other) > 0.0).min_by(|a, b| gap(of, *a).total_cmp(&gap(of, *b)))
    };
    let (left, right) = (before(bounds), after(bounds));
    let between =
        left.zip(right).map(|(l, r)| ((gap(bounds, r) - gap(l, bounds)) / 2.0, [left, None, right]));
    let following =
        left.and_then(|l| before(l).map(|far| (gap(far, l) - gap(l, bounds), [Some(far), left, None])));
    let leading =
        right.and_then(|r| after(r).map(|far| (gap(bounds, r) - gap(r, far), [None, right, Some(far)])));
    [between, following, leading].into_iter().flatten().collect()
}
