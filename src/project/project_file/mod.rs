//! `project.ron`: what the game is called, the order of play, its worlds, the curve of difficulty that it should
//! follow, and its audience's skill. Paths are relative to the project's folder.

mod values;
mod writing;

pub use self::values::Curve;
pub(super) use self::values::{Item, WorldEntry};
use self::values::{KEYS, Setting, read_value};
pub use self::writing::{store_curve, store_skill, store_title, store_unlocking};
use super::{FileError, read_limited};
use crate::runtime::syntax::{Code, Entry, Problem, RonText, UnlocatedProblem, did_you_mean, excerpt};
use crate::storage::Storage;
use std::path::{Path, PathBuf};

pub const PROJECT_FILE: &str = "project.ron";
const ORDER: &str = "order";
const CURVE: &str = "curve";
const WORLDS: &str = "worlds";
pub(super) const ID: &str = "id";
pub(super) const TITLE: &str = "title";
const FITTED_SKILL: &str = "fitted_skill";
const UNLOCK_IN_ORDER: &str = "unlock_in_order";

pub(super) struct ProjectFile {
    pub path: PathBuf,
    pub text: RonText,
    entries: Vec<Entry<Setting>>,
}

impl ProjectFile {
    /// A missing file reads as an empty one.
    pub fn read(storage: &Storage, root: &Path) -> Result<Self, FileError> {
        let path = root.join(PROJECT_FILE);
        let is_there =
            storage.is_file(&path) || (*storage == Storage::Disk && path.symlink_metadata().is_ok());
        let bytes = if is_there { read_limited(storage, &path)? } else { Default::default() };
        Self::parse(path, &bytes)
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
        let in_use = KEYS.map(|(key, _)| self.entry(key).map(|entry| &entry.key_span));
        self.entries.iter().filter(move |entry| !in_use.contains(&Some(&entry.key_span))).map(|entry| {
            let (key, hint) = (excerpt(&entry.key), did_you_mean(&entry.key, KEYS.map(|(key, _)| key)));
            let (code, message) = match (&entry.value, KEYS.iter().find(|(known, _)| **known == *entry.key)) {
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

/// Empty if the project has none, or its file cannot be read.
pub fn read_curve(root: &Path) -> Curve {
    match ProjectFile::read(&Storage::Disk, root).ok().as_ref().and_then(|file| file.entry(CURVE)) {
        Some(Entry { value: Setting::Curve(curve), .. }) => curve.clone(),
        _ => Curve::new(),
    }
}

/// The file of a new game, with an id that no other has.
pub fn new_project_file(title: &str) -> String {
    use std::hash::BuildHasher as _;
    let (id, title) =
        (std::hash::RandomState::new().hash_one(title), crate::runtime::syntax::Value::text(title));
    format!(
        "(\n    // Players' progress is kept under this id, so leave it as it is.\n    {ID}: \"{id:016x}\",\n    {TITLE}: {title:#},\n)\n"
    )
}
