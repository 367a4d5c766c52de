//! Which of the files in a folder are levels.

use std::path::{Path, PathBuf};

use super::{Format, LevelSource};
use crate::playback::playtest::has_results_name;
use crate::project::location::{in_other_case, is_project};
use crate::runtime::syntax::Code;
use crate::storage::{ASSETS, FileError, LEVELS, PLAYTESTS, PREFABS, Storage, Walk};

/// Folders and files that a project has beside its levels.
const NOT_LEVELS: [&str; 4] = [ASSETS, PREFABS, "readme.txt", "license.txt"];

/// What is in a folder and below it.
#[derive(Default)]
pub struct Listing {
    pub levels: Vec<LevelSource>,
    /// The projects inside it, whose levels are not among `levels`.
    pub nested: Vec<PathBuf>,
    /// The links and folders that could not be followed, as warnings.
    pub skipped: Vec<FileError>,
    /// Files that would be levels if they lay in their project's `levels/`.
    pub drafts: Vec<PathBuf>,
    /// Tiled maps, which become levels by being converted.
    pub maps: Vec<PathBuf>,
}

/// Where a project's levels belong.
pub fn levels_folder(storage: &Storage, root: &Path) -> PathBuf {
    let folder = root.join(LEVELS);
    if storage.is_link(&folder) {
        return folder;
    } else if !storage.is_folder(&folder) {
        return root.to_owned();
    }
    // Where letter case does not count, a walk from above gives the folder's own spelling.
    in_other_case(storage, root)
        .into_iter()
        .find(|other| *other == storage.resolved(&folder))
        .unwrap_or(folder)
}

/// By name.
pub fn levels_within(storage: &Storage, folder: &Path, depth: usize) -> Listing {
    let mut nested = Vec::new();
    let results = (!folder.ends_with(LEVELS)).then(|| folder.join(PLAYTESTS));
    let mut walk = storage.walk(folder, depth, &mut |path| {
        let name = path.file_name().unwrap_or_default();
        let is_other = NOT_LEVELS.iter().any(|other| name.eq_ignore_ascii_case(other));
        if is_other || Some(path) == results.as_deref() || Walk::is_hidden(path) || Walk::is_tool_folder(path)
        {
            return false;
        }
        let is_nested = storage.list(path).is_ok() && is_project(storage, path);
        nested.extend(is_nested.then(|| path.to_owned()));
        !is_nested
    });
    let maps = walk.files.iter().filter(|path| Format::of(path) == Some(Format::Tiled)).cloned().collect();
    walk.files.retain(|path| is_level(path));
    let Walk { mut files, unreadable } = walk.without_repeats(storage, folder, &folder.join(LEVELS));
    files.sort_by(|a, b| by_name(a, b));
    Listing {
        levels: files.into_iter().map(|path| LevelSource::new(storage, path)).collect(),
        nested,
        skipped: unreadable.iter().map(|entry| FileError::unreadable(entry, Code::Skipped)).collect(),
        drafts: Vec::new(),
        maps,
    }
}

pub fn is_level(path: &Path) -> bool {
    matches!(Format::of(path), Some(Format::Text | Format::ScienceBirds)) && !has_results_name(path)
}

/// A folder's own levels come before those of its subfolders.
fn by_name(a: &Path, b: &Path) -> std::cmp::Ordering {
    let compare = |part: fn(&Path) -> Option<&std::ffi::OsStr>| {
        let [a, b] = [a, b].map(|path| part(path).unwrap_or_default().to_string_lossy());
        natord::compare_ignore_case(&a, &b)
    };
    compare(|path| path.parent().map(Path::as_os_str)).then(compare(Path::file_stem)).then(a.cmp(b))
}
