//! The jobs that try other versions of a level: tuning, and sweeps. An edit ends them.

use egui::Context;

use super::job::Job;
use crate::analysis::{Estimate, Population, Rating, Trials, Tuned, Tuner};
use crate::document::{Document, Variants};
use crate::runtime::game::Game;

pub struct TuningJob {
    pub target: f64,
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
        Self { target: 0.5, is_asked: false, result: None, hovered: None, job: None }
    }
}

impl TuningJob {
    /// Call once a frame.
    pub(super) fn follow(
        &mut self,
        context: &Context,
        document: &Document,
        population: Population,
        rating: Option<&Rating>,
        can_start: bool,
    ) {
        if self.job.take_if(|(revision, _)| *revision != document.revision()).is_some() {
            self.result = None;
        }
        if can_start && std::mem::take(&mut self.is_asked) {
            let (level, catalog) = (document.level().clone(), document.catalog().clone());
            let (selection, target) = (document.selection().clone(), self.target);
            let known = rating.filter(|rating| 2 * rating.players > population.players).cloned();
            let job = Job::start(context, move |cancellation, report| {
                let (level, catalog, selection) = (&level, &catalog, &selection);
                let tuner = Tuner { level, catalog, selection, target, population, cancellation };
                let progress = |so_far: &Tuned| report(so_far.clone());
                report(match known {
                    Some(rating) => tuner.tune_from(rating, progress),
                    None => tuner.tune(progress),
                });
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

pub struct Sweeping {
    pub variants: Variants,
    /// For each variant, once it has been rated.
    pub difficulties: Vec<Option<Estimate>>,
    revision: u64,
    job: Job<(usize, Estimate)>,
}

impl Sweeping {
    pub fn start(context: &Context, document: &Document, variants: Variants, population: Population) -> Self {
        let (levels, catalog) = (variants.levels.clone(), document.catalog().clone());
        let job = Job::start(context, move |cancellation, report| {
            // A rough curve comes first. The same players meet each variant, so luck does not bend it.
            for players in [population.players.div_ceil(16), population.players.div_ceil(2)] {
                for (index, (_, level)) in
                    levels.iter().enumerate().take_while(|_| !cancellation.is_cancelled())
                {
                    let Ok(start) = Game::new(level, &catalog) else { continue };
                    let rating =
                        Rating::of(&Trials::new(&start), Population { players, ..population }, cancellation);
                    report((index, rating.difficulty));
                }
            }
        });
        Self { difficulties: vec![None; variants.levels.len()], variants, revision: document.revision(), job }
    }

    /// Call once a frame. Returns whether it still is of the level.
    pub(super) fn follow(&mut self, document: &Document) -> bool {
        for (index, difficulty) in self.job.take_updates() {
            self.difficulties[index] = Some(difficulty);
        }
        self.revision == document.revision()
    }

    /// Gives the number the value of one variant. The sweep stays, since the others are unchanged by that.
    pub fn choose(&mut self, index: usize, document: &mut Document) {
        let (value, level) = &self.variants.levels[index];
        document.take_variant(&format!("Set {}", self.variants.label.to_lowercase()), level);
        (self.variants.current, self.revision) = (*value, document.revision());
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn cancel(&self) {
        self.job.cancellation.cancel();
    }
}
