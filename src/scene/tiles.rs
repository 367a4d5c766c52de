//! A tile layer in a draw list.

use std::sync::Arc;

use super::Picture;
use crate::media::image::TileGrid;
use crate::runtime::geometry::Point;
use crate::runtime::level::{Cell, Tile};
use crate::runtime::prefab::Tileset;

/// Past this a tile's picture is stretched, and not drawn anew.
const MAX_PIXELS: f64 = 500.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    pub tileset: Arc<Tileset>,
    pub cells: Vec<(Cell, Tile)>,
    pub offset: Point,
    pub opacity: f32,
}

impl Tiles {
    /// A whole number of pixels wide, so that it has no half-covered edge to show as a seam.
    pub fn picture(&self, index: u16, pixels: f64) -> Picture {
        Picture::Tile {
            file: self.tileset.image.clone(),
            grid: TileGrid::of(&self.tileset),
            is_pixelated: self.tileset.pixelated,
            index,
            side: pixels.ceil().clamp(2.0, MAX_PIXELS) as u32,
        }
    }

    /// Where a corner of the picture of the `tile` in `cell` goes. `at` is in the unit square.
    pub fn place(&self, cell: Cell, tile: Tile, at: Point) -> Point {
        (cell.corner() + tile.flipped(at)) * self.tileset.size + self.offset
    }
}
