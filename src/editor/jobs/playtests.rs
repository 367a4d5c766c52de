//! Checking a project's play-test results, trying them again on a level, and fitting the simulated players to them.

use std::path::Path;
use std::sync::{Arc, Mutex};

use egui::Context;

use super::job::Job;
use super::replaying::{Fitted, Fitting, ProjectReport, Replayed, Replaying, TryingAgain};
use super::task::Subject;
use crate::analysis::{Cache, FirstTries, Population};
use crate::document::Document;
use crate::playtests::{Figures, Fit, LevelReport, PlaytestFolder};
use crate::project::{Campaign, Project};
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;
use crate::storage::PLAYTESTS;

/// What a job was started for.
type State = (u64, usize);

#[derive(Default)]
pub struct PlaytestAnalysis {
    pub report: ProjectReport,
    pub checked: Option<[usize; 2]>,
    playtests: Arc<Mutex<PlaytestFolder>>,
    /// With the state of the levels and the prefabs that it is for.
    job: Option<(State, Job<Replayed>)>,
    fitting: Option<Job<Fitted>>,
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
            let levels = campaign.levels.iter();
            let task = Replaying {
                storage: project.storage().clone(),
                root: root.into(),
                sources: levels
                    .map(|level| (level.key(), level.source.clone(), edited(level.source.path())))
                    .collect(),
                levels: Vec::new(),
                catalog: project.catalog.clone(),
                game: campaign.id.clone(),
                renames: campaign.renames.clone(),
                folder: self.playtests.clone(),
            };
            self.job = Some((state, Job::start(context, task)));
        }
        for update in self.job.iter_mut().flat_map(|(_, job)| job.take_updates()) {
            match update {
                Replayed::Checked(count) => self.checked = Some(count),
                Replayed::Done(report) => (self.report, self.checked) = (report, None),
            }
        }
        let update = self.fitting.as_mut()?.take_updates().pop();
        self.fitting.take_if(|job| job.has_failed || matches!(update, Some(Fitted::Done(_))));
        match update? {
            Fitted::ShareDone(share) => self.share_fitted = share,
            Fitted::Done(fit) => return Some(fit),
        }
        None
    }

    /// Whether there is anything for [`Self::follow`] to do.
    pub fn is_wanted(&self, project: &Project) -> bool {
        self.job.is_some()
            || project.root().is_some_and(|root| project.storage().is_folder(&root.join(PLAYTESTS)))
    }

    pub fn is_fitting(&self) -> bool {
        self.fitting.is_some()
    }

    pub fn fit(
        &mut self,
        context: &Context,
        levels: Vec<(Level, Figures)>,
        catalog: &Arc<Catalog>,
        population: Population,
    ) {
        let subject = |(level, figures)| (Subject::new(level, catalog, &Cache::default()), figures);
        self.share_fitted = 0.0;
        self.fitting = Some(Job::start(
            context,
            Fitting { levels: levels.into_iter().map(subject).collect(), population },
        ));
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

    pub fn try_again(&mut self, context: &Context, document: &Document) {
        let checked = self.report.iter().flat_map(|report| &report.attempts);
        let attempts: Vec<_> = checked.map(|checked| checked.attempt.clone()).collect();
        let job =
            Job::start(context, TryingAgain { subject: Subject::of(document, &Cache::default()), attempts });
        (self.again, self.wins_again) = (Some((self.state(document), job)), Some(Vec::new()));
    }
}
