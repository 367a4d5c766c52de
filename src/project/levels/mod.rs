//! A project's levels as files: finding them, reading each format, and saving.

mod file;
mod format;
mod replay;
pub(super) mod search;
mod source;
mod tiled_maps;

pub use file::LevelFile;
pub use format::{FORMATS_READ, Format, LineCounts, parse_as};
pub use replay::{is_replay, level_of_replay, read_replay, save_replay};
pub use search::{Listing, levels_within};
pub use source::LevelSource;
