//! Background jobs that analyse the open levels and projects.

mod job;
mod level;
mod project;

#[cfg(test)]
pub use job::Job;
pub use job::take_failure;
pub use level::{LevelAnalysis, Wanted};
pub use project::{ProjectAnalysis, Verdict};
