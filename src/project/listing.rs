//! Which files are levels, and in what order.

use std::path::Path;

use super::order::apply_order;
use super::{Format, LevelSource, Project};
#[cfg(feature = "editor")]
use crate::runtime::level::{Level, RuleSetName};
#[cfg(feature = "editor")]
use crate::runtime::syntax::Choice as _;
use crate::storage::{LEVELS, Storage, built_in_folder};

const SAMPLES: &str = "samples";
/// Folders and files that a project has beside its levels.
const NOT_LEVELS: [&str; 5] = ["assets", "prefabs", "target", "readme.txt", "license.txt"];

pub fn built_in_levels() -> Vec<LevelSource> {
    let (folder, samples) = (built_in_folder(LEVELS), samples());
    let mut levels = levels_within(Storage::built_in(), &folder, usize::MAX);
    levels.retain(|level| !samples.contains(level));
    levels
}

/// The levels that each show one thing about the physics.
pub fn samples() -> Vec<LevelSource> {
    levels_within(Storage::built_in(), &built_in_folder(LEVELS).join(SAMPLES), 1)
}

/// The levels in `folder` and below it, in the project's order or else by name, with `level2`
/// before `level10`.
pub fn levels_under(folder: &Path) -> Vec<LevelSource> {
    let mut levels = levels_within(&Storage::Disk, folder, usize::MAX);
    if let Some(root) = Project::root_of(folder) {
        apply_order(&Storage::Disk, &root, &mut levels);
    }
    levels
}

/// By name.
pub(super) fn levels_within(storage: &Storage, folder: &Path, depth: usize) -> Vec<LevelSource> {
    let is_wanted = |name: &str| !(name.starts_with('.') || NOT_LEVELS.contains(&&*name.to_lowercase()));
    let mut paths = storage.walk(folder, depth, is_wanted);
    paths.retain(|path| is_level(path) && storage.is_file(path));
    paths.sort_by(|a, b| by_name(a, b));
    paths.into_iter().map(|path| LevelSource { storage: storage.clone(), path }).collect()
}

fn is_level(path: &Path) -> bool {
    matches!(Format::of(path), Some(Format::Text | Format::ScienceBirds))
}

/// A folder's own levels come before those of its subfolders.
fn by_name(a: &Path, b: &Path) -> std::cmp::Ordering {
    let compare = |part: fn(&Path) -> Option<&std::ffi::OsStr>| {
        let [a, b] = [a, b].map(|path| part(path).unwrap_or_default().to_string_lossy());
        natord::compare_ignore_case(&a, &b)
    };
    compare(|path| path.parent().map(Path::as_os_str)).then(compare(Path::file_stem)).then(a.cmp(b))
}

/// What a new level starts as.
#[cfg(feature = "editor")]
pub fn template(rules: RuleSetName) -> Level {
    let path = built_in_folder("templates").join(format!("{}.txt", rules.name()));
    LevelSource { storage: Storage::built_in().clone(), path }.read(None).unwrap_or_default()
}
