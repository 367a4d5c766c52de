//! Recording a play-test.

mod recorder;
mod take;

pub use recorder::{Outside, Recorder};
pub use take::Take;
