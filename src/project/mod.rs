//! The folder on disk: finding it, loading from it, and saving to it safely.

mod folder;
mod level_file;
mod listing;
mod safe_write;

pub use folder::Project;
pub use level_file::{FileError, LevelFile};
pub use listing::{LevelSource, built_in_levels, levels_under};
pub use safe_write::write_safely;
