//! Background jobs that analyse the open levels and projects.

mod checking;
mod job;
mod level;
mod maps;
mod playtests;
mod project;
#[cfg_attr(not(web), allow(dead_code, reason = "only a browser uses it, but its tests run anywhere"))]
mod remote;
mod replaying;
mod result;
mod sweep;
mod task;
mod tuning;
mod variations;
mod verdicts;
#[cfg_attr(not(web), allow(dead_code, reason = "only a browser uses it, but its tests run anywhere"))]
mod worker;

pub use checking::Verdict;
pub use job::take_failure;
pub use level::{AnalysisOptions, LevelAnalysis};
pub use maps::MapFocus;
pub use playtests::{LevelPlaytests, PlaytestAnalysis};
pub use project::{LevelsState, ProjectAnalysis};
#[cfg(test)]
pub use {job::Job, task::Report, task::Task};
#[cfg(any(web, test))]
pub use {remote::Reply, remote::WorkerPool, remote::Workers, worker::serve};
