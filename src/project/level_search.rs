//! Which of the files in a folder are levels.

use std::path::{Path, PathBuf};

use super::root::{in_other_case, is_project};
use super::{FileError, Format, LevelSource};
use crate::playback::playtest::has_results_name;
use crate::runtime::syntax::Code;
use crate::storage::{ASSETS, LEVELS, PLAYTESTS, PREFABS, Storage, Walk, resolved};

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
pub(super) fn levels_folder(storage: &Storage, root: &Path) -> PathBuf {
    let is_there =
        |folder: &PathBuf| storage.is_folder(folder) || (*storage == Storage::Disk && folder.is_symlink());
    let Some(folder) = Some(root.join(LEVELS)).filter(is_there) else { return root.to_owned() };
    // Where letter case does not count, a walk from above gives the folder's own spelling.
    let spellings = if *storage == Storage::Disk { in_other_case(root) } else { Vec::new() };
    spellings.into_iter().find(|other| !folder.is_symlink() && *other == resolved(&folder)).unwrap_or(folder)
}

/// By name.
pub(super) fn levels_within(storage: &Storage, folder: &Path, depth: usize) -> Listing {
    let mut nested = Vec::new();
    let results = (!folder.ends_with(LEVELS)).then(|| folder.join(PLAYTESTS));
    let mut walk = storage.walk(folder, depth, |path| {
        let name = path.file_name().unwrap_or_default();
        let is_other = NOT_LEVELS.iter().any(|other| name.eq_ignore_ascii_case(other));
        if is_other || Some(path) == results.as_deref() || Walk::is_hidden(path) || Walk::is_tool_folder(path)
        {
            return false;
        }
        let is_nested = *storage == Storage::Disk && path.read_dir().is_ok() && is_project(path);
        nested.extend(is_nested.then(|| path.to_owned()));
        !is_nested
    });
    let maps = walk.files.iter().filter(|path| Format::of(path) == Some(Format::Tiled)).cloned().collect();
    walk.files.retain(|path| is_level(path));
    let Walk { mut files, unreadable } =
        if *storage == Storage::Disk { walk.without_repeats(folder, &folder.join(LEVELS)) } else { walk };
    files.sort_by(|a, b| by_name(a, b));
    Listing {
        levels: files
            .into_iter()
            .map(|path| LevelSource { storage: storage.clone(), path, fork: None })
            .collect(),
        nested,
        skipped: unreadable.iter().map(|entry| FileError::unreadable(entry, Code::Skipped)).collect(),
        drafts: Vec::new(),
        maps,
    }
}

pub(super) fn is_level(path: &Path) -> bool {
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
