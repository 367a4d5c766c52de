//! What an output may replace. Every command, save and export asks here.

use std::path::{Path, PathBuf};

use super::file_kind::kind_of_file;
use super::{FileKind, Location};
use crate::runtime::syntax::{Code, printable};
use crate::storage::{ASSETS, Batch, FileError, LEVELS, PLAYTESTS, PREFABS, Storage, has_extension};

#[derive(Clone, Debug, thiserror::Error)]
pub enum OutputError {
    /// It may be replaced, but only on purpose.
    #[error("{}: {cause}; give the output another name, or use --force", printable(&path.to_string_lossy()))]
    NeedsForce { path: PathBuf, cause: String },
    #[error(transparent)]
    File(#[from] FileError),
}

/// The files that a run reads, which none of its outputs may replace.
pub struct Inputs {
    pub storage: Storage,
    pub paths: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(storage: &Storage, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { storage: storage.clone(), paths: paths.into_iter().collect() }
    }

    /// Ask before long work, and before the first of several outputs is written. `force` lets it replace a level or a
    /// file of a project.
    pub fn check(&self, path: &Path, kind: FileKind, force: bool) -> Result<(), OutputError> {
        self.check_not_read(path)?;
        match work_at(&self.storage, path) {
            Some(work) if !force => {
                // No flag helps with some, and the message must not offer one.
                check_name(path, kind)?;
                Err(OutputError::NeedsForce {
                    path: path.into(),
                    cause: format!("this is {work}, and would be lost"),
                })
            }
            Some(_) => Ok(check_name(path, kind)?),
            None => Ok(check_kind(&self.storage, path, kind)?),
        }
    }

    /// As [`Self::check`], and then adds the file to `batch` and commits that. Returns the paths that were written.
    pub fn write(
        &self,
        batch: Batch,
        path: &Path,
        kind: FileKind,
        force: bool,
        bytes: &[u8],
    ) -> Result<Vec<PathBuf>, OutputError> {
        self.check(path, kind, force)?;
        batch.add(path, bytes)?;
        Ok(batch.commit()?)
    }

    /// An export's folder may be a game's, where every file is someone's work unless it `may_go`.
    pub fn check_in_export(&self, path: &Path, may_go: bool) -> Result<(), OutputError> {
        self.check_not_read(path)?;
        check_kind(&self.storage, path, FileKind::Derived)?;
        if self.storage.exists(path) && !may_go {
            let cause = "this is no part of an earlier export, and would be lost".into();
            return Err(OutputError::NeedsForce { path: path.into(), cause });
        }
        Ok(())
    }

    pub fn check_not_read(&self, path: &Path) -> Result<(), FileError> {
        let is_read = self.storage.is_file(path)
            && self.paths.iter().any(|input| self.storage.is_same_file(input, path));
        if is_read { Err(refusal(path, "a file that is being read")) } else { Ok(()) }
    }
}

/// What the file at `path` is, in words, if it is a level or lies among a project's content.
pub fn work_at(storage: &Storage, path: &Path) -> Option<String> {
    if !storage.is_file(path) {
        return None;
    }
    if kind_of_file(storage, path) == Some(FileKind::Level) {
        return Some("a level".into());
    }
    // A link may lead into a project, and a project's folder may be a link out of it.
    [path, &storage.resolved(path)].into_iter().find_map(|path| {
        let location = Location::of(storage, path);
        let first = location.path.strip_prefix(location.root.as_ref()?).ok()?.parent()?.iter().next()?;
        let folder =
            [LEVELS, PREFABS, ASSETS, PLAYTESTS].into_iter().find(|name| first.eq_ignore_ascii_case(name));
        let is_inner_art = || location.inner_assets.iter().any(|assets| location.path.starts_with(assets));
        let folder = folder.or_else(|| is_inner_art().then_some(ASSETS))?;
        Some(format!("a file in a project's {folder}/"))
    })
}

fn refusal(path: &Path, what: &str) -> FileError {
    FileError::new(path, Code::UnreadableFile, format!("this is {what}; give the output another name"))
}

fn check_name(path: &Path, kind: FileKind) -> Result<(), FileError> {
    let is_misnamed = kind == FileKind::Derived && has_extension(path, "ron");
    if is_misnamed { Err(refusal(path, "the name of a prefab or project file")) } else { Ok(()) }
}

/// Someone's work is replaced only by its own kind.
fn check_kind(storage: &Storage, path: &Path, kind: FileKind) -> Result<(), FileError> {
    check_name(path, kind)?;
    let work = match kind_of_file(storage, path).filter(|old| *old != kind) {
        Some(FileKind::Level) => "a level",
        Some(FileKind::Replay) => "a replay",
        Some(FileKind::Playtest) => "a tester's results",
        Some(FileKind::Definitions) => "a prefab or project file",
        Some(FileKind::Derived) | None => return Ok(()),
    };
    Err(refusal(path, &format!("{work}, and would be lost")))
}

/// For a save: a file that is meant to replace the one that was read.
pub fn write_output(storage: &Storage, path: &Path, kind: FileKind, bytes: &[u8]) -> Result<(), FileError> {
    check_kind(storage, path, kind)?;
    storage.write(path, bytes)
}
