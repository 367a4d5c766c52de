//! Files in memory whose changes are copied elsewhere: to a browser's storage, or from a worker to its page.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::{FileError, Kind, Storage};

/// What is at a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    File(#[serde(with = "serde_bytes")] Vec<u8>),
    Folder,
    Nothing,
}

pub type Entries = Vec<(PathBuf, Content)>;

#[derive(Clone)]
pub struct Mirror {
    pub storage: Storage,
    memory: Arc<Memory>,
}

impl Default for Mirror {
    fn default() -> Self {
        let memory = Arc::new(Memory::new(Vec::<(PathBuf, _)>::new(), false));
        memory.take_changed();
        Self { storage: Storage(memory.clone()), memory }
    }
}

impl Mirror {
    /// Where a file or a folder has come, changed or gone since the last call.
    pub fn take_changed(&self) -> BTreeSet<PathBuf> {
        self.memory.take_changed()
    }
}

impl Storage {
    fn content_at(&self, path: &Path) -> Content {
        match self.metadata(path).map(|metadata| metadata.kind) {
            Ok(Kind::Folder) => Content::Folder,
            _ => self.read(path, u64::MAX).map_or(Content::Nothing, Content::File),
        }
    }

    pub fn entries_at(&self, paths: impl IntoIterator<Item = PathBuf>) -> Entries {
        self.entries_within(Path::new(""), paths)
    }

    /// Those of `paths` that are in `folder`, relative to it.
    pub fn entries_within(&self, folder: &Path, paths: impl IntoIterator<Item = PathBuf>) -> Entries {
        let entry = |path: PathBuf| {
            let within = path.strip_prefix(folder).ok().filter(|within| !within.as_os_str().is_empty())?;
            Some((within.to_owned(), self.content_at(&path)))
        };
        paths.into_iter().filter_map(entry).collect()
    }

    /// Every file and folder in `folder`, hidden or not. A folder comes before what is in it.
    pub fn paths_below(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        self.walk(folder, usize::MAX, &mut |path| {
            paths.push(path.to_owned());
            true
        });
        paths
    }

    /// `entries` are relative to `folder`.
    pub fn put_entries(&self, folder: &Path, entries: Entries) -> Result<(), FileError> {
        entries.into_iter().try_for_each(|(path, content)| match content {
            Content::File(bytes) => self.write_with_folders(&folder.join(path), &bytes),
            Content::Folder => self.create_folder(&folder.join(path)),
            Content::Nothing => self.remove(&folder.join(path)),
        })
    }

    /// With all that is in it.
    pub fn remove_all(&self, path: &Path) -> Result<(), FileError> {
        self.paths_below(path)
            .iter()
            .rev()
            .map(PathBuf::as_path)
            .chain([path])
            .try_for_each(|path| self.remove(path))
    }
}
