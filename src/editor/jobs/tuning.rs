//! The job that tunes a level. An edit ends it.

use egui::Context;

use super::job::Job;
use crate::analysis::{
    Cache, Cancellation, MAX_SUGGESTIONS, Population, Rating, Target, Tuned, Tuner, Verdicts,
};
use crate::document::Document;
use crate::runtime::game::Game;
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;

/// Gives a job the rating of the level as it is, with as little work as it can.
pub(super) struct Rater {
    pub population: Population,
    pub known: Option<Rating>,
    pub cache: Cache,
}

impl Rater {
    pub fn rating(
        self,
        level: &Level,
        catalog: &Catalog,
        tries: usize,
        cancellation: &Cancellation,
    ) -> Rating {
        let is_whole = |known: &Rating| {
            known.players == self.population.players && (tries == 1 || known.won_by_attempt.is_some())
        };
        self.known.filter(is_whole).unwrap_or_else(|| {
            let verdicts = Verdicts::new(level, &Game::despite_errors(level, catalog), &self.cache);
            verdicts.rating_within(self.population, tries, cancellation)
        })
    }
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
            let (level, catalog) = (document.level().clone(), document.catalog().clone());
            let (selection, target, rater) = (document.selection().clone(), self.target, rater());
            let job = Job::start(context, move |cancellation, report| {
                let (level, catalog, selection, population) =
                    (&level, &catalog, &selection, rater.population);
                let rating = rater.rating(level, catalog, target.tries, cancellation);
                let tuner = Tuner {
                    level,
                    catalog,
                    selection,
                    target,
                    wanted: MAX_SUGGESTIONS,
                    population,
                    cancellation,
                };
                report(tuner.tune(rating, |so_far| report(so_far.clone())));
            });
            (self.job, self.result) = (Some((document.revision(), job)), None);
        }
        self.result = self.job.as_mut().and_then(|(_, job)| job.take_updates().pop()).or(self.result.take());
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    pub fn cancel(&self) {
        if let Some((_, job)) = &self.job {
            job.cancellation.cancel();
        }
    }
}
