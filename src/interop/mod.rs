//! Levels in other formats: Science Birds XML both ways, and JSON for games.

mod json;
pub mod science_birds;

pub use json::{JSON_FORMAT, custom_values, level_to_json};
