//! A project's `playtests/`: the files that testers sent, and what is known of their attempts.

use std::path::{Path, PathBuf};

use super::{CurrentLevels, PlaytestReport, Pool, Received, Runs, cache, files_meant_by, receive};
use crate::analysis::Cancellation;
use crate::project::GameId;
use crate::runtime::syntax::{Code, Severity};
use crate::storage::{FileError, FileStamp, PLAYTESTS, Storage};

/// The results as they were last read, and the runs that have been replayed.
#[derive(Default)]
pub struct PlaytestFolder {
    /// The game's id, and what its files looked like.
    read_for: Option<(GameId, Vec<FileStamp>)>,
    pool: Pool,
    /// An error for each file of results that could not be used, and a warning for each other file.
    pub problems: Vec<FileError>,
    runs: Option<Runs>,
}

impl PlaytestFolder {
    /// Reads the project's results and `others`, unless they are as they were.
    pub fn read(&mut self, storage: &Storage, root: &Path, game: &GameId, others: &[PathBuf]) {
        let mut walk = storage.walk_visible(&root.join(PLAYTESTS));
        walk.files.extend(others.iter().flat_map(|other| files_meant_by(storage, other)));
        // Opening a pipe would wait for a writer.
        let unreadable = std::mem::take(&mut walk.unreadable);
        let stamps = walk.stamps(storage);
        if self.read_for.as_ref().is_some_and(|(known, seen)| known == game && *seen == stamps) {
            return;
        }
        self.pool = Pool::default();
        self.problems =
            unreadable.iter().map(|entry| FileError::unreadable(entry, Code::UnreadableFile)).collect();
        for (_, path) in &stamps {
            receive(storage, path, game, |received| match received {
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
    pub async fn report(
        &mut self,
        storage: &Storage,
        root: &Path,
        levels: &CurrentLevels<'_>,
        cancellation: &Cancellation,
        progress: impl Fn([usize; 2]),
    ) -> Option<PlaytestReport> {
        let runs = self.runs.get_or_insert_with(|| cache::load(storage, root));
        let known = runs.len();
        let report = PlaytestReport::of(&self.pool, levels, runs, cancellation, progress).await;
        if runs.len() > known {
            cache::store(storage, root, runs).unwrap_or_else(FileError::log);
        }
        report
    }
}
