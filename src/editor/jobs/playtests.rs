//! Checking a project's play-test results, trying them again on a level, and fitting the simulated players to them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use egui::Context;

use super::job::Job;
use crate::analysis::{FirstTries, Population};
use crate::document::Document;
use crate::playtests::{
    CurrentLevels, Figures, Fit, LevelReport, PlaytestFolder, PlaytestReport, Unmatched, wins_again,
};
use crate::project::{Campaign, LevelSource, Project};
use crate::runtime::game::Game;
use crate::runtime::level::Level;
use crate::storage::PLAYTESTS;

/// What is known of a project's results.
#[derive(Default)]
pub struct ProjectReport {
    /// By each level's file.
    pub levels: HashMap<PathBuf, Arc<LevelReport>>,
    pub unmatched: BTreeMap<String, Unmatched>,
    pub testers: usize,
    /// The files and attempts that were left out or are missing, in words.
    pub problems: Vec<String>,
}

/// What a job was started for.
type State = (u64, usize);

enum Update {
    /// How many of how many attempts have been replayed.
    Checked([usize; 2]),
    Done(ProjectReport),
}

enum FitUpdate {
    ShareDone(f64),
    Done(Fit),
}

#[derive(Default)]
pub struct PlaytestAnalysis {
    pub report: ProjectReport,
    pub checked: Option<[usize; 2]>,
    playtests: Arc<Mutex<PlaytestFolder>>,
    /// With the state of the levels and the prefabs that it is for.
    job: Option<(State, Job<Update>)>,
    fitting: Option<Job<FitUpdate>>,
    pub share_fitted: f64,
}

impl PlaytestAnalysis {
    /// Call once a frame. `state` changes whenever the levels or the files do, and `edited` gives a level's unsaved
    /// form. Returns a fit that has just been found.
    pub fn follow(
        &mut self,
        context: &Context,
        project: &Project,
        campaign: &Campaign,
        state: u64,
        edited: impl Fn(&Path) -> Option<Level>,
    ) -> Option<Fit> {
        let (root, state) = (project.root()?, (state, Arc::as_ptr(&project.catalog).addr()));
        if self.job.as_ref().is_none_or(|(started_for, _)| *started_for != state) {
            self.job = Some((state, self.start(context, root.into(), project, campaign, edited)));
        }
        for update in self.job.iter_mut().flat_map(|(_, job)| job.take_updates()) {
            match update {
                Update::Checked(count) => self.checked = Some(count),
                Update::Done(report) => (self.report, self.checked) = (report, None),
            }
        }
        let update = self.fitting.as_mut()?.take_updates().pop();
        self.fitting.take_if(|job| job.has_failed || matches!(update, Some(FitUpdate::Done(_))));
        match update? {
            FitUpdate::ShareDone(share) => self.share_fitted = share,
            FitUpdate::Done(fit) => return Some(fit),
        }
        None
    }

    fn start(
        &self,
        context: &Context,
        root: PathBuf,
        project: &Project,
        campaign: &Campaign,
        edited: impl Fn(&Path) -> Option<Level>,
    ) -> Job<Update> {
        let levels = campaign.levels.iter();
        let levels: Vec<_> =
            levels.map(|level| (level.key(), level.source.clone(), edited(level.source.path()))).collect();
        let (playtests, project) = (self.playtests.clone(), project.clone());
        let (game, renames) = (campaign.id.clone(), campaign.renames.clone());
        Job::start(context, move |cancellation, report| {
            let mut playtests = playtests.lock().unwrap_or_else(PoisonError::into_inner);
            if cancellation.is_cancelled() {
                return;
            }
            playtests.read(project.storage(), &root, &game, &[]);
            let read = |(key, source, edited): (String, LevelSource, Option<Level>)| {
                (source.path().to_owned(), (key, edited.or_else(|| source.read().ok())))
            };
            let (paths, levels): (Vec<_>, Vec<_>) = levels.into_iter().map(read).unzip();
            let current = CurrentLevels { levels: &levels, renames: &renames, catalog: &project.catalog };
            let progress = |count| report(Update::Checked(count));
            let found = playtests.report(project.storage(), &root, &current, cancellation, progress);
            let Some(PlaytestReport { levels, unmatched, testers, left_out, missing }) = found else {
                return;
            };
            let mut problems: Vec<_> =
                playtests.problems.iter().map(|error| project.describe(error)).collect();
            for (file, cause) in left_out.iter().chain(&missing) {
                problems.push(format!("{}: {cause}", project.relative(file).display()));
            }
            let levels = paths.into_iter().zip(levels).collect();
            report(Update::Done(ProjectReport { levels, unmatched, testers, problems }));
        })
    }

    /// Whether there is anything for [`Self::follow`] to do.
    pub fn is_wanted(&self, project: &Project) -> bool {
        self.job.is_some()
            || project.root().is_some_and(|root| project.storage().is_folder(&root.join(PLAYTESTS)))
    }

    pub fn is_fitting(&self) -> bool {
        self.fitting.is_some()
    }

    pub fn fit(&mut self, context: &Context, levels: Vec<(Game, Figures)>, population: Population) {
        self.share_fitted = 0.0;
        self.fitting = Some(Job::start(context, move |cancellation, report| {
            let progress = |share| report(FitUpdate::ShareDone(share));
            report(FitUpdate::Done(Fit::of(&levels, population, cancellation, progress)))
        }));
    }

    pub fn cancel_fit(&mut self) {
        self.fitting = None;
    }
}

/// One level's part of the report, and what the designer is doing with it.
#[derive(Default)]
pub struct LevelPlaytests {
    pub report: Option<Arc<LevelReport>>,
    /// Whether the canvas shows the trails of those who won, and of the others.
    pub shows_trails: [bool; 2],
    /// The attempt that the pointer is on.
    pub hovered: Option<usize>,
    /// Whether each attempt so far wins on the level as it is now.
    pub wins_again: Option<Vec<bool>>,
    /// With the revision and the number of attempts that it is for.
    again: Option<(State, Job<Vec<bool>>)>,
}

impl LevelPlaytests {
    pub fn first_tries(&self) -> FirstTries {
        self.report.as_ref().map(|report| report.figures.first_tries()).unwrap_or_default()
    }

    /// Call once a frame.
    pub fn follow(&mut self, report: Option<&Arc<LevelReport>>, document: &Document) {
        let is_empty = |report: &LevelReport| {
            report.attempts.is_empty() && report.comments.is_empty() && report.figures == Figures::default()
        };
        self.report = report.filter(|report| !is_empty(report)).cloned();
        let state = self.state(document);
        if self.again.take_if(|(started_for, _)| *started_for != state).is_some() {
            self.wins_again = None;
        }
        self.wins_again =
            self.again.as_mut().and_then(|(_, job)| job.take_updates().pop()).or(self.wins_again.take());
    }

    fn state(&self, document: &Document) -> State {
        (document.revision(), self.report.as_ref().map_or(0, |report| report.attempts.len()))
    }

    /// `start` is the game of `document`.
    pub fn try_again(&mut self, context: &Context, document: &Document, start: Game) {
        let checked = self.report.iter().flat_map(|report| &report.attempts);
        let attempts: Vec<_> = checked.map(|checked| checked.attempt.clone()).collect();
        let job = Job::start(context, move |cancellation, report| {
            wins_again(&start, &attempts, cancellation, |wins| report(wins.to_vec()));
        });
        (self.again, self.wins_again) = (Some((self.state(document), job)), Some(Vec::new()));
    }
}
