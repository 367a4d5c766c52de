//! Levels in other formats: Science Birds XML both ways, Tiled maps in, and JSON for games.

mod json;
pub mod science_birds;
pub mod tiled;

pub use json::{JSON_FORMAT, custom_values, level_to_json};
