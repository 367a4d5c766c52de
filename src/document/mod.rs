//! The open document and all that can be done to it. Nothing here needs a window.

mod arithmetic;
mod arrange;
mod axis;
mod chain;
mod fields;
mod flipping;
mod fragment;
mod fresh_names;
mod grouping;
mod history;
mod importing;
mod joints;
mod layers;
mod model;
mod moved_pictures;
mod picking;
mod prefab_editor;
mod project_history;
mod quick_fix;
mod region;
mod repeating;
mod scaling;
mod settling;
mod snap;
mod stacking;
#[cfg(test)]
mod tests;
mod tile_layers;
mod tiling;
mod tool;
mod variants;

pub use arithmetic::evaluate;
pub use axis::{Axis, Side};
pub use chain::ChainKind;
pub use fragment::Fragment;
pub use history::Direction;
pub use importing::{Collider, IMPORT_DEPTH, IMPORTED, Part, PictureImport, Piece, Use};
pub use joints::JointEnd;
pub use model::{Document, Selection};
pub use prefab_editor::{DefinitionId, PrefabEditor};
pub use region::Region;
pub use repeating::{Pattern, Repeat};
pub use settling::Settled;
pub use snap::{GRID_CELL, Guide, SnapOptions};
pub use stacking::Restack;
pub use tool::{
    Brush, BrushMode, DrawTool, Frame, HandleEdit, PlacedHandle, Pointer, ShapeHandle, Sketch, StageHandle,
    Target, Tool, TransformHandle,
};
pub use variants::Variants;
