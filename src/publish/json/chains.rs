//! Outlines as Box2D's chain shape accepts them: at least four points, and no side under a quarter of a pixel.

use crate::runtime::geometry::{Point, polygon};

const LEAST_POINTS: usize = 4;
/// In px, a little over Box2D's own.
const LEAST_SIDE: f64 = 0.3;

/// A polygon's chain, clockwise on screen.
pub fn outline_of(corners: &[Point]) -> Vec<Point> {
    let mut outline = chain_of(corners);
    if polygon::signed_area(&outline) < 0.0 {
        outline.reverse();
    }
    outline
}

/// Keeps the way that `ring` goes round. A triangle gains the middle of its longest side.
pub fn chain_of(ring: &[Point]) -> Vec<Point> {
    let mut chain = ring.to_vec();
    chain.dedup_by(|next, kept| next.distance(*kept) < LEAST_SIDE);
    while chain.pop_if(|last| last.distance(ring[0]) < LEAST_SIDE).is_some() {}
    // A speck is left for the engine to judge.
    if chain.len() < 3 {
        chain = ring.to_vec();
    }
    while chain.len() < LEAST_POINTS {
        let sides = polygon::edges(&chain).map(|(a, b)| (a.distance(b), a.midpoint(b))).enumerate();
        let Some((index, (_, middle))) = sides.max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0)) else { break };
        chain.insert(index + 1, middle);
    }
    chain
}
