//! Recording a play-test.

mod attempt;
mod recorder;

pub use attempt::AttemptInPlay;
pub use recorder::{Host, Recorder};
