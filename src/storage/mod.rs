//! Every file is read and written through a [`Storage`], which has the disk or memory behind it. `clippy.toml` keeps
//! `std::fs` out of all other folders.

mod batch;
mod built_in;
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the one way to the disk")]
mod disk;
mod error;
mod file_system;
#[cfg(web)]
mod late;
mod memory;
#[cfg(feature = "cli")]
mod mirror;
mod paths;
#[cfg(test)]
mod tests;
#[cfg(any(feature = "cli", feature = "player"))]
mod user_folders;
mod walk;
#[cfg(feature = "cli")]
mod zipped;

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub use batch::Batch;
pub use built_in::{built_in_catalog, built_in_folder, built_in_prefab_files, catalog_with};
#[cfg(feature = "editor")]
pub use built_in::{by_files, manual_file};
pub use error::{FileError, cause_of};
pub use file_system::{FileSystem, Guard, Kind, Metadata, Unreadable, Walk};
#[cfg(web)]
pub use late::{add_late_file, late_file};
#[cfg(feature = "cli")]
pub use mirror::{Content, Entries, Mirror};
pub use paths::{has_extension, with_slashes};
#[cfg(any(feature = "cli", feature = "player"))]
pub use user_folders::UserFolders;
pub use walk::FileStamp;
#[cfg(feature = "cli")]
pub use zipped::{MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, unzip};

use crate::runtime::level::{MAX_FILE_BYTES, ReadError};

pub const LEVELS: &str = "levels";
pub const PREFABS: &str = "prefabs";
pub const ASSETS: &str = "assets";
pub const PLAYTESTS: &str = "playtests";

/// A handle to a [`FileSystem`]. Its clones have the same files.
#[derive(Clone, Debug)]
pub struct Storage(Arc<dyn FileSystem>);

impl PartialEq for Storage {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::ops::Deref for Storage {
    type Target = dyn FileSystem;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Storage {
    pub fn disk() -> &'static Self {
        static DISK: LazyLock<Storage> = LazyLock::new(|| Storage(Arc::new(disk::Disk)));
        &DISK
    }

    pub fn in_memory(files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path, Cow::Owned(bytes.into())));
        Self(Arc::new(memory::Memory::new(files, false)))
    }

    /// For content that is no project's own, such as what is built in.
    pub fn read_only(files: impl IntoIterator<Item = (PathBuf, Cow<'static, [u8]>)>) -> Self {
        Self(Arc::new(memory::Memory::new(files, true)))
    }

    pub fn empty() -> Self {
        Self::read_only([])
    }

    /// A longer file fails with [`io::ErrorKind::FileTooLarge`], and no more of it is read.
    pub fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        // A pipe or a device tells no length.
        let fits = self.metadata(path)?.length <= max_bytes;
        let bytes = fits.then(|| self.read_start(path, max_bytes.saturating_add(1))).transpose()?;
        bytes.filter(|bytes| bytes.len() as u64 <= max_bytes).ok_or(io::ErrorKind::FileTooLarge.into())
    }

    /// Reads a file, but never more of it than a level may be long.
    pub fn read_limited(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.read(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => FileError { path: path.into(), problem: ReadError::too_large().0 },
            _ => FileError::io(path, "read", &error),
        })
    }

    /// `None` if nothing is there, not even a link.
    pub fn read_optional(&self, path: &Path) -> Result<Option<Vec<u8>>, FileError> {
        let is_absent =
            |error: io::Error| matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        let is_missing = self.metadata(path).is_err_and(is_absent) && !self.is_link(path);
        (!is_missing).then(|| self.read_limited(path)).transpose()
    }

    /// Replaces the file whole or not at all.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let staged = self.stage(path, &mut |file| file.write_all(bytes));
        staged.and_then(|staged| staged.commit()).map_err(|error| FileError::io(path, "save", &error))
    }

    /// Also makes the folders that `path` lies in.
    pub fn write_with_folders(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        path.parent().map_or(Ok(()), |folder| self.create_folder(folder))?;
        self.write(path, bytes)
    }

    /// With the folders that it lies in.
    pub fn create_folder(&self, folder: &Path) -> Result<(), FileError> {
        self.0.create_folder(folder).map_err(|error| FileError::io(folder, "create", &error))
    }

    /// Takes away a file or an empty folder, if it is there.
    pub fn remove(&self, path: &Path) -> Result<(), FileError> {
        match self.0.remove(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(FileError::io(path, "remove", &error))
            }
            _ => Ok(()),
        }
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        self.0.rename(from, to).map_err(|error| FileError::io(from, "rename", &error))
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    /// As [`Self::exists`], but a link that leads nowhere counts too.
    pub fn is_taken(&self, path: &Path) -> bool {
        self.exists(path) || self.is_link(path)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|metadata| metadata.kind == Kind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|metadata| metadata.kind == Kind::Folder)
    }

    /// Whether both are one file, however they are spelled or linked.
    pub fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        // Comparing opens both, and a pipe would wait for a writer.
        a == b || (self.is_file(a) && self.is_file(b) && self.0.is_same_file(a, b))
    }

    /// As [`FileSystem::canonicalize`], also where the last parts of `path` are not there yet.
    pub fn resolved(&self, path: &Path) -> PathBuf {
        let path = self.absolute(path);
        let add = |mut whole: PathBuf, part| {
            if part == Component::ParentDir {
                whole.pop();
                return whole;
            }
            whole.push(part);
            if matches!(part, Component::Normal(_)) {
                self.canonicalize(&whole).unwrap_or(whole)
            } else {
                whole
            }
        };
        self.canonicalize(&path).unwrap_or_else(|_| path.components().fold(PathBuf::new(), add))
    }
}
