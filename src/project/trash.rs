//! Where deleted levels are kept, so that they can be brought back after the editor has closed.

use std::path::{Path, PathBuf};

use super::{Project, random_id};

/// Hidden, so that no search for levels enters it.
const TRASH: &str = ".deleted";

/// A new place for the `level` of the project at `root`. Its own folder there keeps it from replacing another.
pub fn place_in_trash(root: &Path, level: &Path) -> PathBuf {
    let within = level.strip_prefix(root).ok().or(level.file_name().map(Path::new)).unwrap_or(level);
    root.join(TRASH).join(random_id()).join(within)
}

pub fn is_in_trash(path: &Path) -> bool {
    path.iter().any(|part| part == TRASH)
}

impl Project {
    /// Where each deleted level is now, and where it was.
    pub(crate) fn deleted_levels(&self) -> Vec<[PathBuf; 2]> {
        let Some((root, trash)) = self.root().map(|root| (root, root.join(TRASH))) else { return Vec::new() };
        let with_home = |path: PathBuf| {
            let within: PathBuf = path.strip_prefix(&trash).ok()?.iter().skip(1).collect();
            within.file_name().is_some().then(|| [path, root.join(within)])
        };
        let mut levels: Vec<_> =
            self.storage().walk_visible(&trash).files.into_iter().filter_map(with_home).collect();
        levels.sort_by(|[_, a], [_, b]| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
        levels
    }
}
