//! Tile layers: their lines of text, their grids, and what is solid in them.

mod layer;
mod map;
mod row;
mod settings;
#[cfg(test)]
mod tests;

pub use layer::TileLayer;
pub use map::{Cell, Cells, MAX_TILES, Tile, TileMap};
pub use row::{LAYER_KEY, Row};
pub use settings::{COLUMNS, MAX_TILE_LAYERS, TILE_LAYER_FIELDS, TileLayerSettings};
