//! The one way that a command, a save or an export writes a file.

use std::path::{Path, PathBuf};

use super::contents::kind_on_disk;
use super::{FileError, write_safely};
use crate::runtime::syntax::Code;
use crate::storage::{has_extension, is_same_file};

/// A file of any kind but [`Self::Derived`] is someone's work, and is replaced only by its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Level,
    Replay,
    Playtest,
    /// A prefab file, or `project.ron`.
    Definitions,
    /// A picture, a table or JSON, which can be made again.
    Derived,
}

/// The files that a run reads, which none of its outputs may replace.
#[derive(Default)]
pub struct Inputs(pub Vec<PathBuf>);

impl Inputs {
    /// Ask before long work, and before the first of several outputs is written.
    pub fn check(&self, path: &Path, kind: OutputKind) -> Result<(), FileError> {
        let refuse = |what: &str| {
            Err(FileError::new(
                path,
                Code::UnreadableFile,
                format!("this is {what}; give the output another name"),
            ))
        };
        if path.is_file() && self.0.iter().any(|input| is_same_file(input, path)) {
            return refuse("a file that is being read");
        }
        if kind == OutputKind::Derived && has_extension(path, "ron") {
            return refuse("the name of a prefab or project file");
        }
        match kind_on_disk(path).filter(|old| *old != kind) {
            Some(OutputKind::Level) => refuse("a level, and would be lost"),
            Some(OutputKind::Replay) => refuse("a replay, and would be lost"),
            Some(OutputKind::Playtest) => refuse("a tester's results, and would be lost"),
            Some(OutputKind::Definitions) => refuse("a prefab or project file, and would be lost"),
            Some(OutputKind::Derived) | None => Ok(()),
        }
    }

    pub fn write(&self, path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<(), FileError> {
        self.check(path, kind)?;
        let doing = if kind == OutputKind::Derived { "write" } else { "save" };
        write_safely(path, bytes).map_err(|error| FileError::io(path, doing, &error))
    }
}

/// For a file that is meant to replace the one that was read.
pub fn write_output(path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<(), FileError> {
    Inputs::default().write(path, kind, bytes)
}
