//! Background jobs that analyse the open levels and projects.

mod experiments;
mod job;
mod level;
mod playtests;
mod project;

pub use experiments::{Sweeping, TuningJob};
#[cfg(test)]
pub use job::Job;
pub use job::take_failure;
pub use level::{AnalysisOptions, LevelAnalysis};
pub use playtests::{LevelPlaytests, PlaytestAnalysis};
pub use project::{LevelsState, ProjectAnalysis, Stored, Verdict};
