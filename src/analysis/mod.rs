//! Answers about a level, each from running the real game.

mod shot_map;
mod stability;

pub use shot_map::{Grid, ShotResult, Span, ready_to_shoot};
pub use stability::Stability;
