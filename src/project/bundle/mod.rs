//! A game for the browser: its files in one archive, and that with the player in one page.

#[cfg(feature = "cli")]
mod packing;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod stripping;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;
#[cfg(any(web, test))]
mod unpacking;
#[cfg(feature = "cli")]
mod writing;

use serde::{Deserialize, Serialize};

#[cfg(any(web, test))]
pub use self::unpacking::Bundle;
use super::GameId;
use crate::playback::{Renames, SIMULATION, playtest};
use crate::runtime::level::NEWEST_FORMAT;

/// Goes up when the archive changes, or when levels or prefabs get a key that an older player would not know.
const FORMAT: u32 = 2;
/// The project's folder in the archive. The built-in files that it uses lie beside it.
const ROOT: &str = "game";

/// A player and the Topple that bundles it must agree on these.
pub fn player_versions() -> String {
    format!("bundle {FORMAT}, level {NEWEST_FORMAT}, play-test {}, simulation {SIMULATION}", playtest::FORMAT)
}

/// An archive is this as a line of JSON, and then the bytes of each file.
#[derive(Serialize, Deserialize)]
struct Index {
    id: GameId,
    title: String,
    unlocks_in_order: bool,
    is_playtest: bool,
    levels: Vec<IndexedLevel>,
    renames: Renames,
    /// Each path, with the file's length.
    files: Vec<(String, usize)>,
}

#[derive(Serialize, Deserialize)]
struct IndexedLevel {
    /// In the archive.
    file: String,
    /// In the project that it came from.
    path: String,
    world: String,
    version: String,
}
