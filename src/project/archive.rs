//! The game that a page holds, as one archive of its files.

use serde::{Deserialize, Serialize};

use super::GameId;
#[cfg(any(bundled, test))]
use super::{Campaign, CampaignLevel, LevelSource, Project};
use crate::playback::{Renames, SIMULATION, playtest};
use crate::runtime::level::NEWEST_FORMAT;
#[cfg(any(bundled, test))]
use crate::storage::Storage;

/// Goes up when the archive changes, or when levels or prefabs get a key that an older player would not know.
const FORMAT: u32 = 3;
/// The project's folder in the archive. The built-in files that it uses lie beside it.
pub const ARCHIVE_ROOT: &str = "game";

/// A player and the Topple that bundles it must agree on these.
pub fn player_versions() -> String {
    format!("bundle {FORMAT}, level {NEWEST_FORMAT}, play-test {}, simulation {SIMULATION}", playtest::FORMAT)
}

/// An archive is this as a line of JSON, and then the bytes of each file.
#[derive(Serialize, Deserialize)]
pub struct ArchiveIndex {
    pub id: GameId,
    pub title: String,
    pub unlocks_in_order: bool,
    pub is_playtest: bool,
    pub levels: Vec<ArchivedLevel>,
    pub renames: Renames,
    /// Each path, with the file's length.
    pub files: Vec<(String, usize)>,
}

#[derive(Serialize, Deserialize)]
pub struct ArchivedLevel {
    /// In the archive.
    pub file: String,
    /// In the project that it came from.
    pub path: String,
    pub world: String,
    pub version: String,
}

#[cfg(any(bundled, test))]
pub struct UnpackedArchive {
    pub project: Project,
    pub campaign: Campaign,
    pub is_playtest: bool,
}

#[cfg(any(bundled, test))]
impl UnpackedArchive {
    /// `None` if it is damaged.
    pub fn unpack(archive: &[u8]) -> Option<Self> {
        let (index, mut rest) = archive.split_at(memchr::memchr(b'\n', archive)? + 1);
        let ArchiveIndex { id, title, unlocks_in_order, is_playtest, levels, renames, files } =
            serde_json::from_slice(index).ok()?;
        let files = files.iter().map(|(path, length)| Some((path, rest.split_off(..*length)?)));
        let files: Vec<_> = files.collect::<Option<_>>()?;
        #[cfg(bundled)]
        let files = Storage::take_built_in(files);
        let storage = Storage::in_memory(files);
        let level = |ArchivedLevel { file, path, world, version }| CampaignLevel {
            source: LevelSource::new(&storage, file),
            path,
            world,
            version: Some(version),
        };
        let campaign = Campaign {
            id,
            title,
            unlocks_in_order,
            renames,
            levels: levels.into_iter().map(level).collect(),
        };
        Some(Self { project: Project::at(&storage, Some(ARCHIVE_ROOT.into())), campaign, is_playtest })
    }
}
