//! What went wrong with a file, in words for its user.

use std::io;
use std::path::{Path, PathBuf};

use super::Unreadable;
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem};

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

    pub(crate) fn unreadable(Unreadable { path, cause }: &Unreadable, code: Code) -> Self {
        Self::new(path, code, format!("cannot read: {cause}"))
    }

    /// For a failure that costs the user nothing, or that follows one which is reported.
    pub(crate) fn log(self) {
        log::warn!("{self}");
    }
}

/// The system's words for an error, without its number.
pub fn cause_of(error: &io::Error) -> String {
    let cause = error.to_string();
    cause.split_once(" (os error").map_or_else(|| cause.clone(), |(words, _)| words.to_lowercase())
}
