//! A project's levels as files: finding them, reading each format, and saving.

mod file;
mod format;
mod listing;
mod opening;
mod replay;
pub(super) mod search;
mod source;
mod tiled_maps;

pub use file::LevelFile;
pub use format::{FORMATS_READ, Format, LineCounts, parse_as};
pub use listing::{built_in_levels, samples, template};
pub use opening::Opening;
pub use replay::{is_replay, level_of_replay, read_replay, save_replay};
pub use search::{Listing, levels_within};
pub use source::LevelSource;
