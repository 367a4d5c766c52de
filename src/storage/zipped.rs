//! A folder as a zip, and a zip as a folder.

use std::io::{self, Cursor, Read as _, Write as _};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Content, Entries, Storage, with_slashes};
use crate::runtime::syntax::excerpt;

/// Of a zip, and of all that is unpacked from it.
pub const MAX_ZIP_BYTES: u64 = 256 << 20;
pub const MAX_ZIP_ENTRIES: usize = 10_000;
const MAX_NAME_BYTES: usize = 1024;

/// Why a zip is refused. Each follows its name.
#[derive(Debug, thiserror::Error)]
pub enum ZipError {
    #[error("is damaged, or is no zip that Topple can read ({0})")]
    Damaged(String),
    #[error("is past the limit of 256 MiB or 10,000 files")]
    TooLarge,
    #[error("has a path that leads out of it, {}", excerpt(.0))]
    LeadsOut(String),
    #[error("has a link, {}, which could lead out of it", excerpt(.0))]
    Link(String),
    #[error("has two files at {}", excerpt(.0))]
    Repeated(String),
}

fn damaged(error: impl ToString) -> ZipError {
    ZipError::Damaged(error.to_string())
}

impl Storage {
    /// The zip holds `folder` itself, so that unpacking it makes one folder.
    pub fn zip(&self, folder: &Path) -> io::Result<Vec<u8>> {
        let (mut zip, above) = (ZipWriter::new(Cursor::new(Vec::new())), folder.parent().unwrap_or(folder));
        for path in std::iter::once(folder.to_owned()).chain(self.paths_below(folder)) {
            let name = with_slashes(path.strip_prefix(above).unwrap_or(&path));
            if self.is_folder(&path) {
                zip.add_directory(name, SimpleFileOptions::default())?;
            } else {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(&self.read(&path, u64::MAX)?)?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// All of it or nothing, but for the notes that macOS adds about each file.
pub fn unzip(bytes: &[u8]) -> Result<Entries, ZipError> {
    if bytes.len() as u64 > MAX_ZIP_BYTES {
        return Err(ZipError::TooLarge);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > MAX_ZIP_ENTRIES {
        return Err(ZipError::TooLarge);
    }
    // Every name and size is checked before anything is unpacked.
    let (mut wanted, mut size) = (std::collections::BTreeMap::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        // Many programs write UTF-8 and do not say so, and PowerShell writes backslashes.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(damaged)?.replace('\\', "/"),
        };
        let (path, is_folder) = (path_within(&name)?, name.ends_with('/'));
        size = size.saturating_add(entry.size());
        if size > MAX_ZIP_BYTES {
            return Err(ZipError::TooLarge);
        } else if entry.is_symlink() {
            return Err(ZipError::Link(name));
        } else if !path.starts_with("__MACOSX")
            && wanted
                .insert(path, (index, is_folder))
                .is_some_and(|(_, was_folder)| !(is_folder && was_folder))
        {
            return Err(ZipError::Repeated(name));
        }
    }
    let unpack = |(path, (index, is_folder)): (PathBuf, _)| {
        if is_folder {
            return Ok((path, Content::Folder));
        }
        let (entry, mut bytes) = (zip.by_index(index).map_err(damaged)?, Vec::new());
        let size = entry.size();
        match entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 == size {
            true => Ok((path, Content::File(bytes))),
            false => Err(damaged("a file has another size than it says")),
        }
    };
    wanted.into_iter().map(unpack).collect()
}

fn path_within(name: &str) -> Result<PathBuf, ZipError> {
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.len() > MAX_NAME_BYTES || name.contains('\0') {
        Err(damaged("a name is too long, or is no text"))
    } else if name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..") {
        Err(ZipError::LeadsOut(name.into()))
    } else {
        Ok(name.split('/').filter(|part| !matches!(*part, "" | ".")).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn refusal(zip: &[u8]) -> String {
        unzip(zip).unwrap_err().to_string()
    }

    #[test]
    fn a_folder_comes_back_byte_for_byte_with_what_is_hidden_or_empty() {
        let storage =
            Storage::in_memory([("/a/thé/.hidden", &b"\xff\xfe\r\n"[..]), ("/a/thé/levels/b.txt", b"")]);
        storage.create_folder(Path::new("/a/thé/assets")).unwrap();
        let copy = Storage::in_memory([("other", "")]);
        copy.put_entries(Path::new("/a"), unzip(&storage.zip(Path::new("/a/thé")).unwrap()).unwrap())
            .unwrap();
        let all = |storage: &Storage| storage.entries_at(storage.paths_below(Path::new("/a")));
        assert_eq!((all(&copy), all(&copy).len()), (all(&storage), 5));
    }

    #[test]
    fn what_windows_and_macos_add_makes_no_difference() {
        let zip = zip_of(&[("./game\\levels\\a.txt", b"pig"), ("__MACOSX/game/._levels", b"notes")]);
        assert_eq!(unzip(&zip).unwrap(), [("game/levels/a.txt".into(), Content::File(b"pig".into()))]);
    }

    #[test]
    fn a_zip_that_leads_out_or_is_damaged_or_too_large_is_refused() {
        for name in ["../a.txt", "game/../../a.txt", "/etc/a.txt", "C:\\a.txt", "game\\..\\..\\a.txt"] {
            assert!(refusal(&zip_of(&[("fine.txt", b""), (name, b"")])).contains("leads out"), "{name}");
        }
        assert!(refusal(&zip_of(&[("a/b", b"1"), ("a\\b", b"2")])).contains("two files"));
        let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
        linked.add_symlink("levels", "/etc", SimpleFileOptions::default()).unwrap();
        assert!(refusal(&linked.finish().unwrap().into_inner()).contains("has a link"));

        let whole = zip_of(&[("a.txt", &[7; 4000])]);
        assert!(refusal(&whole[..whole.len() - 30]).contains("damaged"));
        let index = whole.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        let with = |at: usize, number: u32| {
            let mut changed = whole.clone();
            changed[index + at..][..4].copy_from_slice(&number.to_le_bytes());
            refusal(&changed)
        };
        let (checksum, size) = (16, 24);
        assert!(with(checksum, 1).contains("damaged") && with(size, 10).contains("damaged"));
        assert!(with(size, 1 << 30).contains("limit of 256 MiB"));
    }
}
