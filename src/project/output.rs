//! What an output may replace. Every command, save and export asks here.

use std::path::{Path, PathBuf};

use super::contents::kind_on_disk;
use super::{FileError, Location, write_safely};
use crate::runtime::syntax::{Code, printable};
use crate::storage::{ASSETS, LEVELS, PLAYTESTS, PREFABS, has_extension, is_same_file, resolved};

/// A file of any kind but [`Self::Derived`] is someone's work.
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

#[derive(Clone, Debug, thiserror::Error)]
pub enum OutputError {
    /// It may be replaced, but only on purpose.
    #[error("{}: {cause}; give the output another name, or use --force", printable(&path.to_string_lossy()))]
    NeedsForce { path: PathBuf, cause: String },
    #[error(transparent)]
    File(#[from] FileError),
}

/// The files that a run reads, which none of its outputs may replace.
#[derive(Default)]
pub struct Inputs(pub Vec<PathBuf>);

impl Inputs {
    /// Ask before long work, and before the first of several outputs is written. `force` lets it replace a level or a
    /// file of a project.
    pub fn check(&self, path: &Path, kind: OutputKind, force: bool) -> Result<(), OutputError> {
        self.check_not_read(path)?;
        match work_at(path) {
            Some(work) if !force => {
                // No flag helps with some, and the message must not offer one.
                check_name(path, kind)?;
                Err(OutputError::NeedsForce {
                    path: path.into(),
                    cause: format!("this is {work}, and would be lost"),
                })
            }
            Some(_) => Ok(check_name(path, kind)?),
            None => Ok(check_kind(path, kind)?),
        }
    }

    /// As [`Self::check`], and then writes.
    pub fn write(&self, path: &Path, kind: OutputKind, force: bool, bytes: &[u8]) -> Result<(), OutputError> {
        self.check(path, kind, force)?;
        Ok(write_safely(path, bytes).map_err(|error| FileError::io(path, "write", &error))?)
    }

    /// An export's folder may be a game's, where every file is someone's work unless it `may_go`.
    pub(super) fn check_in_export(&self, path: &Path, may_go: bool) -> Result<(), OutputError> {
        self.check_not_read(path)?;
        check_kind(path, OutputKind::Derived)?;
        if path.exists() && !may_go {
            let cause = "this is no part of an earlier export, and would be lost".into();
            return Err(OutputError::NeedsForce { path: path.into(), cause });
        }
        Ok(())
    }

    pub(super) fn check_not_read(&self, path: &Path) -> Result<(), FileError> {
        let is_read = path.is_file() && self.0.iter().any(|input| is_same_file(input, path));
        if is_read { Err(refusal(path, "a file that is being read")) } else { Ok(()) }
    }
}

/// What the file at `path` is, in words, if it is a level or lies among a project's content.
pub fn work_at(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    if kind_on_disk(path) == Some(OutputKind::Level) {
        return Some("a level".into());
    }
    // A link may lead into a project, and a project's folder may be a link out of it.
    [path, &resolved(path)].into_iter().find_map(|path| {
        let location = Location::of(path);
        let first = location.path.strip_prefix(location.root.as_ref()?).ok()?.parent()?.iter().next()?;
        let folder =
            [LEVELS, PREFABS, ASSETS, PLAYTESTS].into_iter().find(|name| first.eq_ignore_ascii_case(name));
        let is_inner_art = || location.inner_assets().iter().any(|assets| location.path.starts_with(assets));
        let folder = folder.or_else(|| is_inner_art().then_some(ASSETS))?;
        Some(format!("a file in a project's {folder}/"))
    })
}

fn refusal(path: &Path, what: &str) -> FileError {
    FileError::new(path, Code::UnreadableFile, format!("this is {what}; give the output another name"))
}

fn check_name(path: &Path, kind: OutputKind) -> Result<(), FileError> {
    let is_misnamed = kind == OutputKind::Derived && has_extension(path, "ron");
    if is_misnamed { Err(refusal(path, "the name of a prefab or project file")) } else { Ok(()) }
}

/// Someone's work is replaced only by its own kind.
fn check_kind(path: &Path, kind: OutputKind) -> Result<(), FileError> {
    check_name(path, kind)?;
    let work = match kind_on_disk(path).filter(|old| *old != kind) {
        Some(OutputKind::Level) => "a level",
        Some(OutputKind::Replay) => "a replay",
        Some(OutputKind::Playtest) => "a tester's results",
        Some(OutputKind::Definitions) => "a prefab or project file",
        Some(OutputKind::Derived) | None => return Ok(()),
    };
    Err(refusal(path, &format!("{work}, and would be lost")))
}

/// For a save: a file that is meant to replace the one that was read.
pub fn write_output(path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<(), FileError> {
    check_kind(path, kind)?;
    let doing = if kind == OutputKind::Derived { "write" } else { "save" };
    write_safely(path, bytes).map_err(|error| FileError::io(path, doing, &error))
}
