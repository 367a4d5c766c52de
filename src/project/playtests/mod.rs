//! A project's `playtests/`: the files that testers sent, and what is known of their attempts.

mod cache;

use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};

use super::stamps::{Stamp, stamps_of};
use super::{Campaign, FileError, write_safely};
use crate::analysis::Cancellation;
use crate::analysis::people::{Pool, Runs, Survey};
use crate::playback::playtest::{EXTENSION, MAX_BYTES, Results};
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Code, excerpt};
use crate::storage::{Storage, Walk, has_extension};

pub const PLAYTESTS: &str = "playtests";

pub fn is_playtest(path: &Path) -> bool {
    has_extension(path, EXTENSION)
}

/// The results in `path`, with its bytes, if they are of the game whose id is `game`.
fn read_results(path: &Path, game: &str) -> Result<(Results, Vec<u8>), FileError> {
    let bytes = Storage::Disk.read(path, MAX_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            FileError::new(path, Code::Limit, "these results are past the limit of 32 MiB")
        }
        _ => FileError::io(path, "read", &error),
    })?;
    let results = Results::parse(&bytes).map_err(|problem| FileError { path: path.into(), problem })?;
    if results.game != game {
        let [title, theirs, own] = [&*results.title, &results.game, game].map(excerpt);
        let message = format!(
            "these results are of another game, {title}: its id is {theirs}, and this project's is {own}"
        );
        return Err(FileError::new(path, Code::UnreadableFile, message));
    }
    Ok((results, bytes.into_owned()))
}

/// Copies the results at `path` into the project. Returns how many attempts they have, unless it had that file.
pub fn keep_results(root: &Path, campaign: &Campaign, path: &Path) -> Result<Option<usize>, FileError> {
    let (results, bytes) = read_results(path, &campaign.id)?;
    // Nothing that a stranger chose becomes part of a path.
    let [tester, content] = [results.tester.id.as_bytes(), &bytes]
        .map(|bytes| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes));
    let kept = root.join(PLAYTESTS).join(format!("{:08x}-{content:016x}.{EXTENSION}", tester as u32));
    if kept.is_file() {
        return Ok(None);
    }
    let written = std::fs::create_dir_all(root.join(PLAYTESTS)).and_then(|()| write_safely(&kept, &bytes));
    written.map(|()| Some(results.attempts.len())).map_err(|error| FileError::io(&kept, "save", &error))
}

/// The results as they were last read, and the runs that have been replayed.
#[derive(Default)]
pub struct Playtests {
    /// The game's id, and what its files looked like.
    read_for: Option<(String, Vec<Stamp>)>,
    pool: Pool,
    /// Of the files that could not be used.
    pub errors: Vec<FileError>,
    runs: Option<Runs>,
}

impl Playtests {
    /// Reads the project's results and `others`, unless they are as they were.
    pub fn read(&mut self, root: &Path, game: &str, others: &[PathBuf]) {
        let mut walk = Storage::Disk.walk(&root.join(PLAYTESTS), usize::MAX, |path| !Walk::is_hidden(path));
        walk.files.retain(|path| is_playtest(path));
        walk.files.extend_from_slice(others);
        let stamps: Vec<_> = stamps_of(walk).collect();
        if self.read_for.as_ref().is_some_and(|(known, seen)| known == game && *seen == stamps) {
            return;
        }
        (self.pool, self.errors) = (Pool::default(), Vec::new());
        for (path, _) in &stamps {
            match read_results(path, game) {
                Ok((results, _)) => self.pool.add(results, path),
                Err(error) => self.errors.push(error),
            }
        }
        self.read_for = Some((game.into(), stamps));
    }

    /// As [`Survey::of`]. What is replayed is kept for the next start.
    pub fn survey(
        &mut self,
        root: &Path,
        levels: &[(String, Option<Level>)],
        catalog: &Catalog,
        cancellation: &Cancellation,
        progress: impl Fn([usize; 2]),
    ) -> Option<Survey> {
        let runs = self.runs.get_or_insert_with(|| cache::load(root));
        let known = runs.len();
        let survey = Survey::of(&self.pool, levels, catalog, runs, cancellation, progress);
        if runs.len() > known {
            cache::store(root, runs);
        }
        survey
    }
}
