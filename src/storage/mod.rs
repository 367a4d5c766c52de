//! Where a project's files are: on disk, or in memory. Levels, prefabs and art are all read through
//! [`Storage`], and so is the built-in content.

mod built_in;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "editor")]
pub use built_in::built_in_prefab_files;
pub use built_in::{built_in_catalog, built_in_folder};

pub const LEVELS: &str = "levels";
pub const PREFABS: &str = "prefabs";
pub const ASSETS: &str = "assets";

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
            Self::Disk => path.canonicalize(),
            Self::Memory(_) => Ok(path.to_owned()),
        }
    }

    /// The files at most `max_depth` below `folder`, in the order of their paths. A file or folder
    /// whose name `is_wanted` refuses is left out.
    pub fn walk(&self, folder: &Path, max_depth: usize, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        match self {
            Self::Disk => {
                let entries =
                    walkdir::WalkDir::new(folder).max_depth(max_depth).sort_by_file_name().into_iter();
                let entries = entries.filter_entry(|entry| {
                    entry.depth() == 0 || is_wanted(&entry.file_name().to_string_lossy())
                });
                entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| !path.is_dir()).collect()
            }
            Self::Memory(files) => {
                let is_within = |below: &Path| {
                    below.iter().count() <= max_depth
                        && below.iter().all(|name| is_wanted(&name.to_string_lossy()))
                };
                files.keys().filter(|path| path.strip_prefix(folder).is_ok_and(is_within)).cloned().collect()
            }
        }
    }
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
