//! The order of play, which `project.ron` keeps as paths relative to the project's folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[cfg(feature = "editor")]
use super::write_safely;
use super::{FileError, LevelSource, read_limited};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, decode_text};
use crate::storage::Storage;

pub const PROJECT_FILE: &str = "project.ron";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ProjectFile {
    order: Vec<String>,
}

fn read(storage: &Storage, root: &Path) -> Result<ProjectFile, FileError> {
    let path = root.join(PROJECT_FILE);
    if !storage.is_file(&path) {
        return Ok(ProjectFile::default());
    }
    let problem = |cause: &dyn std::fmt::Display| {
        UnlocatedProblem::new(Code::UnreadableFile, format!("the order of play is not used: {cause}"))
    };
    let parsed = decode_text(&read_limited(storage, &path)?)
        .map_err(|error| problem(&error).of_whole_file())
        .and_then(|text| {
            ron::from_str(&text).map_err(|error| {
                problem(&error.code).at(error.span.start.line as u32, error.span.start.col as u32)
            })
        });
    parsed.map_err(|problem| FileError { path, problem })
}

pub(super) fn order_problem(storage: &Storage, root: &Path) -> Option<(PathBuf, Problem)> {
    read(storage, root).err().map(|error| (error.path, error.problem))
}

fn entry_for(storage: &Storage, root: &Path, level: &Path) -> String {
    // Only the folder is resolved, since the level itself may be a link or be gone.
    let folder = level.parent().and_then(|folder| storage.resolve(folder).ok()).unwrap_or_default();
    let level = folder.join(level.file_name().unwrap_or_default());
    level.strip_prefix(root).unwrap_or(&level).to_string_lossy().replace('\\', "/")
}

/// Levels that the order does not name stay in their order, after those that it does.
pub(super) fn apply_order(storage: &Storage, root: &Path, levels: &mut [LevelSource]) {
    let order = read(storage, root).unwrap_or_default().order;
    let places: std::collections::HashMap<_, _> =
        order.iter().enumerate().map(|(place, entry)| (entry, place)).collect();
    if !places.is_empty() {
        levels.sort_by_cached_key(|level| {
            places.get(&entry_for(storage, root, level.path())).copied().unwrap_or(usize::MAX)
        });
    }
}

#[cfg(feature = "editor")]
pub fn store_order<'a>(root: &Path, levels: impl IntoIterator<Item = &'a Path>) -> Result<(), FileError> {
    read(&Storage::Disk, root)?;
    write(
        root,
        &ProjectFile {
            order: levels.into_iter().map(|level| entry_for(&Storage::Disk, root, level)).collect(),
        },
    )
}

/// Lets a renamed level keep its place.
#[cfg(feature = "editor")]
pub fn rename_in_order(root: &Path, from: &Path, to: &Path) -> Result<(), FileError> {
    let (mut file, old) = (read(&Storage::Disk, root)?, entry_for(&Storage::Disk, root, from));
    let Some(entry) = file.order.iter_mut().find(|entry| **entry == old) else { return Ok(()) };
    *entry = entry_for(&Storage::Disk, root, to);
    write(root, &file)
}

#[cfg(feature = "editor")]
fn write(root: &Path, file: &ProjectFile) -> Result<(), FileError> {
    let path = root.join(PROJECT_FILE);
    let text =
        ron::ser::to_string_pretty(file, ron::ser::PrettyConfig::default()).map_err(std::io::Error::other);
    text.and_then(|text| write_safely(&path, (text + "\n").as_bytes()))
        .map_err(|error| FileError::io(&path, "save", &error))
}
