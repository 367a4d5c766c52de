//! Answers about a level, each from running the real game.

mod aiming;
mod cancellation;
mod chain;
mod collapse;
mod grid;
mod ideas;
mod layout;
mod loads;
mod naming;
mod rating;
mod review;
mod shot_map;
mod solver;
mod stability;
#[cfg(test)]
mod tests;
mod tolerance;
mod trial;
mod tuner;
mod turn;
mod untouched;

pub use cancellation::Cancellation;
pub use grid::{ShotGrid, ShotResult, Span};
pub use naming::Names;
pub use rating::{
    Approach, DEFAULT_PLAYERS, Estimate, MAX_PLAYERS, Population, Rating, SurvivalCause, rounded,
};
pub use review::{Review, shortcut_warning};
pub use shot_map::{ShotMap, path_of};
pub use solver::{DEFAULT_BUDGET, FORGIVING, MAX_BUDGET, Solution, Solver};
pub use stability::{ALLOWED_DRIFT, Stability, WATCHED_STEPS};
pub use tolerance::{MadeMove, make_each};
pub use trial::{Trial, Until, ready_to_shoot};
pub use tuner::{Suggestion, TOLERANCE, Tuned, Tuner};
pub use turn::Turn;
