//! Replacing a file whole or not at all, even across a crash or a full disk.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use crate::storage::cause_of;
use crate::storage::file_system::{Restore, Staged, WriteContent};

const MAX_LINKS: usize = 40;
/// In milliseconds, before each new try at a rename.
const RETRY_WAITS: [u64; 6] = [10, 20, 40, 80, 160, 320];
/// Windows's error for a file that another program has open.
const SHARING_VIOLATION: i32 = 32;

/// The file keeps its permissions, its owner and the links to it.
pub struct StagedFile {
    target: PathBuf,
    method: Method,
}

enum Method {
    Rename(TempPath),
    /// Renaming would break a hard link or change the owner, so the file itself is written. The temporary one has
    /// shown that there is room, and holds the whole text if that write is cut short.
    Copy(TempPath),
    /// A device or a pipe cannot be replaced, only written to.
    Stream(Vec<u8>),
}

impl StagedFile {
    pub fn new(path: &Path, write: &mut WriteContent<'_>) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(metadata) if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(metadata) if !metadata.is_file() => {
                let mut bytes = Vec::new();
                write(&mut bytes)?;
                return Ok(Self { target: path.into(), method: Method::Stream(bytes) });
            }
            Some(metadata) if metadata.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            _ => {}
        }
        let target = follow_links(path);
        // Opened by hand, so that a new file gets the usual permissions and errors name no temporary path.
        let mut temporary = beside(&target, |path| fs::File::create_new(path))?;
        let keeps_identity = existing.as_ref().is_none_or(|old| takes_identity(temporary.as_file(), old));
        if let Some(metadata) = existing {
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        write(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        let method = if keeps_identity { Method::Rename } else { Method::Copy };
        Ok(Self { target, method: method(temporary.into_temp_path()) })
    }
}

impl Staged for StagedFile {
    fn back_up(&self) -> Restore {
        let target = self.target.clone();
        match self.method {
            Method::Rename(_) if !target.exists() => Box::new(|| fs::remove_file(target)),
            Method::Rename(_) if let Ok(link) = beside(&target, |link| fs::hard_link(&target, link)) => {
                Box::new(move || put_in_place(link.into_temp_path(), &target))
            }
            // It is written in place, or its file system has no hard links.
            _ => Box::new(|| Err(io::Error::other("no copy of it could be kept"))),
        }
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        match self.method {
            Method::Stream(bytes) => fs::write(&self.target, bytes),
            Method::Copy(temporary) => match fs::File::options().write(true).open(&self.target) {
                Ok(file) => copy_into(file, temporary),
                Err(_) => put_in_place(temporary, &self.target),
            },
            Method::Rename(temporary) => put_in_place(temporary, &self.target),
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".topple-").suffix(".tmp").make_in(folder_of(target), make)
}

fn put_in_place(mut temporary: TempPath, target: &Path) -> io::Result<()> {
    rename_patiently(&temporary, target)?;
    temporary.disable_cleanup(true);
    // Makes the rename itself last. Not every system can, and the file is whole either way.
    if let Err(error) = fs::File::open(folder_of(target)).and_then(|folder| folder.sync_all()) {
        log::debug!("the folder of {} was not synced: {error}", target.display());
    }
    Ok(())
}

fn copy_into(mut file: fs::File, mut temporary: TempPath) -> io::Result<()> {
    let length = io::copy(&mut fs::File::open(&temporary)?, &mut file);
    length.and_then(|length| file.set_len(length)).and_then(|()| file.sync_all()).map_err(|error| {
        temporary.disable_cleanup(true);
        io::Error::other(format!("{}; the whole file is in {}", cause_of(&error), temporary.display()))
    })
}

/// On Windows a virus scanner or an indexer holds a file for a moment after it changes.
pub fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    with_retries(|| fs::rename(from, to))
}

fn with_retries(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_held = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for wait in RETRY_WAITS {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(wait)),
            result => return result,
        }
    }
    attempt()
}

/// Gives `new` the owner of `old`. Returns whether it can then take its place with nothing lost.
#[cfg(unix)]
fn takes_identity(new: &fs::File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt as _, fchown};
    let has_owner = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1 && (has_owner || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

/// The standard library tells neither the links nor the owner on Windows.
#[cfg(not(unix))]
fn takes_identity(_: &fs::File, _: &fs::Metadata) -> bool {
    true
}

fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt as _, symlink};

    use super::*;
    use crate::storage::Storage;

    #[test]
    fn permissions_and_links_survive_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real.txt"), folder.path().join("link.txt"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.txt", &link).unwrap();
        Storage::disk().write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_hard_link_survives() {
        let folder = tempfile::tempdir().unwrap();
        let (one, other) = (folder.path().join("one.txt"), folder.path().join("other.txt"));
        fs::write(&one, "old and longer").unwrap();
        fs::hard_link(&one, &other).unwrap();
        Storage::disk().write(&one, b"new").unwrap();
        assert_eq!(fs::read(&other).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_rename_is_tried_again_only_while_the_file_is_held() {
        use io::ErrorKind::{NotFound, PermissionDenied};
        for (kind, failures, expected) in
            [(PermissionDenied, 2, (true, 3)), (NotFound, 2, (false, 1)), (PermissionDenied, 99, (false, 7))]
        {
            let mut tries = 0;
            let result = with_retries(|| {
                tries += 1;
                if tries <= failures { Err(kind.into()) } else { Ok(()) }
            });
            assert_eq!((result.is_ok(), tries), expected);
        }
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(Storage::disk().write(file.path(), b"new").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
}
