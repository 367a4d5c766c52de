//! A run over time: scripts, the timeline, replays and reports.

mod replay;
mod report;
mod script;
#[cfg(test)]
mod shipped_tests;
mod timeline;

pub use replay::{Replay, fingerprint};
pub use report::{Journal, Report};
pub use script::Script;
pub use timeline::{Happening, Sample, Timeline, Tracker};
