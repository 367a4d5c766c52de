//! What people did in a play-test, once it has been checked, and the simulated players that are most like them.

mod figures;
mod fit;
mod pool;
mod report;
mod run;
#[cfg(test)]
mod tests;

pub use figures::Figures;
pub use fit::Fit;
pub use pool::Pool;
pub use report::{Checked, Comment, CurrentLevels, LevelReport, PlaytestReport, Unmatched};
pub use run::{Run, Runs, wins_again};
