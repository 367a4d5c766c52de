//! The open document and all that can be done to it. Nothing here needs a window.

mod arithmetic;
mod arrange;
mod document;
mod fields;
mod fragment;
mod grouping;
mod history;
mod mending;
mod picking;
mod prefab_editor;
mod snap;
mod stacking;
#[cfg(test)]
mod tests;
mod tool;

pub use arithmetic::evaluate;
pub use arrange::{Axis, Pattern, Repeat, Side};
pub use document::{Document, Selection};
pub use fragment::Fragment;
pub use prefab_editor::{PrefabEditor, Subject};
pub use snap::{GRID_CELL, Guide, SnapOptions};
pub use stacking::Restack;
pub use tool::{Frame, Grip, Pointer, StageHandle, Target, Tool};
