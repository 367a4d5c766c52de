//! A set of levels, prefabs and assets: finding it, loading it, and saving into it without loss.

mod archive;
mod creation;
mod file_kind;
mod levels;
mod listing;
mod location;
mod model;
mod opening;
mod output;
mod pictures;
mod project_file;
mod trash;
mod usage;

#[cfg(any(bundled, test))]
pub use archive::UnpackedArchive;
pub use archive::{ARCHIVE_ROOT, ArchiveIndex, ArchivedLevel, player_versions};
pub use creation::create_project;
pub use file_kind::{FileKind, holds_results, is_playtest};
pub use levels::{
    FORMATS_READ, Format, LevelFile, LevelSource, LineCounts, Listing, is_replay, level_of_replay,
    levels_within, parse_as, read_replay, save_replay,
};
pub use listing::{built_in_levels, holds_project, samples, template};
pub use location::{Location, has_definitions, is_project};
pub use model::Project;
pub use opening::Opening;
pub use output::{Inputs, OutputError, work_at, write_output};
pub use project_file::{
    Campaign, CampaignLevel, Curve, GameId, GameLook, ID, LookChanges, LookKey, LookKind, PROJECT_FILE,
    ProjectEdit, SKILLS, TITLE, random_id, title_of_folder, with_id_of,
};
pub use trash::{is_in_trash, place_in_trash};
pub use usage::Usage;
