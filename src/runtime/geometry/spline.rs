//! Smooth closed curves through a few points.

use super::Point;

/// In pixels: how far a side may stray from the curve.
const FLATNESS: f64 = 0.08;
const MAX_SIDES_PER_SPAN: f64 = 48.0;
/// Spans get fewer sides once the whole would have more than this.
const MAX_SIDES: f64 = 16_384.0;

/// The polygon that follows the curve through `points`. A point given twice in a row is a corner.
pub fn flatten(points: &[Point]) -> Vec<Point> {
    let most = MAX_SIDES_PER_SPAN.min(MAX_SIDES / points.len() as f64).floor().max(1.0);
    let sides_of = |index: usize| {
        let curve @ [from, leave, arrive, to] = span(points, index);
        let bend = (from - 2.0 * leave + arrive).length().max((leave - 2.0 * arrive + to).length());
        let sides = if from == to { 0.0 } else { (0.75 * bend / FLATNESS).sqrt().ceil().clamp(1.0, most) };
        (0..sides as u32).map(move |side| along(curve, f64::from(side) / sides))
    };
    (0..points.len()).flat_map(sides_of).collect()
}

/// The place on the curve that is halfway to the point at `index` from the one before.
pub fn midway_before(points: &[Point], index: usize) -> Point {
    along(span(points, index + points.len() - 1), 0.5)
}

/// The Bézier curve from the point at `index` to the next.
fn span(points: &[Point], index: usize) -> [Point; 4] {
    let [before, from, to, after] =
        [points.len() - 1, 0, 1, 2].map(|offset| points[(index + offset) % points.len()]);
    [from, from + handle(before, from, to), to + handle(after, to, from), to]
}

fn along([from, leave, arrive, to]: [Point; 4], t: f64) -> Point {
    let middle = leave.lerp(arrive, t);
    from.lerp(leave, t).lerp(middle, t).lerp(middle.lerp(arrive.lerp(to, t), t), t)
}

/// The Bézier handle at `at`, on the way to `next`. It is shorter beside a close neighbour, so that
/// uneven spacing makes no loops.
fn handle(previous: Point, at: Point, next: Point) -> Point {
    let (back, ahead) = (at - previous, next - at);
    if back == Point::ZERO {
        return ahead / 3.0;
    }
    let heading = (back.normalize() + ahead.normalize_or_zero()).normalize_or_zero();
    heading * (ahead.length() / 3.0).min(back.length())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::geometry::{point, polygon};

    const DIAMOND: [Point; 4] =
        [point(100.0, 0.0), point(0.0, 100.0), point(-100.0, 0.0), point(0.0, -100.0)];

    #[test]
    fn four_points_make_nearly_a_circle_through_them() {
        let curve = flatten(&DIAMOND);
        assert!(DIAMOND.iter().all(|given| curve.contains(given)));
        assert!(curve.iter().all(|at| (95.0..=100.01).contains(&at.length())));
    }

    #[test]
    fn a_doubled_point_is_a_corner_and_two_corners_have_a_straight_side() {
        let doubled: Vec<Point> = DIAMOND.iter().flat_map(|at| [*at; 2]).collect();
        assert_eq!(flatten(&doubled), DIAMOND);
        assert_eq!(polygon::signed_area(&flatten(&doubled)), 20_000.0);
    }
}
