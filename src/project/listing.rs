//! Which files are levels, and in what order.

use std::path::{Path, PathBuf};

use super::order::Order;
use super::root::{in_other_case, is_project};
use super::{FileError, Format, LevelSource, Location};
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::syntax::{Choice as _, Code};
use crate::storage::{ASSETS, LEVELS, PREFABS, Storage, Walk, built_in_folder, resolved};

const SAMPLES: &str = "samples";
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
}

pub fn built_in_levels() -> Vec<LevelSource> {
    let (folder, samples) = (built_in_folder(LEVELS), samples());
    let mut levels = levels_within(Storage::built_in(), &folder, usize::MAX).levels;
    levels.retain(|level| !samples.contains(level));
    if let Ok(order) = Order::read(Storage::built_in(), folder.parent().unwrap_or(&folder)) {
        order.sort(&folder, Path::new(LEVELS), &mut levels);
    }
    levels
}

/// The levels that each show one thing about the physics.
pub fn samples() -> Vec<LevelSource> {
    levels_within(Storage::built_in(), &built_in_folder(LEVELS).join(SAMPLES), 1).levels
}

impl Listing {
    /// In the project's order, or else by name, with `level2` before `level10`.
    pub fn of(folder: &Path) -> Self {
        let (mut listing, Location { root, path, .. }) =
            (levels_within(&Storage::Disk, folder, usize::MAX), Location::of(folder));
        // The project reports a file that cannot be read.
        if let Some(root) = root
            && let Ok(order) = Order::read(&Storage::Disk, &root)
        {
            order.sort(folder, path.strip_prefix(&root).unwrap_or(&path), &mut listing.levels);
        }
        listing
    }

    /// With the levels of the nested projects too, after its own.
    pub fn with_nested(folder: &Path) -> Self {
        let (mut all, mut seen) = (Self::default(), std::collections::BTreeSet::new());
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop() {
            // A link can lead back to a project that has been listed.
            if seen.insert(resolved(&folder)) {
                let Self { levels, nested, skipped } = Self::of(&folder);
                all.levels.extend(levels);
                all.skipped.extend(skipped);
                folders.extend(nested.into_iter().rev());
            }
        }
        all
    }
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

/// A project's levels, by name.
pub(super) fn own_levels(storage: &Storage, root: &Path) -> Listing {
    let folder = levels_folder(storage, root);
    // A folder with no `levels/` may be a home folder, which is too much to search.
    levels_within(storage, &folder, if folder != root || folder.ends_with(LEVELS) { usize::MAX } else { 2 })
}

/// By name.
pub(super) fn levels_within(storage: &Storage, folder: &Path, depth: usize) -> Listing {
    let mut nested = Vec::new();
    let mut walk = storage.walk(folder, depth, |path| {
        let name = path.file_name().unwrap_or_default();
        let is_other = NOT_LEVELS.iter().any(|other| name.eq_ignore_ascii_case(other));
        if is_other || Walk::is_hidden(path) || Walk::is_tool_folder(path) {
            return false;
        }
        let is_nested = *storage == Storage::Disk && path.read_dir().is_ok() && is_project(path);
        nested.extend(is_nested.then(|| path.to_owned()));
        !is_nested
    });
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
    }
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
pub fn template(rules: RuleSetName) -> Level {
    let path = built_in_folder("templates").join(format!("{}.txt", rules.name()));
    LevelSource { storage: Storage::built_in().clone(), path, fork: None }.read().unwrap_or_default()
}
