//! A Tiled map in a project: reading it there, and bringing in the tilesets and pictures that it needs.

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::LevelSource;
use crate::interop::tiled::{self, MapContext};
use crate::project::Project;
use crate::runtime::level::{Dependencies, Level, ReadError};
use crate::runtime::prefab::{PrefabFile, Section};
use crate::storage::{ASSETS, Batch, FileError, PREFABS, Storage, catalog_with};

const TILESETS_FILE: &str = "tilesets.ron";

fn dependencies_of(level: &Level) -> Option<&Dependencies> {
    Some(&level.import.as_ref()?.dependencies)
        .filter(|dependencies| !(dependencies.tilesets.is_empty() && dependencies.pictures.is_empty()))
}

fn with_tilesets(path: PathBuf, bytes: &[u8], dependencies: &Dependencies) -> Result<PrefabFile, FileError> {
    let read = |bytes: &[u8]| {
        PrefabFile::read(path.clone(), bytes).map_err(|problem| FileError { path: path.clone(), problem })
    };
    dependencies.tilesets.iter().try_fold(read(bytes)?, |file, (name, fields)| {
        read(file.with_definition(Section::Tilesets, name, fields).as_bytes())
    })
}

impl Project {
    /// What it needs gets names that this project does not use.
    pub(crate) fn read_map(&self, map: &LevelSource) -> Result<Level, FileError> {
        self.parse_map(map, &map.storage().read_limited(map.path())?, |_| {})
    }

    /// The tilesets, templates and pictures that `level` is read with, if it is a map.
    pub(crate) fn files_of_map(&self, level: &LevelSource) -> Vec<PathBuf> {
        let files = RefCell::new(Vec::new());
        if level.is_map() {
            let bytes = level.storage().read_limited(level.path());
            let read = bytes.and_then(|bytes| {
                self.parse_map(level, &bytes, |file| files.borrow_mut().push(file.to_owned()))
            });
            // It has been read before, so it fails only if it has changed since.
            read.map_or_else(FileError::log, drop);
        }
        files.into_inner()
    }

    pub(super) fn parse_map(
        &self,
        map: &LevelSource,
        bytes: &[u8],
        note: impl Fn(&Path),
    ) -> Result<Level, FileError> {
        let (storage, path) = (map.storage(), map.path());
        let context = MapContext { path, catalog: &self.catalog, art: &self.art, storage, note_file: &note };
        tiled::read(bytes, &context)
            .map_err(|ReadError(problem)| FileError { path: path.to_owned(), problem })
    }

    /// With what `level` needs, held in memory.
    pub(crate) fn with_dependencies_of(&self, level: &Level) -> Cow<'_, Self> {
        let Some(dependencies) = dependencies_of(level) else { return Cow::Borrowed(self) };
        let mut project = self.clone();
        project.files.extend(with_tilesets(TILESETS_FILE.into(), &[], dependencies));
        project.catalog = Arc::new(catalog_with(&project.files));
        let pictures = dependencies
            .pictures
            .iter()
            .map(|(name, bytes)| (Path::new(ASSETS).join(&**name), Cow::Owned(bytes.clone())));
        project.art = Arc::new(self.art.with_folder(&Storage::read_only(pictures), ASSETS.into()));
        Cow::Owned(project)
    }

    /// Adds to `batch` what `level` needs in the project's folder.
    pub(crate) fn bring_in(&self, level: &Level, batch: &Batch) -> Result<(), FileError> {
        let (Some(dependencies), Some(root)) = (dependencies_of(level), self.root()) else { return Ok(()) };
        for (name, bytes) in &dependencies.pictures {
            batch.add_with_folders(&root.join(ASSETS).join(&**name), bytes)?;
        }
        if !dependencies.tilesets.is_empty() {
            let path = root.join(PREFABS).join(TILESETS_FILE);
            let old = self.storage().read_optional(&path)?.unwrap_or_default();
            let file = with_tilesets(path.clone(), &old, dependencies)?;
            batch.add_with_folders(&path, file.text.as_str().as_bytes())?;
        }
        Ok(())
    }

    /// Adds `assets/NAME` to `batch`, in place of any that is there.
    pub(crate) fn add_asset(&self, name: &str, bytes: &[u8], batch: &Batch) -> Result<(), FileError> {
        batch.add_with_folders(&self.root().unwrap_or(Path::new("")).join(ASSETS).join(name), bytes)
    }
}
