//! Sorting what is dropped or picked into whole projects, and files for the one that is open.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::project::{Listing, is_playtest, is_project, random_id};
use crate::storage::{Entries, Storage, Walk, has_extension, unzip};

#[derive(Default)]
pub struct Dropped {
    /// Each with the name of its folder.
    pub projects: Vec<(String, Entries)>,
    pub others: Vec<PathBuf>,
}

impl Dropped {
    /// Puts `entries` in `storage`, in a folder apart from any project.
    pub fn sort(storage: &Storage, entries: Entries) -> anyhow::Result<Self> {
        let (folder, mut dropped) = (Path::new("/dropped").join(random_id()), Self::default());
        storage.put_entries(&folder, entries)?;
        // The parts of a project, picked from within its folder.
        if is_project(storage, &folder) {
            dropped.take_project(storage, &folder, "dropped")?;
        }
        for path in storage.list(&folder).unwrap_or_default() {
            let is_zip = storage.is_file(&path) && has_extension(&path, "zip");
            let path = if is_zip { unpacked(storage, &path)? } else { path };
            let inner = innermost(storage, path);
            match inner.file_name().filter(|_| holds_project(storage, &inner)) {
                Some(name) => dropped.take_project(storage, &inner, &name.to_string_lossy())?,
                None => dropped.others.push(inner),
            }
        }
        Ok(dropped)
    }

    fn take_project(&mut self, storage: &Storage, folder: &Path, name: &str) -> anyhow::Result<()> {
        self.projects.push((name.into(), storage.entries_within(folder, storage.paths_below(folder))));
        Ok(storage.remove_all(folder)?)
    }
}

/// Returns the folder that takes the zip's place.
fn unpacked(storage: &Storage, zip: &Path) -> anyhow::Result<PathBuf> {
    let name = zip.file_name().unwrap_or_default().display();
    let entries = unzip(&storage.read(zip, u64::MAX)?).map_err(|error| anyhow!("{name} {error}."))?;
    let folder = zip.join(zip.file_stem().unwrap_or_default());
    storage.remove(zip)?;
    storage.create_folder(&folder)?;
    storage
        .put_entries(&folder, entries)
        .map_err(|_| anyhow!("{name} has a file and a folder of one name."))?;
    Ok(folder)
}

/// Goes down through folders that only wrap another.
fn innermost(storage: &Storage, mut path: PathBuf) -> PathBuf {
    while !is_project(storage, &path) {
        let mut inside = storage.list(&path).unwrap_or_default();
        inside.retain(|path| !path.ends_with(".DS_Store"));
        match &inside[..] {
            [only] if storage.is_folder(only) && !Walk::is_hidden(only) => path = only.clone(),
            _ => break,
        }
    }
    path
}

/// As on a desktop, any folder of levels is a project. Results may be called `.txt` too.
fn holds_project(storage: &Storage, folder: &Path) -> bool {
    let has_levels = || {
        let levels = Listing::with_nested(storage, folder).levels;
        levels.iter().any(|level| !is_playtest(storage, level.path()))
    };
    storage.is_folder(folder) && (is_project(storage, folder) || has_levels())
}
