//! Where a project's files are: on disk, or in memory. Levels, prefabs and art are all read through
//! [`Storage`], and so is the built-in content.

mod built_in;
mod walk;

#[cfg(feature = "editor")]
pub use built_in::manual_file;
pub use built_in::{built_in_catalog, built_in_folder, built_in_prefab_files, catalog_with};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read as _};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
pub use walk::{Unreadable, Walk, cause_of, may_hide};

pub const LEVELS: &str = "levels";
pub const PREFABS: &str = "prefabs";
pub const ASSETS: &str = "assets";
pub const PLAYTESTS: &str = "playtests";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Storage {
    Disk,
    /// A folder is there if a file is in it.
    Memory(Arc<BTreeMap<PathBuf, Cow<'static, [u8]>>>),
}

impl Storage {
    pub fn in_memory(files: impl IntoIterator<Item = (PathBuf, Cow<'static, [u8]>)>) -> Self {
        Self::Memory(Arc::new(files.into_iter().collect()))
    }

    /// A longer file fails with [`io::ErrorKind::FileTooLarge`], and no more of it is read.
    pub fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Cow<'_, [u8]>> {
        let bytes = match self {
            Self::Disk => Cow::Owned(read_from_disk(path, max_bytes)?),
            Self::Memory(files) => Cow::Borrowed(&**files.get(path).ok_or(io::ErrorKind::NotFound)?),
        };
        if bytes.len() as u64 > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(files) => files.contains_key(path),
        }
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_dir(),
            Self::Memory(files) => files.keys().any(|file| file != path && file.starts_with(path)),
        }
    }

    /// The one path that all spellings of `path`, and links to it, come to.
    pub fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        match self {
            // Without the `\\?\` that Windows puts before such a path.
            Self::Disk => dunce::canonicalize(path),
            Self::Memory(_) => Ok(path.to_owned()),
        }
    }
}

/// As [`Storage::resolve`], also where the last parts of `path` are not there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut whole = PathBuf::new();
    if let Ok(whole) = Storage::Disk.resolve(&path) {
        return whole;
    }
    for part in path.components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            Component::Normal(name) => {
                whole = Storage::Disk.resolve(&whole.join(name)).unwrap_or_else(|_| whole.join(name))
            }
            root => whole.push(root),
        }
    }
    whole
}

/// A path as files in memory are named: relative, with no `.` or `..`.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    plain
}

/// Whether both are one file, however they are spelled or linked.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens both, and a pipe would wait for a writer.
    a == b || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// A relative path as it is stored, the same on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn read_from_disk(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > max_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // A pipe or a device tells no length.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
