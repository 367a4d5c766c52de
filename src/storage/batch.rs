//! Writing several files so that all of them change, or none.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::file_system::{Restore, Staged};
use super::{FileError, Storage};

/// Each file is first staged whole. Dropping the batch takes those away again.
pub struct Batch {
    storage: Storage,
    prepared: Mutex<Prepared>,
}

#[derive(Default)]
struct Prepared {
    files: Vec<(PathBuf, Box<dyn Staged>)>,
    /// The outermost first.
    new_folders: Vec<PathBuf>,
}

impl Batch {
    pub fn new(storage: &Storage) -> Self {
        Self { storage: storage.clone(), prepared: Mutex::default() }
    }

    pub fn add(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.add_from(path, |file| file.write_all(bytes))
    }

    /// For a file too large to hold in memory.
    pub fn add_from(
        &self,
        path: &Path,
        mut write: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let staged =
            self.storage.stage(path, &mut write).map_err(|error| FileError::io(path, "write", &error))?;
        self.prepared().files.push((path.into(), staged));
        Ok(())
    }

    /// Also makes the folders that `path` lies in.
    pub fn add_with_folders(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        {
            let mut prepared = self.prepared();
            let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !self.storage.exists(folder);
            let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
            for folder in missing.into_iter().rev() {
                self.storage.create_folder(folder)?;
                prepared.new_folders.push(folder.into());
            }
        }
        self.add(path, bytes)
    }

    /// Puts the files in their places, in the order that they were added, and returns their paths.
    pub fn commit(self) -> Result<Vec<PathBuf>, FileError> {
        let files = std::mem::take(&mut self.prepared().files);
        let mut replaced: Vec<(PathBuf, Restore)> = Vec::new();
        for (path, staged) in files {
            let restore = staged.back_up();
            if let Err(error) = staged.commit() {
                for (path, restore) in replaced {
                    restore().unwrap_or_else(|error| FileError::io(&path, "restore", &error).log());
                }
                return Err(FileError::io(&path, "write", &error));
            }
            replaced.push((path, restore));
        }
        self.prepared().new_folders.clear();
        Ok(replaced.into_iter().map(|(path, _)| path).collect())
    }

    fn prepared(&self) -> MutexGuard<'_, Prepared> {
        self.prepared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let mut prepared = self.prepared();
        prepared.files.clear();
        for folder in prepared.new_folders.iter().rev() {
            // Another program may have put something in it, and then it stays.
            self.storage.remove(folder).unwrap_or_else(FileError::log);
        }
    }
}
