//! Its types, the prefabs that stand for them, and their sizes in its forks.

use super::PIXELS_PER_UNIT;
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::syntax::choice;
use crate::storage::built_in_catalog;

/// The fork whose block sizes a file was made for. The file does not record it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    Original,
    /// The Phy-Q and NovPhy benchmarks.
    PhyQ,
    /// The ChatGPT4PCG competition.
    Pcg,
    /// What the IratusAves generator assumes.
    Iratus,
}

choice!(Sizes { Original "original", PhyQ "phy-q", Pcg "chatgpt4pcg", Iratus "iratus" });

pub struct Piece {
    pub element: &'static str,
    /// Its `type`.
    pub name: &'static str,
    pub prefab: &'static str,
    /// In units, where they differ from the prefab's.
    sizes: &'static [(Sizes, f64, f64)],
}

const fn piece(
    element: &'static str,
    name: &'static str,
    prefab: &'static str,
    sizes: &'static [(Sizes, f64, f64)],
) -> Piece {
    Piece { element, name, prefab, sizes }
}

use Sizes::{Iratus, Pcg, PhyQ};

/// For each element, the first is what stands in for an unknown type.
#[rustfmt::skip]
pub static PIECES: &[Piece] = &[
    piece("Block", "SquareTiny", "sb-square-tiny", &[(PhyQ, 0.184, 0.184), (Iratus, 0.22, 0.22)]),
    piece("Block", "SquareSmall", "sb-square-small", &[(PhyQ, 0.3772, 0.3772)]),
    piece("Block", "SquareHole", "sb-square-hole", &[(PhyQ, 0.7636, 0.7636)]),
    piece("Block", "RectTiny", "sb-rect-tiny", &[(PhyQ, 0.3772, 0.184)]),
    piece("Block", "RectSmall", "sb-rect-small", &[(PhyQ, 0.7636, 0.184), (Pcg, 0.7, 0.22)]),
    piece("Block", "RectMedium", "sb-rect-medium", &[(PhyQ, 1.5456, 0.184)]),
    piece("Block", "RectBig", "sb-rect-big", &[(PhyQ, 1.886, 0.184)]),
    piece("Block", "RectFat", "sb-rect-fat", &[(PhyQ, 0.7636, 0.3772)]),
    piece("Block", "Triangle", "sb-triangle", &[(PhyQ, 0.75, 0.75)]),
    piece("Block", "TriangleHole", "sb-triangle-hole", &[(PhyQ, 0.79, 0.78), (Iratus, 0.82, 0.82)]),
    piece("Block", "Circle", "sb-circle", &[(PhyQ, 0.73, 0.73), (Iratus, 0.8, 0.8)]),
    piece("Block", "CircleSmall", "sb-circle-small", &[(PhyQ, 0.4, 0.41), (Iratus, 0.45, 0.45)]),
    piece("Pig", "BasicSmall", "sb-pig-small", &[(Iratus, 0.5, 0.45)]),
    piece("Pig", "BasicMedium", "sb-pig-medium", &[]),
    piece("Pig", "BasicBig", "sb-pig-big", &[]),
    piece("TNT", "", "sb-tnt", &[(PhyQ, 0.64, 0.64), (Iratus, 0.55, 0.55)]),
    piece("Platform", "Platform", "sb-platform", &[]),
    piece("Bird", "BirdRed", "sb-bird-red", &[]),
    piece("Bird", "BirdBlue", "sb-bird-blue", &[]),
    piece("Bird", "BirdYellow", "sb-bird-yellow", &[]),
    piece("Bird", "BirdBlack", "sb-bird-black", &[]),
    piece("Bird", "BirdWhite", "sb-bird-white", &[]),
];

pub const MATERIALS: [&str; 3] = ["wood", "stone", "ice"];
/// In pixels, at a scale of 1.
pub const PLATFORM_SIDE: f64 = 0.64 * PIXELS_PER_UNIT;

impl Piece {
    pub fn of(element: &str) -> impl Iterator<Item = &'static Self> {
        PIECES.iter().filter(move |piece| piece.element.eq_ignore_ascii_case(element))
    }

    pub fn original_shape(&self) -> Option<&'static Shape> {
        Some(&built_in_catalog().prefab(self.prefab).ok()?.shape)
    }

    /// Its shape, if that is not the prefab's.
    pub fn shape_in(&self, sizes: Sizes) -> Option<Shape> {
        let (_, width, height) = self.sizes.iter().find(|entry| entry.0 == sizes)?;
        let size = Point::new(*width, *height) * PIXELS_PER_UNIT;
        Some(match self.original_shape()? {
            Shape::Polygon(points) => {
                Shape::Polygon(points.iter().map(|p| *p * size / points.bounds().size()).collect())
            }
            _ => Shape::Box { size },
        })
    }
}
