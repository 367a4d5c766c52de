//! `project.ron`, and what follows from it: the game's id, title and look, the order of play, its worlds, the curve of
//! difficulty and its audience's skill. Paths are relative to the project's folder.

mod campaign;
mod edit;
mod game_id;
mod look;
pub(super) mod order;
#[cfg(test)]
mod tests;
mod values;
mod writing;

use std::path::{Path, PathBuf};

pub use self::campaign::{Campaign, CampaignLevel};
pub use self::edit::ProjectEdit;
pub use self::game_id::{GameId, random_id};
pub use self::look::{GameLook, LookChanges, LookKey, LookKind};
pub use self::order::title_of_folder;
pub use self::values::{Curve, SKILLS};
use self::values::{Item, RenameEntry, Setting, WorldEntry, keys, read_value};
pub use self::writing::with_id_of;
use crate::runtime::syntax::{Code, Entry, Problem, RonText, UnlocatedProblem, did_you_mean, excerpt};
use crate::storage::{FileError, Storage};

pub const PROJECT_FILE: &str = "project.ron";
const ORDER: &str = "order";
const CURVE: &str = "curve";
const WORLDS: &str = "worlds";
pub const ID: &str = "id";
pub const TITLE: &str = "title";
const FITTED_SKILL: &str = "fitted_skill";
const UNLOCK_IN_ORDER: &str = "unlock_in_order";
const FORMER_IDS: &str = "former_ids";
const RENAMED: &str = "renamed";

#[derive(Clone)]
pub struct ProjectFile {
    pub path: PathBuf,
    pub text: RonText,
    entries: Vec<Entry<Setting>>,
}

impl ProjectFile {
    /// A missing file reads as an empty one.
    pub fn read(storage: &Storage, root: &Path) -> Result<Self, FileError> {
        let path = root.join(PROJECT_FILE);
        let bytes = storage.read_optional(&path)?.unwrap_or_default();
        Self::parse(path, &bytes)
    }

    pub fn empty(root: &Path) -> Self {
        Self { path: root.join(PROJECT_FILE), text: RonText::empty(), entries: Vec::new() }
    }

    fn parse(path: PathBuf, bytes: &[u8]) -> Result<Self, FileError> {
        match RonText::read(bytes, Code::UnreadableFile, read_value) {
            Ok((text, entries)) => Ok(Self { path, text, entries }),
            Err(problem) => Err(FileError { path, problem }),
        }
    }

    fn entry(&self, key: &str) -> Option<&Entry<Setting>> {
        self.entries.iter().rfind(|entry| &*entry.key == key && !matches!(entry.value, Setting::Unknown))
    }

    pub fn order(&self) -> &[Item] {
        if let Some(Entry { value: Setting::Order(items), .. }) = self.entry(ORDER) { items } else { &[] }
    }

    pub fn worlds(&self) -> &[WorldEntry] {
        if let Some(Entry { value: Setting::Worlds(worlds), .. }) = self.entry(WORLDS) { worlds } else { &[] }
    }

    pub fn curve(&self) -> Curve {
        if let Some(Entry { value: Setting::Curve(curve), .. }) = self.entry(CURVE) {
            curve.clone()
        } else {
            Curve::new()
        }
    }

    pub fn former_ids(&self) -> &[Item] {
        if let Some(Entry { value: Setting::Texts(ids), .. }) = self.entry(FORMER_IDS) { ids } else { &[] }
    }

    /// What stands for the id while the file has none: its title, and its folder's name.
    pub fn implied_ids(&self) -> Vec<String> {
        let folder = self.path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let mut ids: Vec<_> = self.text_of(TITLE).into_iter().chain([&*folder]).map(str::to_owned).collect();
        ids.dedup();
        ids
    }

    /// Each level's path before and after a rename, the earliest first.
    pub fn renames(&self) -> Vec<&[Item; 2]> {
        self.rename_entries().iter().map(|rename| &rename.paths).collect()
    }

    fn rename_entries(&self) -> &[RenameEntry] {
        if let Some(Entry { value: Setting::Renames(all), .. }) = self.entry(RENAMED) { all } else { &[] }
    }

    /// `None` if it is missing or blank.
    pub fn text_of(&self, key: &str) -> Option<&str> {
        let Setting::Text(text) = &self.entry(key)?.value else { return None };
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    pub fn unlocks_in_order(&self) -> bool {
        matches!(self.entry(UNLOCK_IN_ORDER), Some(Entry { value: Setting::Flag(true), .. }))
    }

    pub fn fitted_skill(&self) -> Option<f64> {
        if let Setting::Number(skill) = self.entry(FITTED_SKILL)?.value { Some(skill) } else { None }
    }

    /// The keys that have no effect.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        let in_use: Vec<_> = keys().map(|(key, _)| self.entry(key).map(|entry| &entry.key_span)).collect();
        self.entries.iter().filter(move |entry| !in_use.contains(&Some(&entry.key_span))).map(|entry| {
            let (key, hint) = (excerpt(&entry.key), did_you_mean(&entry.key, keys().map(|(key, _)| key)));
            let (code, message) = match (&entry.value, keys().find(|(known, _)| **known == *entry.key)) {
                (Setting::Unknown, Some((_, holds))) => {
                    (Code::UnknownKey, format!("{key} has no effect unless it is {holds}"))
                }
                (Setting::Unknown, None) => {
                    (Code::UnknownKey, format!("unknown key {key} is kept but has no effect{hint}"))
                }
                _ => (Code::Repeated, format!("{key} is given again, and the last one counts")),
            };
            self.text.locate(entry.key_span.start, UnlocatedProblem::new(code, message))
        })
    }
}

/// The file of a new game.
pub fn new_project_file(title: &str) -> String {
    let (id, title) = (random_id(), crate::runtime::syntax::Value::text(title));
    format!(
        "(\n    // Players' progress is kept under this id, so leave it as it is.\n    {ID}: \"{id}\",\n    {TITLE}: {title:#},\n)\n"
    )
}
