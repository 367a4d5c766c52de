//! The order of play, which `project.ron` keeps as paths relative to the project's folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{FileError, read_limited, write_safely};
use crate::runtime::syntax::{Code, Fault, Problem, decode_text};

pub const PROJECT_FILE: &str = "project.ron";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ProjectFile {
    order: Vec<String>,
}

fn read(root: &Path) -> Result<ProjectFile, FileError> {
    let path = root.join(PROJECT_FILE);
    if !path.exists() {
        return Ok(ProjectFile::default());
    }
    let fault = |cause: &dyn std::fmt::Display| {
        Fault::new(Code::UnreadableFile, format!("the order of play is not used: {cause}"))
    };
    let parsed =
        decode_text(&read_limited(&path)?).map_err(|error| fault(&error).nowhere()).and_then(|text| {
            ron::from_str(&text).map_err(|error| {
                fault(&error.code).at(error.span.start.line as u32, error.span.start.col as u32)
            })
        });
    parsed.map_err(|problem| FileError { path, problem })
}

pub(super) fn order_problem(root: &Path) -> Option<(PathBuf, Problem)> {
    read(root).err().map(|error| (error.path, error.problem))
}

fn entry_for(root: &Path, level: &Path) -> String {
    // Only the folder is resolved, since the level itself may be a link or be gone.
    let folder = level.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let level = folder.join(level.file_name().unwrap_or_default());
    level.strip_prefix(root).unwrap_or(&level).to_string_lossy().replace('\\', "/")
}

/// Levels that the order does not name stay in their order, after those that it does.
pub(super) fn apply_order(root: &Path, levels: &mut [PathBuf]) {
    let order = read(root).unwrap_or_default().order;
    let places: std::collections::HashMap<_, _> =
        order.iter().enumerate().map(|(place, entry)| (entry, place)).collect();
    if !places.is_empty() {
        levels.sort_by_cached_key(|level| places.get(&entry_for(root, level)).copied().unwrap_or(usize::MAX));
    }
}

pub fn store_order<'a>(root: &Path, levels: impl IntoIterator<Item = &'a Path>) -> Result<(), FileError> {
    read(root)?;
    write(root, &ProjectFile { order: levels.into_iter().map(|level| entry_for(root, level)).collect() })
}

/// Lets a renamed level keep its place.
pub fn rename_in_order(root: &Path, from: &Path, to: &Path) -> Result<(), FileError> {
    let (mut file, old) = (read(root)?, entry_for(root, from));
    let Some(entry) = file.order.iter_mut().find(|entry| **entry == old) else { return Ok(()) };
    *entry = entry_for(root, to);
    write(root, &file)
}

fn write(root: &Path, file: &ProjectFile) -> Result<(), FileError> {
    let path = root.join(PROJECT_FILE);
    let text =
        ron::ser::to_string_pretty(file, ron::ser::PrettyConfig::default()).map_err(std::io::Error::other);
    text.and_then(|text| write_safely(&path, (text + "\n").as_bytes()))
        .map_err(|error| FileError::io(&path, "save", &error))
}
