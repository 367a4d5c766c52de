//! Cutting a shape into pieces around a point.

use super::{Point, Pose, Rng, Shape, polygon};

/// A piece of a shape, as convex polygons. Only a concave shape gives one of several.
pub type Piece = Vec<Vec<Point>>;

pub fn area_of(piece: &Piece) -> f64 {
    piece.iter().map(|part| polygon::signed_area(part)).sum()
}

/// `count` pieces that cover `shape` exactly, smaller near `impact`: the cells of a Voronoi diagram.
pub fn shatter(shape: &Shape, impact: Point, count: u32, rng: &mut Rng) -> Vec<Piece> {
    let mut parts = shape.convex_parts(Pose::default());
    if let (Shape::Circle { .. }, [outline]) = (shape, parts.as_mut_slice()) {
        // A polygon within the circle would lose a little of its area.
        let growth = (shape.area() / polygon::signed_area(outline)).sqrt();
        for corner in outline {
            *corner *= growth;
        }
    }
    let seeds = seeds(&parts, impact, count as usize, rng);
    let cell = |seed: &Point| {
        let cut = |part: &Vec<Point>| {
            seeds.iter().filter(|other| *other != seed).fold(part.clone(), |kept, other| {
                let middle = seed.midpoint(*other);
                polygon::clip(&kept, middle, middle + (*other - *seed).perp())
            })
        };
        parts.iter().map(cut).filter(|part| polygon::signed_area(part) > 0.0).collect::<Piece>()
    };
    seeds.iter().map(cell).filter(|piece| !piece.is_empty()).collect()
}

/// Many points are scattered inside the shape, and those kept are mostly the ones near the impact.
fn seeds(parts: &[Vec<Point>], impact: Point, count: usize, rng: &mut Rng) -> Vec<Point> {
    const CANDIDATES_PER_SEED: usize = 6;
    let running = polygon::triangles(parts).scan(0.0, |total, triangle| {
        *total += polygon::signed_area(&triangle);
        Some((*total, triangle))
    });
    let running: Vec<(f64, [Point; 3])> = running.collect();
    let Some(&(whole, _)) = running.last() else { return Vec::new() };
    let scatter = |_| {
        let at = rng.uniform() * whole;
        let [a, b, c] = running[running.partition_point(|(total, _)| *total < at).min(running.len() - 1)].1;
        a.lerp(b.lerp(c, rng.uniform()), rng.uniform().sqrt())
    };
    let mut candidates: Vec<Point> = (0..count * CANDIDATES_PER_SEED).map(scatter).collect();
    candidates.sort_by(|a, b| a.distance_squared(impact).total_cmp(&b.distance_squared(impact)));
    let spare = (candidates.len() - count) as f64;
    // The square crowds the chosen ranks towards the nearest.
    let rank = |index: usize| {
        let share = (index as f64 + 0.5) / count as f64;
        index + (spare * (share * share)) as usize
    };
    (0..count).map(|index| candidates[rank(index)]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::runtime::geometry::{direction, point};

    fn shapes() -> impl Strategy<Value = Shape> {
        let star = |reaches: Vec<f64>| {
            let turn = 360.0 / reaches.len() as f64;
            Shape::Polygon(
                reaches.iter().zip(0..).map(|(reach, i)| direction(turn * f64::from(i)) * *reach).collect(),
            )
        };
        prop_oneof![
            (0.5..900.0, 0.5..900.0).prop_map(|(x, y)| Shape::Box { size: point(x, y) }),
            (0.5..300.0).prop_map(|radius| Shape::Circle { radius }),
            prop::collection::vec(5.0..200.0, 3..14).prop_map(star),
        ]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(120))]

        #[test]
        fn the_pieces_add_up_to_the_whole(
            shape in shapes(), count in 1..40_u32, x in -300.0..300.0, y in -300.0..300.0, seed: u64,
        ) {
            let pieces = shatter(&shape, point(x, y), count, &mut Rng(seed));
            prop_assert_eq!(pieces.len(), count as usize);
            let area: f64 = pieces.iter().map(area_of).sum();
            prop_assert!((area / shape.area() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn pieces_are_smaller_near_the_impact() {
        let pieces = shatter(&Shape::Box { size: point(200.0, 200.0) }, point(-100.0, 0.0), 40, &mut Rng(1));
        let [near, far] = [&pieces[..10], &pieces[30..]].map(|some| some.iter().map(area_of).sum::<f64>());
        assert!(3.0 * near < far, "{near} {far}");
    }
}
