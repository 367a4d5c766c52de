//! The level while it is edited: what is drawn over it, and the pointer's way to the tools.

mod controls;
mod difficulty;
mod editing;
mod maps;
mod marks;
mod moves;
mod ranges;
mod rules;
mod selected;
mod trails;
mod verdicts;

pub use editing::{DraggedFromPalette, EditCanvas};
pub use maps::tester_dot;
