//! Sorting what is dropped or picked into whole projects, and files for the one that is open.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::project::{Format, LevelSource, holds_project, is_playtest, is_project, random_id};
use crate::storage::{Entries, FileError, Storage, Walk, has_extension, unzip};

#[derive(Default)]
pub struct Dropped {
    /// Each with the name of its folder.
    pub projects: Vec<(String, Entries)>,
    pub others: Vec<PathBuf>,
}

impl Dropped {
    /// Puts `entries` in `storage`, in a folder apart from any project.
    pub fn sort(storage: &Storage, entries: Entries) -> anyhow::Result<Self> {
        let folder = Path::new("/dropped").join(random_id());
        let sorted = storage
            .put_entries(&folder, entries)
            .map_err(Into::into)
            .and_then(|()| Self::of(storage, &folder));
        sorted.inspect_err(|_| storage.remove_all(&folder).unwrap_or_else(FileError::log))
    }

    fn of(storage: &Storage, folder: &Path) -> anyhow::Result<Self> {
        let mut dropped = Self::default();
        // The parts of a project, picked from within its folder.
        if is_project(storage, folder) {
            dropped.take_project(storage, folder, "dropped")?;
        }
        for path in storage.list(folder).unwrap_or_default() {
            let is_zip = storage.is_file(&path) && has_extension(&path, "zip");
            let path = if is_zip { unpacked(storage, &path)? } else { path };
            let inner = innermost(storage, path);
            match inner.file_name().filter(|_| holds_project(storage, &inner)) {
                Some(name) => dropped.take_project(storage, &inner, &name.to_string_lossy())?,
                None => dropped.others.push(inner),
            }
        }
        // The tilesets and pictures that come with a map are there for it to read.
        let is_map = |path: &PathBuf| LevelSource::new(storage, path).is_map();
        if dropped.others.iter().any(is_map) {
            let is_level =
                |path: &Path| matches!(Format::of(path), Some(Format::Text | Format::ScienceBirds));
            dropped.others.retain(|path| is_map(path) || is_level(path) || is_playtest(storage, path));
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
