//! A project as a game: its id, its title, and its levels by world.

use std::path::{Path, PathBuf};

use super::TITLE;
use super::order::{Order, key_of, relative, title_of_folder};
use crate::playback::Renames;
use crate::project::{GameId, LevelSource, Project};
use crate::storage::{Storage, built_in_folder};

#[derive(Clone)]
pub struct Campaign {
    pub id: GameId,
    pub title: String,
    pub unlocks_in_order: bool,
    /// World by world, and in the order of play within each.
    pub levels: Vec<CampaignLevel>,
    pub renames: Renames,
}

#[derive(Clone)]
pub struct CampaignLevel {
    pub source: LevelSource,
    /// Its path within the project.
    pub path: String,
    pub world: String,
    /// In a page: that of the level in its project, which has keys that the page leaves out.
    pub version: Option<String>,
}

impl CampaignLevel {
    /// What progress and results call it. No reordering changes it.
    pub fn key(&self) -> String {
        key_of(&self.path)
    }
}

impl Campaign {
    /// The titles of its worlds, in order.
    pub fn worlds(&self) -> impl Iterator<Item = &str> {
        self.levels.chunk_by(|a, b| a.world == b.world).map(|levels| &*levels[0].world)
    }
}

impl Project {
    /// Its `project.ron`, or that of the built-in levels, and the folder that this lies in.
    pub(crate) fn order(&self) -> (Order, PathBuf) {
        let (storage, root) = match self.root() {
            Some(root) => (self.storage(), root.to_owned()),
            None => (Storage::built_in(), built_in_folder("")),
        };
        // The project reports a file that cannot be read.
        (Order::read(storage, &root).unwrap_or_else(|_| Order::by_name(&root)), root)
    }

    /// That of the game in `root`, without loading it.
    pub(crate) fn title_at(storage: &Storage, root: &Path) -> String {
        title_of(&Order::read(storage, root).unwrap_or_else(|_| Order::by_name(root)), root)
    }

    /// `levels` are in the order of play.
    pub(crate) fn campaign(&self, levels: Vec<LevelSource>) -> Campaign {
        let (order, root) = self.order();
        let world_of = order.worlds();
        let level_of = |source: LevelSource| {
            let whole: PathBuf = match source.file() {
                Some(path) if !path.starts_with(&root) => source.location().path,
                _ => source.path().into(),
            };
            let path = relative(&root, &whole);
            CampaignLevel { world: world_of(&path), source, path, version: None }
        };
        let renames =
            order.file.renames().into_iter().map(|paths| paths.each_ref().map(|path| key_of(&path.text)));
        Campaign {
            id: GameId::of(&order.file),
            title: title_of(&order, &root),
            unlocks_in_order: order.file.unlocks_in_order(),
            levels: levels.into_iter().map(level_of).collect(),
            renames: renames.collect(),
        }
    }
}

fn title_of(order: &Order, root: &Path) -> String {
    let folder = root.file_name().unwrap_or_default().to_string_lossy();
    order.file.text_of(TITLE).map_or_else(|| title_of_folder(&folder), str::to_owned)
}
