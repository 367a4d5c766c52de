//! Saving a level, and noticing that its file has changed since.

use std::path::{Path, PathBuf};

use super::Format;
use crate::playback::digest;
use crate::project::{FileKind, Location, write_output};
use crate::runtime::level::Level;
use crate::runtime::syntax::Code;
use crate::storage::{FileError, Storage};

/// A level's place, and what was there when it was last read or written.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LevelFile {
    path: PathBuf,
    fingerprint: u64,
}

impl LevelFile {
    /// Writes `level` to `path`, in place of whatever is there.
    pub fn save(storage: &Storage, path: &Path, level: &Level) -> Result<Self, FileError> {
        if Format::of(path).is_some_and(|format| format != Format::Text) {
            let message = "a level is saved as .txt; to write this kind of file, export or convert it";
            return Err(FileError::new(path, Code::UnreadableFile, message));
        }
        let bytes = level.to_bytes();
        write_output(storage, path, FileKind::Level, &bytes)?;
        Ok(Self::holding(storage, path, &bytes))
    }

    pub(super) fn holding(storage: &Storage, path: &Path, bytes: &[u8]) -> Self {
        Self { path: Location::of(storage, path).path, fingerprint: digest(bytes) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Follows a file that was renamed.
    pub fn moved_to(&mut self, path: PathBuf) {
        self.path = path;
    }

    /// Whether something else has written other bytes there since. A missing file does not count.
    pub fn changed_outside(&self, storage: &Storage) -> bool {
        storage.exists(&self.path)
            && storage.read_limited(&self.path).map_or(true, |bytes| digest(&bytes) != self.fingerprint)
    }
}
