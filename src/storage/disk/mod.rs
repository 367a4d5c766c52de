//! The computer's own files.

mod safe_write;
#[cfg(all(feature = "editor", not(web)))]
mod watcher;

use std::fs::{self, File};
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use self::safe_write::{StagedFile, rename_patiently};
use super::file_system::{Staged, WriteContent};
use super::{FileSystem, Guard, Kind, Metadata, Unreadable, Walk, cause_of};

#[derive(Debug)]
pub struct Disk;

impl FileSystem for Disk {
    fn is_read_only(&self) -> bool {
        false
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = path.metadata()?;
        let kind = match found.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Stream,
        };
        Ok(Metadata { kind, length: found.len(), modified: found.modified().ok() })
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        same_file::is_same_file(a, b).unwrap_or(false)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        // Without the `\\?\` that Windows puts before such a path.
        dunce::canonicalize(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    }

    fn walk(&self, folder: &Path, max_depth: usize, is_wanted: &mut dyn FnMut(&Path) -> bool) -> Walk {
        let mut walk = Walk::default();
        let mut entries = walkdir::WalkDir::new(folder)
            .follow_links(true)
            .max_depth(max_depth)
            .sort_by_file_name()
            .into_iter();
        let is_missing =
            folder.symlink_metadata().is_err_and(|error| error.kind() != io::ErrorKind::PermissionDenied);
        while let Some(entry) = entries.next().filter(|_| !is_missing) {
            let (path, cause) = match entry {
                Ok(entry) if entry.depth() > 0 && !is_wanted(entry.path()) => {
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                    continue;
                }
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() => {
                    walk.files.push(entry.into_path());
                    continue;
                }
                Ok(entry) => (entry.into_path(), "it is neither a plain file nor a folder".to_owned()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let cause = match error.io_error() {
                        _ if error.depth() > 0 && !is_wanted(&path) => continue,
                        None => "it is a link to a folder that it lies in".to_owned(),
                        Some(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
                            "it is a link that leads nowhere".to_owned()
                        }
                        Some(error) => cause_of(error),
                    };
                    (path, cause)
                }
            };
            walk.unreadable.push(Unreadable { path, cause });
        }
        walk
    }

    fn read_start(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(max_bytes) as usize);
        file.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn stage(&self, path: &Path, write: &mut WriteContent<'_>) -> io::Result<Box<dyn Staged>> {
        Ok(Box::new(StagedFile::new(path, write)?))
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.symlink_metadata()?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        rename_patiently(from, to)
    }

    fn lock(&self, path: &Path) -> io::Result<Guard> {
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock()?;
        Ok(Box::new(file))
    }

    #[cfg(all(feature = "editor", not(web)))]
    fn watch(
        &self,
        trees: &[PathBuf],
        folders: &[PathBuf],
        on_change: super::file_system::OnChange,
    ) -> io::Result<Guard> {
        Ok(Box::new(watcher::watch(trees, folders, on_change).map_err(io::Error::other)?))
    }
}
