//! Which project a level belongs to. The editor, the commands and the library all ask here.

use std::path::{Component, Path, PathBuf};

use super::project_file::PROJECT_FILE;
use crate::storage::{ASSETS, LEVELS, PREFABS, Storage, Walk, has_extension};

/// Where a level or a folder lies.
#[derive(Clone, Debug, Default)]
pub struct Location {
    /// The project's folder, resolved.
    pub root: Option<PathBuf>,
    /// Absolute. It keeps the links below `root`, which would lead out of the project.
    pub path: PathBuf,
    /// The project that such a link leads into.
    pub other_root: Option<PathBuf>,
    /// Its project's folder. A level in no project makes one of its own folder, and so does a folder.
    pub root_or_folder: Option<PathBuf>,
    /// Each `assets/` between the project's folder and here, the nearest last.
    pub inner_assets: Vec<PathBuf>,
}

impl Location {
    pub fn of(storage: &Storage, path: &Path) -> Self {
        let (given, target) = (absolute(storage, path), storage.resolved(path));
        let nearest = |path: &Path, is_root: fn(&Storage, &Path) -> bool| {
            let root = path.ancestors().find(|folder| is_root(storage, folder))?;
            let below = path.strip_prefix(root).ok()?.components();
            let root = storage.resolved(root);
            Some((root.components().chain(below).collect::<PathBuf>(), root))
        };
        let linked = (given != target).then(|| nearest(&target, is_project)).flatten();
        let found = nearest(&given, is_project)
            .or(linked.clone())
            .or_else(|| nearest(&given, has_content_folder))
            .or_else(|| nearest(&target, has_content_folder));
        let Some((path, root)) = found else {
            let folder = if storage.is_folder(&target) { Some(&*target) } else { target.parent() };
            return Self { root_or_folder: folder.map(Path::to_owned), path: target, ..Self::default() };
        };
        let other_root = linked.map(|(_, other)| other).filter(|other| *other != root);
        let between = path.ancestors().take_while(|folder| *folder != root).map(|folder| folder.join(ASSETS));
        let mut inner_assets: Vec<_> = between.filter(|folder| storage.is_folder(folder)).collect();
        inner_assets.reverse();
        Self { root_or_folder: Some(root.clone()), root: Some(root), path, other_root, inner_assets }
    }
}

/// Whether `folder` is a project of its own, even inside another.
pub fn is_project(storage: &Storage, folder: &Path) -> bool {
    let levels = folder.join(LEVELS);
    has_definitions(storage, folder)
        || storage.is_folder(&levels)
        || (storage.is_link(&levels) && !storage.exists(&levels))
}

/// Whether `folder` has a `project.ron` or prefab files.
pub fn has_definitions(storage: &Storage, folder: &Path) -> bool {
    // `prefabs/project.ron` is the prefab file that the editor writes.
    let has_project_file = !folder.ends_with(PREFABS) && storage.is_taken(&folder.join(PROJECT_FILE));
    has_project_file || {
        let walk = walk_prefabs(storage, folder);
        let is_content =
            |path: &PathBuf| has_extension(path, "ron") || path.starts_with(folder.join(STRUCTURES));
        // Below a folder that cannot be entered, every name is unreadable, whether it is there or not.
        (!walk.unreadable.is_empty() && storage.is_taken(&folder.join(PREFABS)))
            || walk.files.iter().any(is_content)
    }
}

pub(super) const STRUCTURES: &str = "prefabs/structures";

pub(super) fn walk_prefabs(storage: &Storage, root: &Path) -> Walk {
    let folder = root.join(PREFABS);
    let walk = storage
        .walk(&folder, usize::MAX, &mut |path| !Walk::is_hidden(path) && !path.ends_with("node_modules"));
    walk.without_repeats(storage, &folder, &root.join(STRUCTURES))
}

/// The entries of `root` that have the name of one of a project's parts, but not in lower case.
pub(super) fn in_other_case(storage: &Storage, root: &Path) -> Vec<PathBuf> {
    let is_other = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        [LEVELS, PREFABS, ASSETS, PROJECT_FILE]
            .iter()
            .any(|part| name.eq_ignore_ascii_case(part) && name != *part)
    };
    // The search for levels reports a folder that cannot be listed.
    storage.list(root).into_iter().flatten().filter(is_other).collect()
}

/// These make a project only of a folder that lies in no other.
fn has_content_folder(storage: &Storage, folder: &Path) -> bool {
    [PREFABS, ASSETS].iter().any(|name| storage.is_folder(&folder.join(name)))
}

/// With no `..`, and with the links after the last `..` left as they are.
fn absolute(storage: &Storage, path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in storage.absolute(path).components() {
        whole.push(part);
        if part == Component::ParentDir {
            whole = storage.resolved(&whole);
        }
    }
    whole
}
