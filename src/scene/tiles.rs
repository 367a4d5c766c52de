//! The tile layer in a draw list.

use std::sync::Arc;

use super::{DrawList, Item, Picture};
use crate::runtime::level::{Cell, Tile, TileLayer};
use crate::runtime::prefab::Tileset;

/// Past this a tile's picture is stretched, and not drawn anew.
const MAX_PIXELS: f64 = 500.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    pub tileset: Arc<Tileset>,
    pub cells: Vec<(Cell, Tile)>,
    pub opacity: f32,
}

impl Tiles {
    /// A whole number of pixels wide, so that it has no half-covered edge to show as a seam.
    pub fn picture(&self, index: u16, pixels: f64) -> Picture {
        let Tileset { image, columns, rows, .. } = &*self.tileset;
        Picture::Tile {
            file: image.clone(),
            grid: [*columns, *rows],
            index,
            side: pixels.ceil().clamp(2.0, MAX_PIXELS) as u32,
        }
    }
}

impl DrawList {
    /// Goes in before the item at `place`.
    pub fn tiles(&mut self, layer: Option<&TileLayer>, place: usize) {
        let Some(layer) = layer.filter(|layer| !layer.is_empty()) else { return };
        let cells = layer.within(self.visible).collect();
        self.items.insert(place, Item::Tiles(Tiles { tileset: layer.tileset.clone(), cells, opacity: 1.0 }));
    }
}
