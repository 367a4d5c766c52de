//! A set of levels, prefabs and assets: finding it, loading from it, and saving to it safely.

mod export;
mod folder;
mod format;
mod level_file;
mod level_source;
mod listing;
mod opening;
mod order;
mod recovery;
mod replay_file;
mod safe_write;
mod usage;
mod user_folders;
mod watcher;

pub use folder::Project;
pub use format::{EncodeError, Format};
pub use level_file::{FileError, LevelFile, read_limited};
pub use level_source::LevelSource;
pub use listing::{built_in_levels, levels_under, samples, template};
pub use opening::{Opening, root_for};
pub use order::{rename_in_order, store_order};
pub use recovery::{Orphan, Recovery, Unsaved};
pub use replay_file::{is_replay, level_of_replay, read_replay, save_replay};
pub use safe_write::write_safely;
pub use usage::Usage;
pub use user_folders::UserFolders;
pub use watcher::Watcher;
