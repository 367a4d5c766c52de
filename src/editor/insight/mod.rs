//! What the editor knows about levels, worked out on other threads.

mod job;
mod level;
mod project;

pub use level::{Insight, Wanted};
pub use project::{Survey, Verdict};
