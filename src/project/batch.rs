//! Writing several files so that all of them change, or none.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::FileError;
use super::safe_write::{OldFile, Staged};

/// Each file is first written whole beside its place. Dropping the batch takes those away again.
#[derive(Default)]
pub struct Batch(Mutex<Prepared>);

#[derive(Default)]
struct Prepared {
    files: Vec<(PathBuf, Staged)>,
    /// The outermost first.
    new_folders: Vec<PathBuf>,
}

impl Batch {
    pub fn add(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.add_from(path, |file| file.write_all(bytes))
    }

    /// For a file too large to hold in memory.
    pub fn add_from(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let staged = Staged::new(path, write).map_err(|error| FileError::io(path, "write", &error))?;
        self.prepared().files.push((path.into(), staged));
        Ok(())
    }

    /// Also makes the folders that `path` lies in.
    pub fn add_with_folders(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        {
            let mut prepared = self.prepared();
            let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
            let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
            for folder in missing.into_iter().rev() {
                fs::create_dir_all(folder).map_err(|error| FileError::io(folder, "create", &error))?;
                prepared.new_folders.push(folder.into());
            }
        }
        self.add(path, bytes)
    }

    /// Puts the files in their places, in the order that they were added, and returns their paths.
    pub fn commit(self) -> Result<Vec<PathBuf>, FileError> {
        let files = std::mem::take(&mut self.prepared().files);
        let (mut paths, mut replaced) = (Vec::new(), Vec::new());
        for (path, staged) in files {
            let old = staged.keep_old();
            if let Err(error) = staged.commit() {
                for old in replaced {
                    OldFile::restore(old);
                }
                return Err(FileError::io(&path, "write", &error));
            }
            replaced.push(old);
            paths.push(path);
        }
        self.prepared().new_folders.clear();
        Ok(paths)
    }

    fn prepared(&self) -> MutexGuard<'_, Prepared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Prepared {
    fn drop(&mut self) {
        self.files.clear();
        for folder in self.new_folders.iter().rev() {
            // Another program may have put something in it, and then it stays.
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_the_last_file_takes_back_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, last] =
            ["old.txt", "deep/er/new.txt", "last.txt"].map(|name| folder.path().join(name));
        fs::write(&old, "old").unwrap();
        let batch = Batch::default();
        for path in [&old, &new, &last] {
            batch.add_with_folders(path, b"new").unwrap();
        }
        fs::create_dir(&last).unwrap();
        assert!(batch.commit().is_err());
        assert_eq!(fs::read(&old).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
