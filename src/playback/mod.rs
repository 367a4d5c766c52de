//! A run over time: scripts, the timeline, replays, play-test results and reports.

mod fingerprint;
#[cfg(test)]
mod fingerprint_tests;
mod identity;
pub mod playtest;
mod replay;
mod report;
mod script;
#[cfg(test)]
mod shipped_tests;
mod timeline;
pub mod words;

pub use fingerprint::{Fingerprint, digest};
pub use identity::{LevelRef, Renames, find_levels};
pub use replay::{Replay, SIMULATION};
pub use report::{EventLog, Report};
pub use script::{MAX_STEPS, RefusedMove, Script, play_moves};
pub use timeline::{LogEntry, Sample, Timeline, Tracker};
