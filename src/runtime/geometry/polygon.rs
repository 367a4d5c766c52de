//! Operations on closed outlines.

use std::collections::BTreeMap;

use super::{Point, Rect};

/// Each edge, including the one from the last point to the first.
pub fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Positive when the points run clockwise on screen.
pub fn signed_area(points: &[Point]) -> f64 {
    let origin = points.first().copied().unwrap_or_default();
    edges(points).map(|(a, b)| (a - origin).perp_dot(b - origin)).sum::<f64>() / 2.0
}

/// Convex `parts` as fans of triangles.
pub fn triangles(parts: &[Vec<Point>]) -> impl Iterator<Item = [Point; 3]> {
    parts.iter().flat_map(|part| part[1..].windows(2).map(|side| [part[0], side[0], side[1]]))
}

/// The centroid of the area that convex `parts` cover.
pub fn centroid(parts: &[Vec<Point>]) -> Point {
    let weighted = triangles(parts).map(|three| (signed_area(&three), three.iter().sum::<Point>() / 3.0));
    let (area, moment) =
        weighted.fold((0.0, Point::ZERO), |sum, (area, at)| (sum.0 + area, sum.1 + at * area));
    if area > 0.0 { moment / area } else { Point::ZERO }
}

pub fn contains(points: &[Point], p: Point) -> bool {
    let crosses_to_the_right = |&(a, b): &(Point, Point)| {
        (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(points).filter(crosses_to_the_right).count() % 2 == 1
}

/// Whether two line segments cross or touch. Parallel ones never do.
pub fn segments_cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let turn = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn];
    shares.iter().all(|share| (0.0..=1.0).contains(share))
}

pub fn nearest_on_segment(a: Point, b: Point, p: Point) -> Point {
    let along = b - a;
    if along == Point::ZERO {
        return a;
    }
    a + along * ((p - a).dot(along) / along.length_squared()).clamp(0.0, 1.0)
}

/// From `p` to the nearest edge, whether it is inside or not.
pub fn distance_to_edges(points: &[Point], p: Point) -> f64 {
    edges(points).map(|(a, b)| nearest_on_segment(a, b, p).distance(p)).fold(f64::INFINITY, f64::min)
}

/// The part of a convex polygon to the right of the line from `a` to `b`, as seen on screen.
pub fn clip(points: &[Point], a: Point, b: Point) -> Vec<Point> {
    let side = |p: Point| (b - a).perp_dot(p - a);
    let kept = edges(points).flat_map(|(from, to)| {
        let crossing =
            (side(from) * side(to) < 0.0).then(|| from.lerp(to, side(from) / (side(from) - side(to))));
        (side(from) >= 0.0).then_some(from).into_iter().chain(crossing)
    });
    kept.collect()
}

/// The part of a convex polygon within `area`.
pub fn clip_to(points: &[Point], area: Rect) -> Vec<Point> {
    edges(&area.corners()).fold(points.to_vec(), |kept, (a, b)| clip(&kept, a, b))
}

/// A place where two sides cross, if there is one.
pub fn self_crossing(points: &[Point]) -> Option<Point> {
    let mut sides: Vec<_> = edges(points).map(|(a, b)| (Rect::between(a, b), a, b)).collect();
    sides.sort_by(|left, right| left.0.min.x.total_cmp(&right.0.min.x));
    sides.iter().enumerate().find_map(|(index, &(bounds, a, b))| {
        sides[index + 1..]
            .iter()
            .take_while(|other| other.0.min.x <= bounds.max.x)
            .find_map(|&(_, c, d)| crossing(a, b, c, d))
    })
}

fn crossing(a: Point, b: Point, c: Point, d: Point) -> Option<Point> {
    let (side_c, side_d) = ((b - a).perp_dot(c - a), (b - a).perp_dot(d - a));
    let (side_a, side_b) = ((d - c).perp_dot(a - c), (d - c).perp_dot(b - c));
    (side_c * side_d < 0.0 && side_a * side_b < 0.0).then(|| a.lerp(b, side_a / (side_a - side_b)))
}

/// Cuts a simple polygon into convex pieces that cover it exactly, each clockwise on screen.
///
/// Triangles first, then neighbours merge for as long as they stay convex (Hertel and Mehlhorn).
/// Each of `holes` is the index in `points` where a hole's outline starts.
pub fn convex_parts(points: &[Point], holes: &[usize]) -> Vec<Vec<Point>> {
    let mut corners: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(points.iter().map(|p| p.to_array()), holes, &mut corners);
    let turn = |a: usize, b: usize, c: usize| (points[b] - points[a]).perp_dot(points[c] - points[b]);

    // Each directed side knows the corner before it and the corner after it.
    let mut sides: BTreeMap<(usize, usize), (usize, usize)> = BTreeMap::new();
    for &[a, b, c] in corners.as_chunks().0 {
        let [a, b, c] = if turn(a, b, c) < 0.0 { [c, b, a] } else { [a, b, c] };
        sides.extend([((a, b), (c, c)), ((b, c), (a, a)), ((c, a), (b, b))]);
    }
    for (a, b) in sides.keys().copied().collect::<Vec<_>>() {
        let (Some(&(before_a, after_b)), Some(&(before_b, after_a))) =
            (sides.get(&(a, b)), sides.get(&(b, a)))
        else {
            continue;
        };
        if turn(before_a, a, after_a) >= 0.0 && turn(before_b, b, after_b) >= 0.0 {
            sides.remove(&(a, b));
            sides.remove(&(b, a));
            for (before, corner, after) in [(before_a, a, after_a), (before_b, b, after_b)] {
                sides.entry((before, corner)).and_modify(|links| links.1 = after);
                sides.entry((corner, after)).and_modify(|links| links.0 = before);
            }
        }
    }

    let mut parts = Vec::new();
    while let Some((&first, _)) = sides.first_key_value() {
        let (mut side, mut part) = (first, Vec::new());
        while let Some((_, after)) = sides.remove(&side) {
            part.push(points[side.0]);
            side = (side.1, after);
        }
        if signed_area(&part) > 0.0 {
            parts.push(part);
        }
    }
    parts
}

/// With no point on a straight side.
pub fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Point>| {
        let mut chain: Vec<Point> = Vec::new();
        for &next in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(next - a) <= 0.0) {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// With as few of its points as keep it within `tolerance`, by the method of Douglas and Peucker.
pub fn simplified(points: &[Point], tolerance: f64) -> Vec<Point> {
    let count = points.len();
    let Some(first) = (0..count).min_by(|a, b| points[*a].element_sum().total_cmp(&points[*b].element_sum()))
    else {
        return Vec::new();
    };
    let at = |index: usize| points[(first + index) % count];
    let (mut kept, mut spans) = (Vec::new(), vec![(0, count)]);
    while let Some((from, to)) = spans.pop() {
        let off = |index: usize| (at(index).distance(nearest_on_segment(at(from), at(to), at(index))), index);
        match (from + 1..to)
            .map(off)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(distance, _)| *distance > tolerance)
        {
            Some((_, middle)) => spans.extend([(middle, to), (from, middle)]),
            None => kept.push(at(from)),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::runtime::geometry::{direction, point};
    use crate::testing::seeded;

    #[test]
    fn a_bow_tie_crosses_itself_in_the_middle() {
        let tie = [point(0.0, 0.0), point(10.0, 10.0), point(10.0, 0.0), point(0.0, 10.0)];
        assert_eq!(self_crossing(&tie), Some(point(5.0, 5.0)));
        assert_eq!(self_crossing(&Rect::between(tie[0], tie[1]).corners()), None);
    }

    #[test]
    fn a_convex_outline_stays_one_part() {
        let octagon: Vec<_> = (0..8).map(|i| direction(f64::from(i) * 45.0) * 30.0).collect();
        assert_eq!(convex_parts(&octagon, &[]).len(), 1);
    }

    proptest! {
        #![proptest_config(seeded(128))]
        #[test]
        fn convex_parts_are_convex_and_cover_a_star(
            radii in prop::collection::vec(5.0..100.0, 3..30),
            winding in prop::sample::select(vec![1.0, -1.0]),
        ) {
            let step = winding * 360.0 / radii.len() as f64;
            let star: Vec<_> =
                radii.iter().enumerate().map(|(i, r)| direction(i as f64 * step) * *r).collect();
            let parts = convex_parts(&star, &[]);
            let area: f64 = parts.iter().map(|part| signed_area(part)).sum();
            prop_assert!((area - signed_area(&star).abs()).abs() < 1e-6);
            for part in &parts {
                prop_assert!(edges(part).all(|(a, b)| part.iter().all(|p| (b - a).perp_dot(*p - a) > -1e-6)));
            }
        }
    }
}
