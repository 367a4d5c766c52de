use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use crate::storage::cause_of;

const MAX_LINKS: usize = 40;

/// Replaces the file at `path` whole or not at all, even across a crash or a full disk.
/// It keeps its permissions, its owner and the links to it.
pub fn write_safely(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe cannot be replaced, only written to.
        Some(metadata) if !metadata.is_file() => return fs::write(path, bytes),
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let target = follow_links(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand, so that a new file gets the usual permissions and errors name no temporary path.
    let create = |path: &Path| fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(".topple-").suffix(".tmp").make_in(folder, create)?;
    let keeps_identity = existing.as_ref().is_none_or(|old| takes_identity(temporary.as_file(), old));
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    // Renaming would break a hard link or change the owner, so the file itself is written. The
    // temporary one has shown that there is room, and holds the whole text if that write is cut short.
    if !keeps_identity && let Ok(mut file) = fs::File::options().write(true).open(&target) {
        let written = file
            .write_all(bytes)
            .and_then(|()| file.set_len(bytes.len() as u64))
            .and_then(|()| file.sync_all());
        return written.map_err(|error| {
            temporary.disable_cleanup(true);
            io::Error::other(format!(
                "{}; the whole file is in {}",
                cause_of(&error),
                temporary.path().display()
            ))
        });
    }
    temporary.persist(&target)?;
    // Makes the rename itself last. Not every system can, and the file is whole either way.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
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

    #[test]
    fn permissions_and_links_survive_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real.txt"), folder.path().join("link.txt"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.txt", &link).unwrap();
        write_safely(&link, b"new").unwrap();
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
        write_safely(&one, b"new").unwrap();
        assert_eq!(fs::read(&other).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write_safely(file.path(), b"new").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
}
