//! Play inside the editor: the player, with the instruments for testing a level around it.

mod banner;
mod charts;
mod conditions;
mod jump;
mod log;
mod marks;
mod panels;
mod probe;
mod test_run;
mod transport;

pub use test_run::{Page, TestRun};
