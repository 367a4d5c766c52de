//! Reading a level in any format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Format, LevelFile, parse_as};
use crate::interop::science_birds::Fork;
use crate::project::{Location, Project};
use crate::runtime::level::Level;
use crate::runtime::syntax::Severity;
use crate::storage::{Batch, FileError, Storage};

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSource {
    storage: Storage,
    path: PathBuf,
    /// For XML. With none, the one that fits the file best.
    fork: Option<Fork>,
}

impl LevelSource {
    pub fn new(storage: &Storage, path: impl Into<PathBuf>) -> Self {
        Self { storage: storage.clone(), path: path.into(), fork: None }
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    pub fn in_fork(self, fork: Option<Fork>) -> Self {
        Self { fork, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        (!self.storage.is_read_only()).then_some(&self.path)
    }

    pub fn location(&self) -> Location {
        self.file().map(|path| Location::of(&self.storage, path)).unwrap_or_default()
    }

    /// Its file's name, without the extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_import(&self) -> bool {
        self.format().and_then(Format::import_noun).is_some()
    }

    pub fn is_map(&self) -> bool {
        self.format() == Some(Format::Tiled)
    }

    /// As [`Format::of_contents`].
    pub fn format(&self) -> Option<Format> {
        let bytes = match Format::of(&self.path) {
            Some(Format::Json | Format::ScienceBirds) => {
                self.storage.read_limited(&self.path).unwrap_or_default()
            }
            _ => Default::default(),
        };
        Format::of_contents(&self.path, &bytes)
    }

    pub fn read(&self) -> Result<Level, FileError> {
        self.parse(&self.storage.read_limited(&self.path)?)
    }

    /// With what tells whether its file changes later.
    pub fn read_with_file(&self) -> Result<(LevelFile, Level), FileError> {
        let bytes = self.storage.read_limited(&self.path)?;
        Ok((LevelFile::holding(&self.storage, &self.path, &bytes), self.parse(&bytes)?))
    }

    fn parse(&self, bytes: &[u8]) -> Result<Level, FileError> {
        match Format::of_contents(&self.path, bytes) {
            // A bundle has its levels as text, so the browser's player does without the other readers.
            Some(Format::Tiled) if cfg!(not(bundled)) => {
                Project::containing(&self.storage, &self.path).parse_map(self, bytes, |_| {})
            }
            format => parse_as(format, &self.path, bytes, self.fork),
        }
    }

    /// The level to edit or play, and the file to save it to, unless it is built in or imported.
    pub fn open(&self) -> Result<(Option<LevelFile>, Level), FileError> {
        match self.file() {
            _ if self.is_import() => Ok((None, self.detached(self.read()?))),
            Some(_) => self.read_with_file().map(|(file, level)| (Some(file), level)),
            None => Ok((None, self.read()?)),
        }
    }

    /// A Tiled map as a level of `project`, which gets the tilesets and pictures that it needs.
    pub fn bring_into(&self, project: &Project) -> Result<Level, FileError> {
        let (level, batch) = (project.read_map(self)?, Batch::new(project.storage()));
        project.bring_in(&level, &batch)?;
        batch.commit()?;
        Ok(self.detached(level))
    }

    /// An import as a text level of its own, whose lines are no longer those of the file.
    fn detached(&self, mut level: Level) -> Level {
        let origin = self.format().and_then(Format::import_noun).unwrap_or("file");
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

impl Project {
    /// As [`Self::for_level`]. A level that is built in gets the project as it is.
    pub(crate) fn for_source(&self, source: &LevelSource) -> Self {
        source.file().map_or_else(|| self.clone(), |_| self.for_level(&source.location()).into_owned())
    }
}
