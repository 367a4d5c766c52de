//! The verdicts on all of a project's levels, and what a change of prefabs does to them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use super::checking::{Change, Checking, Prefabs, Verdict};
use super::job::Job;
use super::task::Task;
use crate::analysis::{Cache, Population};
use crate::project::LevelSource;
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;

#[derive(Clone, Copy)]
pub struct LevelsState {
    /// Changes whenever a level or one of the project's files does.
    pub files: u64,
    /// Changes only when a level is edited.
    pub edits: u64,
}

/// How long good news stays on screen.
const GOOD_NEWS_SECONDS: f64 = 8.0;

#[derive(Default)]
pub struct ProjectAnalysis {
    pub verdicts: HashMap<PathBuf, Verdict>,
    /// What the last change to a prefab or material did.
    changes: Vec<Change>,
    /// The `edits` when those had all been found, and the time.
    reported: Option<(u64, f64)>,
    /// The current catalog, and the previous one until the levels have been checked against both.
    catalog: Option<Arc<Catalog>>,
    earlier_catalog: Option<Arc<Catalog>>,
    job: Option<(u64, Job<<Checking as Task>::Update>)>,
    /// Whether that job checks every level, and not only those that a change of prefabs affects.
    is_whole: bool,
    /// Whom the ratings are of.
    population: Option<Population>,
}

impl ProjectAnalysis {
    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    /// What the last change to a prefab or material did, and whether all of that is good.
    pub fn changes(&self) -> Option<(String, bool)> {
        let words: Vec<_> = self.changes.iter().map(|change| &*change.words).collect();
        (!words.is_empty()).then(|| (words.join("; "), self.changes.iter().all(|change| change.is_good)))
    }

    pub fn cancel(&self) {
        if let Some((_, job)) = &self.job {
            job.cancel();
        }
    }

    /// Call once a frame. `levels` gives each with its unsaved form, if it has one. Returns whether the check after a
    /// change of prefabs has just finished.
    pub fn follow(
        &mut self,
        context: &Context,
        catalog: &Arc<Catalog>,
        (population, cache): (Population, &Cache),
        LevelsState { files: state, edits }: LevelsState,
        is_shown: bool,
        levels: impl FnOnce() -> Vec<(LevelSource, Option<Level>)>,
    ) -> bool {
        if self.population.replace(population).is_some_and(|earlier| earlier != population) {
            *self = Self { population: self.population, ..Self::default() };
        }
        let earlier = self.catalog.replace(catalog.clone());
        if let Some(earlier) = earlier.filter(|known| !Arc::ptr_eq(known, catalog) && !known.is_like(catalog))
        {
            self.earlier_catalog.get_or_insert(earlier);
            self.job = None;
        }
        self.job.take_if(|(started_for, _)| is_shown && (*started_for != state || !self.is_whole));
        if self.job.is_none() && (is_shown || self.earlier_catalog.is_some()) {
            if self.earlier_catalog.is_some() {
                (self.changes, self.reported) = (Vec::new(), None);
            }
            let task = Checking {
                sources: levels(),
                levels: Vec::new(),
                prefabs: Prefabs(catalog.clone()),
                earlier: self.earlier_catalog.clone().map(Prefabs),
                is_whole: is_shown,
                population,
                cache: cache.clone(),
            };
            self.job = Some((state, Job::start(context, task)));
            self.is_whole = is_shown;
        }
        for (path, verdict, change) in self.job.iter_mut().flat_map(|(_, job)| job.take_updates()) {
            if let Some(change) = change {
                let name = path.file_stem().unwrap_or_default().display();
                self.changes.push(Change { words: format!("{name} {}", change.words), ..change });
            }
            self.verdicts.insert(path, verdict);
        }
        if self.is_running() {
            context.request_repaint_after_secs(0.5);
        }
        let is_done = !self.is_running() && self.earlier_catalog.take().is_some();
        if is_done {
            self.reported = Some((edits, context.time()));
        }
        self.forget_old_changes(context, edits);
        is_done
    }

    /// The next edit may make them untrue, and good news needs no answer.
    fn forget_old_changes(&mut self, context: &Context, edits: u64) {
        let (Some((reported_for, since)), Some((_, is_good))) = (self.reported, self.changes()) else {
            return;
        };
        if reported_for != edits || (is_good && context.time() > since + GOOD_NEWS_SECONDS) {
            self.changes.clear();
        } else if is_good {
            context.request_repaint_after_secs(1.0);
        }
    }
}
