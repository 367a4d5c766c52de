//! Its types, the prefabs that stand for them, and their sizes in its forks.

use super::{Fork, PIXELS_PER_UNIT, PieceSet};
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::syntax::Name;
use crate::storage::built_in_catalog;

pub struct Piece {
    pub element: &'static str,
    /// Its `type`.
    pub name: &'static str,
    /// Its prefabs' name, after the prefix of their set.
    pub stem: &'static str,
    /// In units, where they differ from the prefab's.
    sizes: &'static [(Fork, f64, f64)],
}

const fn piece(
    element: &'static str,
    name: &'static str,
    stem: &'static str,
    sizes: &'static [(Fork, f64, f64)],
) -> Piece {
    Piece { element, name, stem, sizes }
}

use Fork::{Iratus, Pcg};

/// For each element, the first is what stands in for an unknown type.
#[rustfmt::skip]
pub static PIECES: &[Piece] = &[
    piece("Block", "SquareTiny", "square-tiny", &[(Iratus, 0.22, 0.22)]),
    piece("Block", "SquareSmall", "square-small", &[]),
    piece("Block", "SquareHole", "square-hole", &[]),
    piece("Block", "RectTiny", "rect-tiny", &[]),
    piece("Block", "RectSmall", "rect-small", &[(Pcg, 0.7, 0.22)]),
    piece("Block", "RectMedium", "rect-medium", &[]),
    piece("Block", "RectBig", "rect-big", &[]),
    piece("Block", "RectFat", "rect-fat", &[]),
    piece("Block", "Triangle", "triangle", &[]),
    piece("Block", "TriangleHole", "triangle-hole", &[(Iratus, 0.82, 0.82)]),
    piece("Block", "Circle", "circle", &[(Iratus, 0.8, 0.8)]),
    piece("Block", "CircleSmall", "circle-small", &[(Iratus, 0.45, 0.45)]),
    piece("Pig", "BasicSmall", "pig-small", &[(Iratus, 0.5, 0.45)]),
    piece("Pig", "BasicMedium", "pig-medium", &[]),
    piece("Pig", "BasicBig", "pig-big", &[]),
    piece("TNT", "", "tnt", &[(Iratus, 0.55, 0.55)]),
    piece("Platform", "Platform", "platform", &[]),
    piece("Bird", "BirdRed", "bird-red", &[]),
    piece("Bird", "BirdBlue", "bird-blue", &[]),
    piece("Bird", "BirdYellow", "bird-yellow", &[]),
    piece("Bird", "BirdBlack", "bird-black", &[]),
    piece("Bird", "BirdWhite", "bird-white", &[]),
];

pub const MATERIALS: [&str; 3] = ["wood", "stone", "ice"];
/// In pixels, at a scale of 1.
pub const PLATFORM_SIDE: f64 = 0.64 * PIXELS_PER_UNIT;

impl Piece {
    pub fn of(element: &str) -> impl Iterator<Item = &'static Self> {
        PIECES.iter().filter(move |piece| piece.element.eq_ignore_ascii_case(element))
    }

    pub fn prefab(&self, set: PieceSet) -> Name {
        format!("{}{}", set.prefix, self.stem).into()
    }

    /// Whether `prefab` stands for it, in any set and material.
    pub fn is_made_by(&self, prefab: &str) -> bool {
        let rest =
            PieceSet::of_prefab(prefab).and_then(|set| prefab[set.prefix.len()..].strip_prefix(self.stem));
        rest.is_some_and(|rest| ["", "-stone", "-ice"].contains(&rest))
    }

    pub fn prefab_shape(&self, fork: Fork) -> Option<&'static Shape> {
        Some(&built_in_catalog().prefab(&self.prefab(fork.set())).ok()?.shape)
    }

    /// Its shape, if that is not the prefab's.
    pub fn resized_in(&self, fork: Fork) -> Option<Shape> {
        let (_, width, height) = self.sizes.iter().find(|entry| entry.0 == fork)?;
        let size = Point::new(*width, *height) * PIXELS_PER_UNIT;
        Some(match self.prefab_shape(fork)? {
            Shape::Polygon(points) => {
                Shape::Polygon(points.iter().map(|p| *p * size / points.bounds().size()).collect())
            }
            _ => Shape::Box { size },
        })
    }
}
