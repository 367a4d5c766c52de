//! The open level and all that can be done to it and to its project's files. Nothing here needs a window.

mod axis;
mod edits;
mod fragment;
mod fresh_names;
mod history;
mod model;
mod project;
mod ranges;
mod resolved;
mod rules;
#[cfg(test)]
mod tests;
mod tiles;
mod tool;

pub use axis::{Axis, Side};
pub use edits::{ChainKind, JointEnd, Pattern, Repeat, Restack, Settled, label_of_fix};
pub use fragment::Fragment;
pub use history::Direction;
pub use model::{Document, Selection};
pub use project::{
    Collider, DefinitionId, IMPORT_DEPTH, IMPORTED, Part, PictureImport, Piece, PrefabEditor, Use,
};
pub use ranges::{LiveRange, Track};
pub use rules::{Nameable, Word, members_of};
pub use tiles::Region;
pub use tool::{
    Brush, BrushMode, DrawTool, Eyedropper, Frame, GRID_CELL, Guide, HandleEdit, PickFor, PlacedHandle,
    Pointer, ShapeHandle, Sketch, SnapOptions, StageHandle, Target, Tool, TransformHandle,
};
