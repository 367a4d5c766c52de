//! A project's `playtests/`: the files that testers sent, and what is known of their attempts.

mod cache;
mod files;

use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

pub use self::files::{Received, files_meant_by, is_playtest, receive};
use super::stamps::{Stamp, stamps_of};
use super::{FileError, GameId, write_safely};
use crate::analysis::Cancellation;
use crate::playback::playtest::EXTENSION;
use crate::playtests::{CurrentLevels, PlaytestReport, Pool, Runs};
use crate::runtime::syntax::{Code, Severity};
use crate::storage::{PLAYTESTS, Storage, Walk};

impl Received {
    /// Copies them into the project at `root`. Returns whether they are new to it.
    pub fn keep(&self, root: &Path) -> Result<bool, FileError> {
        // Nothing that a stranger chose becomes part of a path.
        let [tester, content] = [self.results.tester.id.as_bytes(), &self.bytes]
            .map(|bytes| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes));
        let kept = root.join(PLAYTESTS).join(format!("{:08x}-{content:016x}.{EXTENSION}", tester as u32));
        if kept.is_file() {
            return Ok(false);
        }
        let written =
            std::fs::create_dir_all(root.join(PLAYTESTS)).and_then(|()| write_safely(&kept, &self.bytes));
        written.map(|()| true).map_err(|error| FileError::io(&kept, "save", &error))
    }
}

/// The results as they were last read, and the runs that have been replayed.
#[derive(Default)]
pub struct Playtests {
    /// The game's id, and what its files looked like.
    read_for: Option<(GameId, Vec<Stamp>)>,
    pool: Pool,
    /// An error for each file of results that could not be used, and a warning for each other file.
    pub problems: Vec<FileError>,
    runs: Option<Runs>,
}

impl Playtests {
    /// Reads the project's results and `others`, unless they are as they were.
    pub fn read(&mut self, root: &Path, game: &GameId, others: &[PathBuf]) {
        let is_shown = |path: &Path| !Walk::is_hidden(path);
        let mut walk = Storage::Disk.walk(&root.join(PLAYTESTS), usize::MAX, is_shown);
        walk.files.extend(others.iter().flat_map(|other| files_meant_by(other)));
        // Opening a pipe would wait for a writer.
        let unreadable = std::mem::take(&mut walk.unreadable);
        let stamps: Vec<_> = stamps_of(walk).collect();
        if self.read_for.as_ref().is_some_and(|(known, seen)| known == game && *seen == stamps) {
            return;
        }
        self.pool = Pool::default();
        self.problems =
            unreadable.iter().map(|entry| FileError::unreadable(entry, Code::UnreadableFile)).collect();
        for (path, _) in &stamps {
            receive(path, game, |received| match received {
                Ok(Received { path, results, .. }) => self.pool.add(results, &path),
                Err(mut error) => {
                    // A file that was asked for by name cannot just be passed over.
                    if others.contains(&error.path) {
                        error.problem.severity = Severity::Error;
                    }
                    self.problems.push(error);
                }
            });
        }
        self.read_for = Some((game.clone(), stamps));
    }

    /// As [`PlaytestReport::of`]. What is replayed is kept for the next start.
    pub fn report(
        &mut self,
        root: &Path,
        levels: &CurrentLevels<'_>,
        cancellation: &Cancellation,
        progress: impl Fn([usize; 2]),
    ) -> Option<PlaytestReport> {
        let runs = self.runs.get_or_insert_with(|| cache::load(root));
        let known = runs.len();
        let report = PlaytestReport::of(&self.pool, levels, runs, cancellation, progress);
        if runs.len() > known {
            cache::store(root, runs);
        }
        report
    }
}
