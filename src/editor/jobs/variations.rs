//! The job that makes variations of a level. They are levels of their own, so they outlast an edit.

use std::sync::Arc;

use egui::Context;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::task::{Report, Subject, Task, takes_cached_verdicts};
use super::tuning::Rater;
use crate::analysis::{Cancellation, Variant, Variations, Varier};
use crate::document::Document;
use crate::runtime::prefab::Catalog;

#[derive(Serialize, Deserialize)]
pub struct Varying {
    rater: Rater,
    title: String,
    count: usize,
    span: [f64; 2],
    seed: u64,
}

impl Task for Varying {
    type Update = Variations;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Variations>) {
        let Self { ref rater, ref title, count, span, seed } = self;
        let (Subject { level, catalog, .. }, population) = (&rater.subject, rater.population);
        let rating = rater.rating(1, cancellation).await;
        let varier = Varier { level, title, catalog, count, span, seed, population, cancellation };
        report(varier.vary(&rating, |so_far| report(so_far.clone())).await);
    }

    takes_cached_verdicts!(rater.subject);
}

pub struct VariationsJob {
    /// The sheet fills the window, in place of the level.
    pub is_shown: bool,
    pub count: usize,
    pub span: [f64; 2],
    /// The search is to start as soon as the level is known to be playable. It has the title for a level with none.
    pub asked: Option<String>,
    pub result: Option<Variations>,
    /// Those that the designer does not want.
    dropped: Vec<Arc<Variant>>,
    /// How often the same has been asked for before.
    seed: u64,
    job: Option<(Question, Job<Variations>)>,
}

struct Question {
    revision: u64,
    catalog: Arc<Catalog>,
    count: usize,
    span: [f64; 2],
}

impl Default for VariationsJob {
    fn default() -> Self {
        let (is_shown, asked, result, dropped, seed, job) = Default::default();
        Self { is_shown, count: 10, span: [0.2, 0.8], asked, result, dropped, seed, job }
    }
}

impl VariationsJob {
    /// Call once a frame. There is a `rater` once the level can be played.
    pub(super) fn follow(
        &mut self,
        context: &Context,
        document: &Document,
        rater: Option<&dyn Fn() -> Rater>,
    ) {
        // With other prefabs, no figure would hold.
        let is_stale = |(question, _): &mut (Question, _)| {
            !Arc::ptr_eq(&question.catalog, document.catalog())
                && !std::mem::replace(&mut question.catalog, document.catalog().clone())
                    .is_like(document.catalog())
        };
        if self.job.take_if(is_stale).is_some() {
            self.result = None;
        }
        if let Some(rater) = rater.filter(|_| !document.ranges().is_empty())
            && let Some(title) = self.asked.take()
        {
            self.start(context, document, rater(), title);
        }
        self.result = self.job.as_mut().and_then(|(_, job)| job.take_updates().pop()).or(self.result.take());
    }

    fn start(&mut self, context: &Context, document: &Document, rater: Rater, title: String) {
        self.seed = if self.would_repeat(document) { self.seed + 1 } else { 0 };
        let (count, span, seed) = (self.count, self.span, self.seed);
        let question =
            Question { revision: document.revision(), catalog: document.catalog().clone(), count, span };
        let job = Job::start(context, Varying { rater, title, count, span, seed });
        (self.job, self.result, self.dropped) = (Some((question, job)), None, Vec::new());
    }

    /// Whether the last search was for this level, count and span.
    pub fn would_repeat(&self, document: &Document) -> bool {
        self.job.as_ref().is_some_and(|(last, _)| {
            (last.revision, last.count, last.span) == (document.revision(), self.count, self.span)
        })
    }

    pub fn is_kept(&self, variant: &Arc<Variant>) -> bool {
        !self.dropped.iter().any(|dropped| dropped.is(variant))
    }

    pub fn toggle(&mut self, variant: &Arc<Variant>) {
        if self.is_kept(variant) {
            self.dropped.push(variant.clone());
        } else {
            self.dropped.retain(|dropped| !dropped.is(variant));
        }
    }

    /// From the easiest.
    pub fn kept(&self) -> Vec<Arc<Variant>> {
        self.result
            .iter()
            .flat_map(Variations::found)
            .filter(|variant| self.is_kept(variant))
            .cloned()
            .collect()
    }

    /// Once they have been kept. The next search for the same gives others.
    pub fn put_away(&mut self) {
        self.cancel();
        if let Some((_, job)) = &mut self.job {
            job.take_updates();
        }
        (self.is_shown, self.result) = (false, None);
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
