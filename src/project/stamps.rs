//! Telling that a project's files have changed, without reading them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::root::walk_prefabs;
use crate::media::assets::Art;
use crate::storage::{Storage, Walk};

/// A file's path, length and time of change.
pub type Stamp = (PathBuf, Option<(u64, Option<SystemTime>)>);

/// Those of the prefab files, and those of the pictures.
pub fn stamps(root: Option<&Path>, art: &Art) -> [Vec<Stamp>; 2] {
    let prefabs = root.map(|root| walk_prefabs(&Storage::Disk, root));
    let pictures =
        art.folders().map(|folder| Storage::Disk.walk(folder, usize::MAX, |path| !Walk::is_hidden(path)));
    [prefabs.into_iter().flat_map(stamps_of).collect(), pictures.flat_map(stamps_of).collect()]
}

pub fn stamps_of(walk: Walk) -> impl Iterator<Item = Stamp> {
    walk.files.into_iter().chain(walk.unreadable.into_iter().map(|entry| entry.path)).map(|path| {
        let stamp = path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        (path, stamp)
    })
}
