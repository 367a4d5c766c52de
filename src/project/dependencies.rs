//! A Tiled map in a project: reading it there, and bringing in the tilesets and pictures that it needs.

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Batch, FileError, Format, LevelSource, Project, parse_as, read_limited};
use crate::interop::tiled::{self, MapContext};
use crate::runtime::level::{Dependencies, Level, ReadError};
use crate::runtime::prefab::{PrefabFile, Section};
use crate::storage::{ASSETS, PREFABS, Storage, catalog_with, without_dots};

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
    pub(crate) fn read_map(&self, path: &Path, bytes: &[u8]) -> Result<Level, FileError> {
        self.read_map_noting(path, bytes, |_| {})
    }

    /// The tilesets, templates and pictures that the level at `path` is read with, if it is a map.
    pub(crate) fn files_of_map(&self, path: &Path) -> Vec<PathBuf> {
        let files = RefCell::new(Vec::new());
        let source = LevelSource { storage: self.storage_of(path).clone(), path: path.into(), fork: None };
        if source.is_map()
            && let Ok(bytes) = read_limited(&source.storage, path)
        {
            // Its errors were reported when it was read as a level.
            let _ = self.read_map_noting(path, &bytes, |file| files.borrow_mut().push(file.to_owned()));
        }
        files.into_inner()
    }

    fn read_map_noting(&self, path: &Path, bytes: &[u8], note: impl Fn(&Path)) -> Result<Level, FileError> {
        let storage = self.storage_of(path);
        let read = |path: &Path| {
            note(path);
            let path = &if *storage == Storage::Disk { path.into() } else { without_dots(path) };
            let bytes =
                storage.is_file(path).then(|| storage.read(path, crate::runtime::level::MAX_FILE_BYTES));
            bytes.ok_or_else(|| std::io::Error::other("there is no such file"))?.map(Cow::into_owned)
        };
        let around = MapContext { path, catalog: &self.catalog, art: &self.art, read: &read };
        tiled::read(bytes, &around).map_err(|ReadError(problem)| FileError { path: path.to_owned(), problem })
    }

    /// The project's own, if that is in memory and has `path`.
    fn storage_of(&self, path: &Path) -> &Storage {
        self.home
            .as_ref()
            .map(|(storage, _)| storage)
            .filter(|storage| storage.is_file(path))
            .unwrap_or(&Storage::Disk)
    }

    /// The level at `path`, in any format.
    pub(crate) fn read_level(&self, path: &Path) -> Result<Level, FileError> {
        let bytes = read_limited(self.storage_of(path), path)?;
        let format = Format::of_contents(path, &bytes);
        if format == Some(Format::Tiled) {
            self.read_map(path, &bytes)
        } else {
            parse_as(format, path, &bytes, None)
        }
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
        project.art = Arc::new(self.art.with_folder(&Storage::in_memory(pictures), ASSETS.into()));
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
            let old = if path.exists() { read_limited(&Storage::Disk, &path)? } else { Cow::default() };
            let file = with_tilesets(path.clone(), &old, dependencies)?;
            batch.add_with_folders(&path, file.text.as_str().as_bytes())?;
        }
        Ok(())
    }

    /// Adds `assets/NAME` to `batch`, in place of any that is there.
    pub(crate) fn add_picture(&self, name: &str, bytes: &[u8], batch: &Batch) -> Result<(), FileError> {
        batch.add_with_folders(&self.root().unwrap_or(Path::new("")).join(ASSETS).join(name), bytes)
    }
}
