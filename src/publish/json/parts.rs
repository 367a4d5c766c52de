//! Convex parts as Box2D accepts them. It takes at most eight corners, welds corners that are under 1 px apart, and
//! drops one that is within 0.5 px of a straight line.

use std::cell::LazyCell;

use crate::runtime::geometry::{Point, Rect, RectIndex, polygon};

const MAX_CORNERS: usize = 8;
/// In px, each a little over Box2D's own, which are in single precision.
const LEAST_SIDE: f64 = 1.05;
const LEAST_HEIGHT: f64 = 0.51;
/// A thinner part may lose too many corners, and is given as triangles that cannot.
const THIN: f64 = 1.5;

/// `parts` are convex and clockwise, and so are those returned, which may overlap a little.
pub fn for_box2d(parts: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let index: LazyCell<RectIndex<usize>, _> = LazyCell::new(|| {
        parts.iter().enumerate().map(|(index, part)| (Rect::around(part.iter().copied()), index)).collect()
    });
    let is_inside =
        |at: Point| index.within(Rect::around([at])).any(|index| polygon::contains(&parts[index], at));
    let slices = parts.iter().flat_map(|part| sliced(part));
    let fitted: Vec<_> = slices
        .flat_map(|part| if width_of(&part) < THIN { thickened(&part, is_inside) } else { vec![part] })
        .collect();
    // A speck is left for the engine to judge.
    if fitted.is_empty() { parts.iter().flat_map(|part| sliced(part)).collect() } else { fitted }
}

/// Like a pie, which leaves no slivers along a curve.
fn sliced(part: &[Point]) -> Vec<Vec<Point>> {
    // Where two parts met, a straight side has corners to spare.
    let corners = if part.len() > MAX_CORNERS { polygon::simplified(part, 0.02) } else { part.to_vec() };
    let count = corners.len();
    if count <= MAX_CORNERS {
        return vec![corners];
    }
    let centre = polygon::centroid(std::slice::from_ref(&corners));
    let at = |index: usize| corners[index % count];
    let (mut slices, mut start) = (Vec::new(), 0);
    while start < count {
        let is_convex = |end: &usize| (at(start) - centre).perp_dot(at(*end) - centre) > 0.0;
        let end = (start + 2..=count.min(start + MAX_CORNERS - 2))
            .take_while(is_convex)
            .last()
            .unwrap_or(start + 1);
        slices.push([centre].into_iter().chain((start..=end).map(at)).collect());
        start = end;
    }
    slices
}

/// Across its thinnest way.
fn width_of(part: &[Point]) -> f64 {
    let height_over = |(a, b): (Point, Point)| {
        let along = (b - a).try_normalize()?;
        part.iter().map(|corner| along.perp_dot(*corner - a)).reduce(f64::max)
    };
    polygon::edges(part).filter_map(height_over).reduce(f64::min).unwrap_or(0.0)
}

/// A triangle on each side of its longest chord. A sliver grows into its neighbours where it can.
fn thickened(part: &[Point], is_inside: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let chords = part.iter().flat_map(|a| part.iter().map(move |b| (*a, *b)));
    let Some((a, b)) = chords
        .max_by(|x, y| x.0.distance(x.1).total_cmp(&y.0.distance(y.1)))
        .filter(|(a, b)| a.distance(*b) > 2.0 * LEAST_SIDE)
    else {
        return Vec::new();
    };
    let (length, along) = (a.distance(b), (b - a).normalize());
    let apex = |side: f64| {
        let height_of = |corner: Point| side * along.perp_dot(corner - a);
        let highest =
            part.iter().copied().max_by(|x, y| height_of(*x).total_cmp(&height_of(*y))).unwrap_or(a);
        let height = height_of(highest).max(LEAST_HEIGHT);
        let margin = (LEAST_SIDE * LEAST_SIDE - height * height).max(0.0).sqrt();
        let place = if height_of(highest) > 1e-6 { along.dot(highest - a) } else { length / 2.0 };
        (
            height_of(highest),
            side,
            a + along * place.clamp(margin, length - margin) + along.perp() * side * height,
        )
    };
    let mut sides = [apex(1.0), apex(-1.0)];
    sides.sort_by(|x, y| y.0.total_cmp(&x.0));
    let grows_outwards = sides[0].0 < LEAST_HEIGHT / 2.0 && !is_inside(sides[0].2) && is_inside(sides[1].2);
    let kept = if grows_outwards {
        &sides[1..]
    } else {
        &sides[..if sides[1].0 < LEAST_HEIGHT / 2.0 { 1 } else { 2 }]
    };
    kept.iter().map(|&(_, side, apex)| if side > 0.0 { vec![a, b, apex] } else { vec![b, a, apex] }).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::runtime::geometry::{Pose, Shape, direction, point};
    use crate::testing::seeded;

    fn assert_fits(outline: Vec<Point>) {
        let (shape, parts) = (
            Shape::Polygon(outline.iter().copied().collect()),
            for_box2d(&polygon::convex_parts(&outline, &[])),
        );
        let pieces: Vec<_> =
            parts.iter().map(|part| Shape::Polygon(part.iter().copied().collect())).collect();
        for part in &parts {
            assert!(part.len() <= 8 && width_of(part) >= 0.5 && polygon::signed_area(part) > 0.0, "{part:?}");
            assert!(
                polygon::edges(part)
                    .all(|(a, b)| part.iter().all(|corner| (b - a).perp_dot(*corner - a) > -1e-6))
            );
            assert!(part.iter().all(|corner| shape.distance(Pose::default(), *corner) <= 0.5), "{part:?}");
        }
        for at in polygon::edges(&outline).flat_map(|(a, b)| [a, a.midpoint(b)]) {
            assert!(pieces.iter().any(|piece| piece.distance(Pose::default(), at) <= 0.5), "{at}");
        }
    }

    #[test]
    fn a_box_stays_as_it_is_and_a_blade_becomes_triangles() {
        let corners = |height| Rect::centred(Point::ZERO, point(100.0, height)).corners().to_vec();
        assert_eq!(for_box2d(&[corners(20.0)]), [corners(20.0)]);
        assert_fits(corners(1.0));
    }

    proptest! {
        #![proptest_config(seeded(96))]
        #[test]
        fn the_parts_of_a_wavy_outline_fit(count in 9..160, waves in 0..6, depth in 0.0..0.4, size in 20.0..400.0, flatness in 0.2..1.0) {
            let corner = |index: i32| {
                let degrees = f64::from(index) * 360.0 / f64::from(count);
                direction(degrees) * point(1.0, flatness) * size * (1.0 + depth * direction(degrees * f64::from(waves)).y)
            };
            assert_fits((0..count).map(corner).collect());
        }
    }
}
