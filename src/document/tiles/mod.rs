//! Edits to tiles and their layers.

mod layers;
mod painting;
pub(super) mod region;

pub use region::Region;
