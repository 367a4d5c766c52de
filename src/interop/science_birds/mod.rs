//! The XML levels of Science Birds.

mod elements;
mod fit;
mod forks;
mod pieces;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use forks::{Fork, PieceSet};
pub use read::read;
pub use write::write;

use crate::runtime::geometry::{Point, point};

const PIXELS_PER_UNIT: f64 = 50.0;
/// In units. Every number must come to a coordinate within the limits.
const LARGEST: f64 = 10_000.0;
/// The level's x for its x of 0.
const CENTRE_X: f64 = 640.0;
/// The level's y for the top of the ground, in an import.
const GROUND: f64 = 640.0;
/// Its y for the top of the ground.
const GROUND_Y: f64 = -3.5;
/// In units: half the world's width, for each 1 of the `width` attribute.
const HALF_TILE: f64 = 8.75;
/// In pixels. Science Birds removes a body once it is wholly outside, and Topple once its centre is.
const BOUNDS_MARGIN: f64 = 50.0;
/// In units, from the slingshot's point to the loaded bird.
const POUCH: Point = point(-0.15, 0.8);
const GRAVITY: Point = point(0.0, 9.81 * PIXELS_PER_UNIT);
/// One unit, which launches a bird at ten units a second.
const FULL_PULL: f64 = PIXELS_PER_UNIT;

fn pixels_from_units(at: Point, ground: f64) -> Point {
    point(CENTRE_X + at.x * PIXELS_PER_UNIT, ground - (at.y - GROUND_Y) * PIXELS_PER_UNIT)
}

fn units_from_pixels(at: Point, ground: f64) -> Point {
    point((at.x - CENTRE_X) / PIXELS_PER_UNIT, GROUND_Y + (ground - at.y) / PIXELS_PER_UNIT)
}
