//! An archive as a game.

use std::borrow::Cow;

use super::{Index, IndexedLevel, ROOT};
use crate::project::{Campaign, CampaignLevel, LevelSource, Project};
use crate::storage::Storage;

pub struct Bundle {
    pub project: Project,
    pub campaign: Campaign,
    pub is_playtest: bool,
}

impl Bundle {
    /// `None` if it is damaged.
    pub fn unpack(archive: &[u8]) -> Option<Self> {
        let (index, mut rest) = archive.split_at(memchr::memchr(b'\n', archive)? + 1);
        let Index { id, title, unlocks_in_order, is_playtest, levels, renames, files } =
            serde_json::from_slice(index).ok()?;
        let files = files
            .into_iter()
            .map(|(path, length)| Some((path.into(), Cow::Owned(rest.split_off(..length)?.to_vec()))));
        let storage = Storage::in_memory(files.collect::<Option<Vec<_>>>()?);
        #[cfg(web)]
        storage.use_as_built_in();
        let level = |IndexedLevel { file, path, world, version }| CampaignLevel {
            source: LevelSource { storage: storage.clone(), path: file.into(), fork: None },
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
        Some(Self { project: Project::stored_in(storage, ROOT.into()), campaign, is_playtest })
    }
}
