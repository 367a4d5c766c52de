//! What people did in a play-test, once it has been checked, and the simulated players that are most like them.

mod figures;
mod fit;
mod pool;
mod run;
mod survey;
#[cfg(test)]
mod tests;

pub use figures::Figures;
pub use fit::{Fit, SKILLS};
pub use pool::Pool;
pub use run::{Run, Runs, wins_again};
pub use survey::{Checked, Comment, CurrentLevels, LevelSurvey, Survey, Unmatched};
