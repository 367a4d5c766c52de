//! The tasks that work on a play-test's results.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::task::{Files, Report, Subject, Task, Version};
use crate::analysis::{Cancellation, Population};
use crate::playback::Renames;
use crate::playback::playtest::Attempt;
use crate::playtests::{
    CurrentLevels, Figures, Fit, LevelReport, PlaytestFolder, PlaytestReport, Unmatched, wins_again,
};
use crate::project::{GameId, LevelSource};
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;
use crate::storage::{self, PLAYTESTS, Storage};

/// What is known of a project's results.
#[derive(Default, Serialize, Deserialize)]
pub struct ProjectReport {
    /// By each level's file.
    pub levels: HashMap<PathBuf, Arc<LevelReport>>,
    pub unmatched: BTreeMap<String, Unmatched>,
    pub testers: usize,
    /// The files and attempts that were left out or are missing, in words.
    pub problems: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Replayed {
    /// How many of how many attempts.
    Checked([usize; 2]),
    Done(ProjectReport),
}

#[derive(Serialize, Deserialize)]
pub struct Replaying {
    #[serde(skip, default = "Storage::empty")]
    pub storage: Storage,
    pub root: PathBuf,
    /// Until they are read: each one's key, and its unsaved form if it is open.
    #[serde(skip)]
    pub sources: Vec<(String, LevelSource, Option<Level>)>,
    pub levels: Vec<(String, PathBuf, Option<Version>)>,
    #[serde(with = "storage::by_files")]
    pub catalog: Arc<Catalog>,
    pub game: GameId,
    pub renames: Renames,
    /// What the last such task on a thread has read.
    #[serde(skip)]
    pub folder: Arc<Mutex<PlaytestFolder>>,
}

impl Replaying {
    fn read(&mut self) {
        for (key, source, edited) in self.sources.drain(..) {
            self.levels.push((key, source.path().into(), edited.or_else(|| source.read().ok()).map(Version)));
        }
    }
}

impl Task for Replaying {
    type Update = Replayed;

    #[allow(clippy::await_holding_lock, reason = "a thread never yields, and a worker has a lock of its own")]
    async fn run(mut self, cancellation: &Cancellation, report: Report<'_, Replayed>) {
        self.read();
        let Self { ref storage, ref root, ref catalog, ref game, ref renames, ref folder, levels, .. } = self;
        let mut folder = folder.lock().unwrap_or_else(PoisonError::into_inner);
        if cancellation.is_cancelled() {
            return;
        }
        folder.read(storage, root, game, &[]);
        let split =
            |(key, path, level): (_, PathBuf, Option<Version>)| (path, (key, level.map(|level| level.0)));
        let (paths, levels): (Vec<_>, Vec<_>) = levels.into_iter().map(split).unzip();
        let current = CurrentLevels { levels: &levels, renames, catalog };
        let progress = |count| report(Replayed::Checked(count));
        let found = folder.report(storage, root, &current, cancellation, progress).await;
        let Some(PlaytestReport { levels, unmatched, testers, left_out, missing }) = found else { return };
        let name = |file: &PathBuf| file.strip_prefix(root).unwrap_or(file).display().to_string();
        let unused = folder.problems.iter().map(|error| error.problem.in_file(name(&error.path)));
        let others = left_out.iter().chain(&missing).map(|(file, cause)| format!("{}: {cause}", name(file)));
        let (levels, problems) = (paths.into_iter().zip(levels).collect(), unused.chain(others).collect());
        report(Replayed::Done(ProjectReport { levels, unmatched, testers, problems }));
    }

    fn pack(&mut self) -> Files {
        self.read();
        Some((self.storage.clone(), self.storage.paths_below(&self.root.join(PLAYTESTS))))
    }

    fn unpack(&mut self, storage: &Storage) {
        self.storage = storage.clone();
    }
}

#[derive(Serialize, Deserialize)]
pub enum Fitted {
    ShareDone(f64),
    Done(Fit),
}

#[derive(Serialize, Deserialize)]
pub struct Fitting {
    pub levels: Vec<(Subject, Figures)>,
    pub population: Population,
}

impl Task for Fitting {
    type Update = Fitted;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Fitted>) {
        let levels: Vec<_> =
            self.levels.into_iter().map(|(level, figures)| (level.start(), figures)).collect();
        let progress = |share| report(Fitted::ShareDone(share));
        report(Fitted::Done(Fit::of(&levels, self.population, cancellation, progress).await));
    }
}

#[derive(Serialize, Deserialize)]
pub struct TryingAgain {
    pub subject: Subject,
    pub attempts: Vec<Arc<Attempt>>,
}

impl Task for TryingAgain {
    /// Whether each so far wins.
    type Update = Vec<bool>;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Vec<bool>>) {
        wins_again(&self.subject.start(), &self.attempts, cancellation, |wins| report(wins.to_vec())).await;
    }
}
