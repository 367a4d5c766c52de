//! What the editor knows about levels, worked out on other threads.

mod job;
mod level;
mod project;

#[cfg(test)]
pub use job::Job;
pub use job::take_failure;
pub use level::{Insight, Wanted};
pub use project::{Survey, Verdict};
