//! Which project a level belongs to. The editor, the commands and the library all ask here.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::project_file::PROJECT_FILE;
use crate::storage::{ASSETS, LEVELS, PREFABS, Storage, Walk, has_extension, resolved};

/// Where a level or a folder lies.
#[derive(Clone, Debug, Default)]
pub struct Location {
    /// The project's folder, resolved.
    pub root: Option<PathBuf>,
    /// Absolute. It keeps the links below `root`, which would lead out of the project.
    pub path: PathBuf,
    /// The project that such a link leads into.
    pub other_root: Option<PathBuf>,
}

impl Location {
    pub fn of(path: &Path) -> Self {
        let (given, target) = (absolute(path), resolved(path));
        let nearest = |path: &Path, is_root: fn(&Path) -> bool| {
            let root = path.ancestors().find(|folder| is_root(folder))?;
            let below = path.strip_prefix(root).ok()?.components();
            let root = resolved(root);
            Some((root.components().chain(below).collect::<PathBuf>(), root))
        };
        let linked = (given != target).then(|| nearest(&target, is_project)).flatten();
        let found = nearest(&given, is_project)
            .or(linked.clone())
            .or_else(|| nearest(&given, has_content_folder))
            .or_else(|| nearest(&target, has_content_folder));
        let Some((path, root)) = found else { return Self { path: target, ..Self::default() } };
        let other_root = linked.map(|(_, other)| other).filter(|other| *other != root);
        Self { root: Some(root), path, other_root }
    }

    /// Its project's folder. A level in no project makes one of its own folder, and so does a folder.
    pub fn root_or_folder(&self) -> Option<PathBuf> {
        let folder = if self.path.is_dir() { Some(&*self.path) } else { self.path.parent() };
        self.root.as_deref().or(folder).map(Path::to_owned)
    }

    /// Each `assets/` between the project's folder and here, the nearest last.
    pub fn inner_assets(&self) -> Vec<PathBuf> {
        let Some(root) = &self.root else { return Vec::new() };
        let between = self.path.ancestors().take_while(|folder| folder != root);
        let mut folders: Vec<_> =
            between.map(|folder| folder.join(ASSETS)).filter(|folder| folder.is_dir()).collect();
        folders.reverse();
        folders
    }
}

/// Whether `folder` is a project of its own, even inside another.
pub(super) fn is_project(folder: &Path) -> bool {
    let levels = folder.join(LEVELS);
    has_definitions(folder) || levels.is_dir() || (levels.is_symlink() && !levels.exists())
}

/// Whether `folder` has a `project.ron` or prefab files.
pub(super) fn has_definitions(folder: &Path) -> bool {
    // `prefabs/project.ron` is the prefab file that the editor writes.
    let has_project_file = !folder.ends_with(PREFABS) && folder.join(PROJECT_FILE).symlink_metadata().is_ok();
    has_project_file || {
        let walk = walk_prefabs(&Storage::Disk, folder);
        let is_content =
            |path: &PathBuf| has_extension(path, "ron") || path.starts_with(folder.join(STRUCTURES));
        // Below a folder that cannot be entered, every name is unreadable, whether it is there or not.
        (!walk.unreadable.is_empty() && folder.join(PREFABS).symlink_metadata().is_ok())
            || walk.files.iter().any(is_content)
    }
}

pub(super) const STRUCTURES: &str = "prefabs/structures";

pub(super) fn walk_prefabs(storage: &Storage, root: &Path) -> Walk {
    let folder = root.join(PREFABS);
    let walk =
        storage.walk(&folder, usize::MAX, |path| !Walk::is_hidden(path) && !path.ends_with("node_modules"));
    if *storage == Storage::Disk { walk.without_repeats(&folder, &root.join(STRUCTURES)) } else { walk }
}

/// The entries of `root` that have the name of one of a project's parts, but not in lower case.
pub(super) fn in_other_case(root: &Path) -> Vec<PathBuf> {
    let names = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_other = |name: &OsString| {
        [LEVELS, PREFABS, ASSETS, PROJECT_FILE]
            .iter()
            .any(|part| name.eq_ignore_ascii_case(part) && name != part)
    };
    names.filter(is_other).map(|name| root.join(name)).collect()
}

/// These make a project only of a folder that lies in no other.
fn has_content_folder(folder: &Path) -> bool {
    [PREFABS, ASSETS].iter().any(|name| folder.join(name).is_dir())
}

/// With no `..`, and with the links after the last `..` left as they are.
fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        whole.push(part);
        if part == Component::ParentDir {
            whole = resolved(&whole);
        }
    }
    whole
}
