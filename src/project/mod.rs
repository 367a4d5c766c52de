//! A set of levels, prefabs and assets: finding it, loading from it, and saving to it safely.

mod belongings;
#[cfg(feature = "editor")]
mod campaign;
mod contents;
mod creation;
mod export;
mod folder;
mod format;
mod level_file;
mod level_source;
mod listing;
#[cfg(feature = "editor")]
mod opening;
mod order;
mod output;
mod pictures;
mod project_file;
#[cfg(feature = "editor")]
mod recovery;
mod replay_file;
mod root;
mod safe_write;
#[cfg(feature = "editor")]
mod stamps;
#[cfg(feature = "editor")]
mod usage;
#[cfg(feature = "editor")]
mod user_folders;
#[cfg(feature = "editor")]
mod watcher;

#[cfg(feature = "editor")]
pub use self::{
    campaign::{Campaign, rename_world, store_world_of},
    order::{rename_level, store_order},
    project_file::{Curve, read_curve, store_curve, store_title, store_unlocking},
};
pub use contents::{Census, FORMATS_READ};
pub use creation::create_project;
pub use folder::Project;
pub use format::{EncodeError, Format};
pub use level_file::{FileError, LevelFile, parse_as, read_limited, read_picture};
pub use level_source::LevelSource;
#[cfg(any(feature = "editor", test))]
pub use listing::samples;
#[cfg(feature = "editor")]
pub use listing::template;
pub use listing::{Listing, built_in_levels};
pub use output::{Inputs, OutputKind, write_output};
pub use replay_file::read_replay;
#[cfg(feature = "editor")]
pub use replay_file::{is_replay, level_of_replay, save_replay};
pub use root::Location;
pub use safe_write::write_safely;

#[cfg(feature = "editor")]
pub use self::{
    opening::Opening,
    recovery::{Orphan, Recovery, Unsaved},
    usage::Usage,
    user_folders::UserFolders,
    watcher::Watcher,
};
