//! A set of levels, prefabs and assets: finding it, loading from it, and saving to it safely.

mod batch;
mod bundle;
mod campaign;
mod contents;
mod creation;
mod dependencies;
mod export;
mod folder;
mod format;
mod game_id;
mod level_file;
mod level_search;
mod level_source;
mod listing;
mod opening;
mod order;
mod output;
mod pictures;
#[cfg(feature = "cli")]
mod playtests;
mod project_edit;
mod project_file;
mod recovery;
mod replay_file;
mod root;
mod safe_write;
mod shipment;
mod stamps;
mod usage;
#[cfg(feature = "player")]
mod user_folders;
#[cfg(feature = "editor")]
mod watcher;

pub use batch::Batch;
#[cfg(web)]
pub use bundle::{Bundle, player_versions};
pub use campaign::{Campaign, CampaignLevel};
pub use contents::{FORMATS_READ, LineCounts};
pub use creation::create_project;
pub use folder::Project;
pub use format::{EncodeError, Format};
pub use game_id::GameId;
pub use level_file::{FileError, LevelFile, parse_as, read_limited, read_picture};
pub use level_search::Listing;
pub use level_source::LevelSource;
pub use listing::{built_in_levels, samples, template};
pub use opening::Opening;
pub use output::{Inputs, OutputError, OutputKind, work_at, write_output};
#[cfg(feature = "cli")]
pub use playtests::{Playtests, Received, files_meant_by, is_playtest, receive};
pub use project_edit::ProjectEdit;
pub use project_file::{Curve, PROJECT_FILE, SKILLS, read_curve, with_id_of};
pub use recovery::{Orphan, Recovery, Unsaved};
pub use replay_file::{is_replay, level_of_replay, read_replay, save_replay};
pub use root::Location;
pub use safe_write::{rename_patiently, write_safely};
pub use shipment::Shipment;
pub use usage::Usage;
#[cfg(feature = "player")]
pub use user_folders::UserFolders;
#[cfg(feature = "editor")]
pub use watcher::Watcher;
