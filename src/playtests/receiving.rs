//! Results as they arrive: by themselves under any name, in a zip, or as pasted text.

use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::io::{self, Cursor, Read as _};
use std::path::{Path, PathBuf};

use crate::playback::playtest::{EXTENSION, MAX_BYTES, Results, has_results_name, results_within};
use crate::project::{GameId, holds_results};
use crate::runtime::syntax::{Code, decode_unicode, excerpt};
use crate::storage::{FileError, MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, PLAYTESTS, Storage, Walk, has_extension};

/// One tester's results, of the right game.
pub struct Received {
    /// For one in a zip, the zip's path and then its own.
    pub path: PathBuf,
    pub results: Results,
    pub bytes: Vec<u8>,
}

/// A folder stands for the files in it. An empty one stands for itself, so that it is reported.
pub fn files_meant_by(storage: &Storage, path: &Path) -> Vec<PathBuf> {
    let inside = storage.walk_visible(path).files;
    if inside.is_empty() { vec![path.into()] } else { inside }
}

/// Gives `take` each of the results in the file at `path`, or why it has none. A file that is something else is a
/// warning.
pub fn receive(
    storage: &Storage,
    path: &Path,
    game: &GameId,
    mut take: impl FnMut(Result<Received, FileError>),
) {
    if !has_extension(path, "zip") {
        let bytes = storage.read(path, MAX_BYTES);
        take(received(path.into(), bytes, game));
    } else if let Err(error) = receive_zip(storage, path, game, &mut take) {
        take(Err(error));
    }
}

fn receive_zip(
    storage: &Storage,
    path: &Path,
    game: &GameId,
    take: &mut impl FnMut(Result<Received, FileError>),
) -> Result<(), FileError> {
    let too_large =
        || FileError::new(path, Code::Limit, "this zip is past the limit of 256 MiB or 10,000 files");
    let bytes = storage.read(path, MAX_ZIP_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => too_large(),
        _ => FileError::io(path, "read", &error),
    })?;
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| {
        FileError::new(
            path,
            Code::UnreadableFile,
            format!("this zip cannot be opened ({error}); ask for it again"),
        )
    })?;
    if zip.len() > MAX_ZIP_ENTRIES {
        return Err(too_large());
    }
    let names: Vec<_> = (0..zip.len()).map(|index| name_of_entry(&zip, index)).collect();
    let (mut unpacked, mut is_empty) = (0, true);
    for (index, name) in names.into_iter().enumerate() {
        // macOS adds a hidden file for each one that it packs.
        if name.ends_with('/') || Walk::is_hidden(Path::new(&name)) {
            continue;
        }
        let mut bytes = Vec::new();
        let entry = zip.by_index(index).map_err(io::Error::other);
        let read = entry.and_then(|entry| entry.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        (unpacked, is_empty) = (unpacked + bytes.len() as u64, false);
        if unpacked > MAX_ZIP_BYTES {
            return Err(too_large());
        }
        take(received(path.join(name.trim_start_matches('/')), read.map(|_| bytes), game));
    }
    if is_empty { Err(FileError::new(path, Code::Skipped, "skipped, as this zip is empty")) } else { Ok(()) }
}

fn name_of_entry(zip: &zip::ZipArchive<impl io::Read + io::Seek>, index: usize) -> String {
    zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/")
}

fn received(path: PathBuf, bytes: io::Result<Vec<u8>>, game: &GameId) -> Result<Received, FileError> {
    let other =
        || FileError::new(&path, Code::Skipped, "skipped, as these are not the results of a play-test");
    match bytes {
        Ok(bytes) if has_results_name(&path) || holds_results(&bytes) => Received::of(path, bytes, game),
        Ok(_) => Err(other()),
        Err(error) if error.kind() != io::ErrorKind::FileTooLarge => {
            Err(FileError::io(&path, "read", &error))
        }
        Err(_) if has_results_name(&path) => {
            Err(FileError::new(&path, Code::Limit, "these results are past the limit of 32 MiB"))
        }
        Err(_) => Err(other()),
    }
}

impl Received {
    /// `path` is what an error calls them.
    pub fn of(path: PathBuf, bytes: Vec<u8>, game: &GameId) -> Result<Self, FileError> {
        let text = decode_unicode(&bytes).filter(|_| bytes.len() as u64 <= MAX_BYTES);
        let meant = text.as_deref().and_then(results_within).map_or(&*bytes, str::as_bytes);
        let results = Results::parse(meant).map_err(|problem| FileError { path: path.clone(), problem })?;
        if !game.owns(&results.game) {
            let [title, theirs, own] =
                [&results.title, &results.game, &game.current].map(|text| excerpt(text));
            let message = format!(
                "these results are of another game, {title}: its id is {theirs}, and this project's is {own}. If it is this game, add that id to `former_ids` in project.ron"
            );
            return Err(FileError::new(&path, Code::UnreadableFile, message));
        }
        Ok(Self { path, results, bytes })
    }

    /// Copies them into the project at `root`. Returns whether they are new to it.
    pub fn keep(&self, storage: &Storage, root: &Path) -> Result<bool, FileError> {
        // Nothing that a stranger chose becomes part of a path.
        let [tester, content] = [self.results.tester.id.as_bytes(), &self.bytes]
            .map(|bytes| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes));
        let kept = root.join(PLAYTESTS).join(format!("{:08x}-{content:016x}.{EXTENSION}", tester as u32));
        if storage.is_file(&kept) {
            return Ok(false);
        }
        storage.write_with_folders(&kept, &self.bytes).map(|()| true)
    }
}
