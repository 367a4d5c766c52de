//! A project as a game: its title, and its levels by world.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::order::{Order, folder_of, relative, stem};
use super::project_file::{ID, TITLE};
use super::{FileError, LevelSource, Project};
use crate::storage::{LEVELS, Storage, built_in_folder};

pub struct Campaign {
    /// What its players' progress is kept under.
    pub id: String,
    pub title: String,
    pub unlocks_in_order: bool,
    /// World by world, and in the order of play within each.
    pub levels: Vec<CampaignLevel>,
}

pub struct CampaignLevel {
    pub source: LevelSource,
    /// Its path within the project.
    pub(super) path: String,
    pub world: String,
}

impl CampaignLevel {
    /// What its progress is kept under. No reordering changes it.
    pub fn key(&self) -> String {
        stem(&self.path)
    }
}

impl Campaign {
    /// The titles of its worlds, in order.
    pub fn worlds(&self) -> impl Iterator<Item = &str> {
        self.levels.chunk_by(|a, b| a.world == b.world).map(|levels| &*levels[0].world)
    }
}

impl Project {
    /// `levels` are in the order of play. A world comes where its first level does.
    pub(crate) fn campaign(&self, levels: Vec<LevelSource>) -> Campaign {
        let (storage, root) =
            self.home.clone().unwrap_or_else(|| (Storage::built_in().clone(), built_in_folder("")));
        // The project reports a file that cannot be read.
        let order = Order::read(&storage, &root).ok();
        let named: HashMap<_, _> =
            order.iter().flat_map(Order::members).map(|(path, title, _)| (path, title)).collect();
        let mut levels: Vec<_> = levels
            .into_iter()
            .map(|source| {
                let whole: PathBuf = match source.file() {
                    Some(path) if !path.starts_with(&root) => source.location().path,
                    _ => source.path().into(),
                };
                let path = relative(&root, &whole);
                let world = [&*path, folder_of(&path)].iter().find_map(|path| named.get(path));
                CampaignLevel {
                    world: world.map_or_else(|| title_of_folder(folder_of(&path)), |title| (*title).into()),
                    source,
                    path,
                }
            })
            .collect();
        let mut places = HashMap::new();
        levels.sort_by_cached_key(|level| {
            let next = places.len();
            *places.entry(level.world.clone()).or_insert(next)
        });
        let text_of = |key| Some(order.as_ref()?.file.text_of(key)?.to_owned());
        let folder = root.file_name().unwrap_or_default().to_string_lossy();
        Campaign {
            id: text_of(ID).or(text_of(TITLE)).unwrap_or_else(|| folder.to_string()),
            title: text_of(TITLE).unwrap_or_else(|| title_of_folder(&folder)),
            unlocks_in_order: order.as_ref().is_some_and(|order| order.file.unlocks_in_order()),
            levels,
        }
    }
}

/// "levels/ice-caves" gives "Ice caves".
fn title_of_folder(folder: &str) -> String {
    let within = folder.strip_prefix(LEVELS).and_then(|rest| rest.strip_prefix('/')).unwrap_or(folder);
    let words =
        if within.is_empty() { LEVELS.into() } else { within.replace(['-', '_'], " ").replace('/', ": ") };
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Puts `level` in the world called `title`, which may be a new one.
pub fn store_world_of(root: &Path, level: &CampaignLevel, title: &str) -> Result<(), FileError> {
    let order = Order::read(&Storage::Disk, root)?;
    let items = order.members().filter(|(path, ..)| *path == level.path).map(|(.., item)| item);
    order.file.with_items(items, None)?.with_path_in_world(&level.path, title)?.without_empty_worlds()?.save()
}

pub fn rename_world(root: &Path, campaign: &Campaign, old: &str, new: &str) -> Result<(), FileError> {
    let order = Order::read(&Storage::Disk, root)?;
    let titles =
        order.file.worlds().iter().map(|world| &world.title).filter(|title| title.text.trim() == old);
    let mut file = order.file.with_items(titles, Some(new))?;
    let mut named: std::collections::HashSet<_> = order.members().map(|(path, ..)| path).collect();
    for level in campaign.levels.iter().filter(|level| level.world == old) {
        // A world that was only a folder's gets an entry.
        if !named.contains(&*level.path) && named.insert(folder_of(&level.path)) {
            file = file.with_path_in_world(
                Some(folder_of(&level.path)).filter(|folder| !folder.is_empty()).unwrap_or("."),
                new,
            )?;
        }
    }
    file.save()
}
