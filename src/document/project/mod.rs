//! Edits to a project's prefabs, pictures and `project.ron`, which are saved as they are made.

mod history;
mod importing;
mod moved_pictures;
mod prefab_editor;

pub use importing::{Collider, IMPORT_DEPTH, IMPORTED, Part, PictureImport, Piece, Use};
pub use prefab_editor::{DefinitionId, PrefabEditor};
