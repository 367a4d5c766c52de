//! Background jobs that analyse the open levels and projects.

mod job;
mod level;
mod maps;
mod playtests;
mod project;
mod result;
mod sweep;
mod tuning;
mod variations;

#[cfg(test)]
pub use job::Job;
pub use job::take_failure;
pub use level::{AnalysisOptions, LevelAnalysis};
pub use maps::MapFocus;
pub use playtests::{LevelPlaytests, PlaytestAnalysis};
pub use project::{LevelsState, ProjectAnalysis, Verdict};
