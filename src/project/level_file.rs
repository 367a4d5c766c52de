use std::borrow::Cow;
use std::hash::Hasher as _;
use std::io;
use std::path::{Path, PathBuf};

use super::{Format, write_safely};
use crate::interop::science_birds::{self, Sizes};
use crate::runtime::level::{Level, MAX_FILE_BYTES, ReadError};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem};
use crate::storage::Storage;

/// Why a file could not be read or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", problem.in_file(path.display()))]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) problem: Problem,
}

impl FileError {
    pub(crate) fn io(path: &Path, doing: &str, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self {
            path: path.to_owned(),
            problem: UnlocatedProblem::new(Code::UnreadableFile, format!("cannot {doing}: {cause}"))
                .of_whole_file(),
        }
    }
}

/// A level's place on disk, and what was there when it was last read or written.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LevelFile {
    path: PathBuf,
    fingerprint: u64,
}

impl LevelFile {
    /// Text, or by its extension Science Birds XML.
    pub fn open(path: &Path) -> Result<(Self, Level), FileError> {
        Self::open_with(path, None)
    }

    /// `sizes` count for XML, and are guessed if there are none.
    pub fn open_with(path: &Path, sizes: Option<Sizes>) -> Result<(Self, Level), FileError> {
        let bytes = read_limited(&Storage::Disk, path)?;
        let level = parse_level(path, &bytes, sizes)?;
        Ok((Self::holding(path, &bytes), level))
    }

    /// Writes `level` to `path`, in place of whatever is there.
    pub fn save(path: &Path, level: &Level) -> Result<Self, FileError> {
        if Format::of(path).is_some_and(|format| format != Format::Text) {
            let problem = UnlocatedProblem::new(
                Code::UnreadableFile,
                "a level is saved as .txt; to write this kind of file, export or convert it",
            )
            .of_whole_file();
            return Err(FileError { path: path.to_owned(), problem });
        }
        let bytes = level.to_bytes();
        write_safely(path, &bytes).map_err(|error| FileError::io(path, "save", &error))?;
        Ok(Self::holding(path, &bytes))
    }

    fn holding(path: &Path, bytes: &[u8]) -> Self {
        Self {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            fingerprint: fingerprint(bytes),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Follows a file that was renamed.
    #[cfg(feature = "editor")]
    pub fn moved_to(&mut self, path: PathBuf) {
        self.path = path;
    }

    /// Whether something else has written other bytes there since. A missing file does not count.
    pub fn changed_outside(&self) -> bool {
        self.path.exists()
            && read_limited(&Storage::Disk, &self.path)
                .map_or(true, |bytes| fingerprint(&bytes) != self.fingerprint)
    }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// Reads a file, but never more of it than a level may be long.
pub fn read_limited<'a>(storage: &'a Storage, path: &Path) -> Result<Cow<'a, [u8]>, FileError> {
    storage.read(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => FileError { path: path.to_owned(), problem: ReadError::too_large().0 },
        _ => FileError::io(path, "read", &error),
    })
}

pub(super) fn parse_level(path: &Path, bytes: &[u8], sizes: Option<Sizes>) -> Result<Level, FileError> {
    let level = match Format::of(path) {
        Some(Format::ScienceBirds) => science_birds::read(bytes, sizes),
        _ => Level::parse(bytes),
    };
    level.map_err(|ReadError(problem)| FileError { path: path.to_owned(), problem })
}
