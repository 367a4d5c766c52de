use std::borrow::Cow;
use std::hash::Hasher as _;
use std::io;
use std::path::{Path, PathBuf};

use super::contents::{FORMATS_READ, is_foreign};
use super::{Format, Location, OutputKind, write_output};
use crate::interop::science_birds::{self, Fork};
use crate::runtime::level::{Level, MAX_FILE_BYTES, ReadError};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem};
use crate::storage::{Storage, Unreadable, cause_of};

/// Why a file could not be read or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", problem.in_file(path.display()))]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) problem: Problem,
}

impl FileError {
    pub(crate) fn new(path: &Path, code: Code, message: impl Into<String>) -> Self {
        Self { path: path.to_owned(), problem: UnlocatedProblem::new(code, message).of_whole_file() }
    }

    pub(crate) fn io(path: &Path, doing: &str, error: &io::Error) -> Self {
        let mut message = format!("cannot {doing}: {}", cause_of(error));
        if error.kind() == io::ErrorKind::NotFound && !cfg!(windows) && path.to_string_lossy().contains('\\')
        {
            message += "; on this system, folders are separated by `/`";
        }
        Self::new(path, Code::UnreadableFile, message)
    }

    pub(super) fn unreadable(Unreadable { path, cause }: &Unreadable, code: Code) -> Self {
        Self::new(path, code, format!("cannot read: {cause}"))
    }
}

/// A level's place on disk, and what was there when it was last read or written.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LevelFile {
    path: PathBuf,
    fingerprint: u64,
}

impl LevelFile {
    /// Text, or by its extension Science Birds XML or a Tiled map.
    pub fn open(path: &Path) -> Result<(Self, Level), FileError> {
        Self::open_with(path, None)
    }

    /// `fork` counts for XML. With none, the one that fits best is taken.
    pub fn open_with(path: &Path, fork: Option<Fork>) -> Result<(Self, Level), FileError> {
        let bytes = read_limited(&Storage::Disk, path)?;
        let level = parse_level(path, &bytes, fork)?;
        Ok((Self::holding(path, &bytes), level))
    }

    /// Writes `level` to `path`, in place of whatever is there.
    pub fn save(path: &Path, level: &Level) -> Result<Self, FileError> {
        if Format::of(path).is_some_and(|format| format != Format::Text) {
            let message = "a level is saved as .txt; to write this kind of file, export or convert it";
            return Err(FileError::new(path, Code::UnreadableFile, message));
        }
        let bytes = level.to_bytes();
        write_output(path, OutputKind::Level, &bytes)?;
        Ok(Self::holding(path, &bytes))
    }

    fn holding(path: &Path, bytes: &[u8]) -> Self {
        Self { path: Location::of(path).path, fingerprint: fingerprint(bytes) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Follows a file that was renamed.
    pub fn moved_to(&mut self, path: PathBuf) {
        self.path = path;
    }

    pub fn is_gone(&self) -> bool {
        !self.path.exists()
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

/// A picture outside any project, with its file's bytes.
pub fn read_picture(path: &Path) -> Result<(crate::media::image::Image, Vec<u8>), FileError> {
    let bytes = Storage::Disk
        .read(path, crate::media::assets::MAX_PICTURE_BYTES)
        .map_err(|error| FileError::io(path, "read", &error))?;
    let image = crate::media::image::Image::decode(&bytes)
        .map_err(|cause| FileError::new(path, Code::UnreadableFile, cause.to_string()))?;
    Ok((image, bytes.into_owned()))
}

pub(super) fn parse_level(path: &Path, bytes: &[u8], fork: Option<Fork>) -> Result<Level, FileError> {
    parse_as(Format::of_contents(path, bytes), path, bytes, fork)
}

/// A file whose extension names no `format` may be a text level.
pub fn parse_as(
    format: Option<Format>,
    path: &Path,
    bytes: &[u8],
    fork: Option<Fork>,
) -> Result<Level, FileError> {
    let in_file = |ReadError(problem)| FileError { path: path.to_owned(), problem };
    let refusal = |what: &str| FileError::new(path, Code::UnreadableFile, format!("{what}; {FORMATS_READ}"));
    // A bundle has its levels as text, so the browser's player does without the other readers.
    if cfg!(not(web)) && format == Some(Format::ScienceBirds) {
        return science_birds::read(bytes, fork).map_err(in_file);
    }
    if cfg!(not(web)) && format == Some(Format::Tiled) {
        return super::Project::around(path).read_map(path, bytes);
    }
    match Level::parse(bytes) {
        Ok(level) if is_foreign(&level, format) => Err(refusal("this is not a level")),
        Err(ReadError(problem)) if problem.code == Code::UnreadableFile && problem.line.is_none() => {
            Err(refusal(&problem.message))
        }
        level => level.map_err(in_file),
    }
}
