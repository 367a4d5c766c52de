//! A run over time: scripts, the timeline, replays and reports.

mod fingerprint;
#[cfg(test)]
mod fingerprint_tests;
mod replay;
mod report;
mod script;
#[cfg(test)]
#[cfg(feature = "editor")]
mod shipped_tests;
#[cfg(feature = "editor")]
mod timeline;

pub use fingerprint::Fingerprint;
pub use replay::Replay;
pub use report::{EventLog, Report};
pub use script::{MAX_STEPS, Script};
#[cfg(feature = "editor")]
pub use timeline::{LogEntry, Sample, Timeline, Tracker};
