//! The designer's side of a play-test: taking results in, replaying them, their figures, and fitting the simulated
//! players to them. `playback/playtest` has the format, and `player/playtest` records it.

mod cache;
mod figures;
mod fit;
mod folder;
mod pool;
mod receiving;
mod report;
mod run;
#[cfg(test)]
mod tests;
mod trails;

pub use figures::Figures;
pub use fit::Fit;
pub use folder::PlaytestFolder;
pub use pool::Pool;
pub use receiving::{Received, files_meant_by, receive};
pub use report::{Comment, CurrentLevels, LevelReport, PlaytestReport, Unmatched};
pub use run::{Checked, Run, Runs, wins_again};
