//! Answers about a level, each from running the real game.

mod aiming;
mod cancellation;
mod layout;
mod rating;

mod collapse;
mod grid;
mod review;
#[cfg(feature = "editor")]
mod shot_map;
mod solver;
mod stability;
#[cfg(test)]
mod tests;
mod trial;

pub use cancellation::Cancellation;
pub use grid::{Grid, ShotResult, Span};
pub use rating::Rating;
pub use review::{Review, shortcut_warning};
#[cfg(feature = "editor")]
pub use shot_map::{ShotMap, path_of};
pub use solver::{DEFAULT_BUDGET, MAX_BUDGET, Solution, Solver};
pub use stability::Stability;
pub use trial::{Trial, ready_to_shoot};
