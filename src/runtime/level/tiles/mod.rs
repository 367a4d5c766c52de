//! The tile layer: its lines of text, its grid, and what is solid in it.

mod layer;
mod map;
mod row;
#[cfg(test)]
mod tests;

pub use layer::TileLayer;
pub use map::{Cell, Cells, MAX_TILES, Tile, TileMap};
pub use row::Row;
