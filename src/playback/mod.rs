//! A run over time: scripts, the timeline, replays and reports.

mod fingerprint;
#[cfg(test)]
mod fingerprint_tests;
mod replay;
mod report;
mod script;
#[cfg(test)]
mod shipped_tests;
mod timeline;

pub use fingerprint::Fingerprint;
pub use replay::Replay;
pub use report::{Journal, Report};
pub use script::Script;
pub use timeline::{Happening, Sample, Timeline, Tracker};
