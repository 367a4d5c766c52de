//! Answers about a level, each from running the real game.

mod cache;
mod cancellation;
mod collapse;
mod layout;
mod loads;
mod maps;
mod moves;
mod naming;
mod parallel;
mod rating;
mod review;
mod solver;
mod spelling;
mod stability;
#[cfg(test)]
mod tests;
mod tolerance;
mod trials;
mod tuner;
mod untouched;
mod verdicts;

pub use cache::Cache;
pub use cancellation::Cancellation;
pub use maps::{Cell, Maps, Sheet, ShotGrid, ShotResult, Span, path_of};
pub use moves::Kind as MoveKind;
pub use naming::{Names, Part};
#[cfg(web)]
pub use parallel::{Mailbox, Team};
pub use parallel::{batch_size, in_parallel, overlapped};
pub use rating::{
    Band, DEFAULT_PLAYERS, Estimate, FIRST_BATCH, FirstTries, LossKind, MAX_PLAYERS, MAX_TRIES, Population,
    Rating, StarSuggestion, Trouble, WonByAttempt, percent, rounded,
};
pub use review::{Review, shortcut_warning};
pub use solver::{DEFAULT_BUDGET, MAX_BUDGET, Solution, Solver};
pub use spelling::{counted_moves, spelled};
pub use stability::{ALLOWED_DRIFT, Stability, WATCHED_STEPS};
pub use tolerance::{AMPLE, MadeMove, Tolerance};
pub use trials::{Trial, Trials, Until, can_be_analysed, get_ready};
pub use tuner::{
    MAX_SUGGESTIONS, MAX_VARIATIONS, TOLERANCE, Target, Tuned, Tuner, Variant, Variations, Varier,
    numbered_names, suggested_ranges, words_for,
};
pub use verdicts::{LevelKey, Verdicts};
