//! What the disk and memory each provide.

use std::any::Any;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub trait FileSystem: std::fmt::Debug + Send + Sync {
    fn is_read_only(&self) -> bool;
    /// Of what `path` leads to.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;
    fn is_link(&self, path: &Path) -> bool;
    /// Both are plain files.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool;
    /// A path that does not depend on the working folder. Links stay as they are.
    fn absolute(&self, path: &Path) -> PathBuf;
    /// The one path that all spellings of `path`, and links to it, come to.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
    /// All that is directly in `folder`, in the order of the names.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    /// The files at most `max_depth` below `folder`, through links too. A file or folder that `is_wanted` refuses is
    /// left out. A `folder` that is not there is empty, and a file stands for itself.
    fn walk(&self, folder: &Path, max_depth: usize, is_wanted: &mut dyn FnMut(&Path) -> bool) -> Walk;
    fn read_start(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// Has `write` make a file's new content, and leaves the file as it is for now.
    fn stage(&self, path: &Path, write: &mut WriteContent<'_>) -> io::Result<Box<dyn Staged>>;
    fn create_folder(&self, folder: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Of a file.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Fails with [`io::ErrorKind::WouldBlock`] while another holds the lock. It is freed however its holder ends.
    fn lock(&self, path: &Path) -> io::Result<Guard>;
    /// Calls `on_change`, perhaps from another thread, for a change below one of `trees`, a change directly in one of
    /// `folders`, and the coming and going of either. Watch anew after each, since a folder that is replaced is lost.
    #[cfg(feature = "editor")]
    fn watch(&self, _trees: &[PathBuf], _folders: &[PathBuf], _on_change: OnChange) -> io::Result<Guard> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub type WriteContent<'a> = dyn FnMut(&mut dyn Write) -> io::Result<()> + 'a;
pub type OnChange = Box<dyn Fn() + Send + Sync>;
/// A lock or a watch lasts until this is dropped.
pub type Guard = Box<dyn Any + Send>;
/// Brings back what was at a path.
pub type Restore = Box<dyn FnOnce() -> io::Result<()>>;

/// A file's new content, which is ready to take its place.
pub trait Staged: Send {
    /// Call just before [`Self::commit`].
    fn back_up(&self) -> Restore;
    fn commit(self: Box<Self>) -> io::Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub kind: Kind,
    pub length: u64,
    pub modified: Option<SystemTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A device or a pipe.
    Stream,
}

#[derive(Default)]
pub struct Walk {
    /// In the order of their paths.
    pub files: Vec<PathBuf>,
    pub unreadable: Vec<Unreadable>,
}

/// A link or a folder that could not be followed.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub path: PathBuf,
    pub cause: String,
}
