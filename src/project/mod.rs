//! A set of levels, prefabs and assets: finding it, loading from it, and saving to it safely.

mod belongings;
mod bundle;
mod campaign;
mod contents;
mod creation;
mod export;
mod folder;
mod format;
mod level_file;
mod level_source;
mod listing;
mod opening;
mod order;
mod output;
mod pictures;
mod playtests;
mod project_file;
mod recovery;
mod replay_file;
mod root;
mod safe_write;
mod stamps;
mod usage;
#[cfg(feature = "player")]
mod user_folders;
#[cfg(feature = "editor")]
mod watcher;

#[cfg(web)]
pub use bundle::{Bundle, player_versions};
pub use campaign::{Campaign, CampaignLevel, rename_world, store_world_of};
pub use contents::{Census, FORMATS_READ};
pub use creation::create_project;
pub use folder::Project;
pub use format::{EncodeError, Format};
pub use level_file::{FileError, LevelFile, parse_as, read_limited, read_picture};
pub use level_source::LevelSource;
pub use listing::{Listing, built_in_levels, samples, template};
pub use opening::Opening;
pub use order::{rename_level, store_order};
pub use output::{Inputs, OutputKind, write_output};
pub use playtests::{PLAYTESTS, Playtests, is_playtest, keep_results};
pub use project_file::{Curve, read_curve, store_curve, store_skill, store_title, store_unlocking};
pub use recovery::{Orphan, Recovery, Unsaved};
pub use replay_file::{is_replay, level_of_replay, read_replay, save_replay};
pub use root::Location;
pub use safe_write::write_safely;
pub use usage::Usage;
#[cfg(feature = "player")]
pub use user_folders::UserFolders;
#[cfg(feature = "editor")]
pub use watcher::Watcher;
