//! Answers about a level, each from running the real game.

mod aiming;
mod control;
mod layout;
mod rating;

mod review;
mod shot_map;
mod solver;
mod stability;
#[cfg(test)]
mod tests;
mod trial;

pub use control::Control;
pub use rating::Rating;
pub use review::{Review, shortcut_issue};
pub use shot_map::{Grid, ShotMap, ShotResult, Span};
pub use solver::{DEFAULT_BUDGET, Solution, Solver};
pub use stability::Stability;
pub use trial::{Trial, path_of, ready_to_shoot};
