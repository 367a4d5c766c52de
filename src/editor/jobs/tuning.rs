//! The job that tunes a level. An edit ends it.

use std::collections::BTreeSet;

use egui::Context;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::task::{Report, Subject, Task, takes_cached_verdicts};
use crate::analysis::{Cancellation, MAX_SUGGESTIONS, Population, Rating, Target, Tuned, Tuner};
use crate::document::Document;
use crate::runtime::level::StatementId;

/// Gives a task the level as it is, and its rating with as little work as it can.
#[derive(Serialize, Deserialize)]
pub(super) struct Rater {
    pub subject: Subject,
    pub population: Population,
    pub known: Option<Rating>,
}

impl Rater {
    pub async fn rating(&self, tries: usize, cancellation: &Cancellation) -> Rating {
        let is_whole = |known: &Rating| {
            known.players == self.population.players && (tries == 1 || known.won_by_attempt.is_some())
        };
        match self.known.clone().filter(is_whole) {
            Some(known) => known,
            None => self.subject.verdicts().rating_within(self.population, tries, cancellation).await,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Tuning {
    rater: Rater,
    selection: BTreeSet<StatementId>,
    target: Target,
}

impl Task for Tuning {
    type Update = Tuned;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Tuned>) {
        let Rater { subject: Subject { level, catalog, .. }, population, .. } = &self.rater;
        let (selection, target, population) = (&self.selection, self.target, *population);
        let rating = self.rater.rating(target.tries, cancellation).await;
        let tuner =
            Tuner { level, catalog, selection, target, wanted: MAX_SUGGESTIONS, population, cancellation };
        report(tuner.tune(rating, |so_far| report(so_far.clone())).await);
    }

    takes_cached_verdicts!(rater.subject);
}

pub struct TuningJob {
    pub target: Target,
    /// The tuner is to start as soon as the level is known to be playable.
    pub is_asked: bool,
    pub result: Option<Tuned>,
    /// The suggestion that the pointer is on.
    pub hovered: Option<usize>,
    /// With the revision that it is for.
    job: Option<(u64, Job<Tuned>)>,
}

impl Default for TuningJob {
    fn default() -> Self {
        Self { target: Target::difficulty(0.5), is_asked: false, result: None, hovered: None, job: None }
    }
}

impl TuningJob {
    /// Call once a frame. There is a `rater` once the level can be played.
    pub(super) fn follow(
        &mut self,
        context: &Context,
        document: &Document,
        rater: Option<&dyn Fn() -> Rater>,
    ) {
        if self.job.take_if(|(revision, _)| *revision != document.revision()).is_some() {
            self.result = None;
        }
        if let Some(rater) = rater.filter(|_| std::mem::take(&mut self.is_asked)) {
            let task =
                Tuning { rater: rater(), selection: document.selection().clone(), target: self.target };
            let job = Job::start(context, task);
            (self.job, self.result) = (Some((document.revision(), job)), None);
        }
        self.result = self.job.as_mut().and_then(|(_, job)| job.take_updates().pop()).or(self.result.take());
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    pub fn cancel(&self) {
        if let Some((_, job)) = &self.job {
            job.cancel();
        }
    }
}
