use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::level_file::parse_level;
use super::{FileError, Format, LevelFile, read_limited};
use crate::interop::science_birds::Fork;
use crate::runtime::level::Level;
use crate::runtime::syntax::Severity;
use crate::storage::Storage;

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelSource {
    pub(super) storage: Storage,
    pub(super) path: PathBuf,
    /// For XML. With none, the one that fits the file best.
    pub(super) fork: Option<Fork>,
}

impl LevelSource {
    pub fn on_disk(path: PathBuf) -> Self {
        Self { storage: Storage::Disk, path, fork: None }
    }

    pub fn in_fork(self, fork: Option<Fork>) -> Self {
        Self { fork, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path, if it is on disk.
    pub fn file(&self) -> Option<&Path> {
        (self.storage == Storage::Disk).then_some(&self.path)
    }

    pub fn location(&self) -> super::Location {
        self.file().map(super::Location::of).unwrap_or_default()
    }

    /// Its file's name, without the extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_import(&self) -> bool {
        Format::of(&self.path) == Some(Format::ScienceBirds) || self.is_map()
    }

    /// Whether it is a Tiled map, under any of the names that Tiled gives one.
    pub fn is_map(&self) -> bool {
        let bytes = match Format::of(&self.path) {
            Some(Format::Json | Format::ScienceBirds) => {
                read_limited(&self.storage, &self.path).unwrap_or_default()
            }
            _ => Default::default(),
        };
        Format::of_contents(&self.path, &bytes) == Some(Format::Tiled)
    }

    pub fn read(&self) -> Result<Level, FileError> {
        parse_level(&self.path, &read_limited(&self.storage, &self.path)?, self.fork)
    }

    /// The level to edit or play, and the file to save it to, unless it is in memory or imported.
    pub fn open(&self) -> Result<(Option<LevelFile>, Level), FileError> {
        match self.file() {
            _ if self.is_import() => Ok((None, self.detached(self.read()?))),
            Some(path) => LevelFile::open(path).map(|(file, level)| (Some(file), level)),
            None => Ok((None, self.read()?)),
        }
    }

    /// A Tiled map as a level of `project`, which gets the tilesets and pictures that it needs.
    pub fn bring_into(&self, project: &super::Project) -> Result<Level, FileError> {
        let level = project.read_map(&self.path, &read_limited(&self.storage, &self.path)?)?;
        let batch = super::Batch::default();
        project.bring_in(&level, &batch)?;
        batch.commit()?;
        Ok(self.detached(level))
    }

    /// An import as a text level of its own, whose lines are no longer those of the file.
    fn detached(&self, mut level: Level) -> Level {
        let origin = if self.is_map() { "map" } else { "XML" };
        if let Some(import) = level.import.as_mut().map(Arc::make_mut) {
            import.lines.clear();
            for problem in &mut import.problems {
                if let Some(line) = problem.line.take() {
                    problem.message = format!("line {line} of the {origin}: {}", problem.message);
                }
                // What could not be read is gone, so it cannot be fixed here and must not keep the rest
                // from playing.
                problem.severity = Severity::Warning;
            }
        }
        level
    }
}
