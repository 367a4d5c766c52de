//! The verdicts on all of a project's levels, and what a change of prefabs does to them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;
use rayon::prelude::*;

use super::job::Job;
use crate::analysis::{
    Cache, Cancellation, DEFAULT_BUDGET, Estimate, FIRST_BATCH, LevelKey, Population, Rating, Verdicts,
    can_be_analysed,
};
use crate::project::LevelSource;
use crate::runtime::game::Game;
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;

/// For a rough verdict, the search is this short.
const ROUGH_BUDGET: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    HasErrors,
    Runs {
        stands: bool,
        /// Whether a win was found. `None` with no solver, and while only a short search has found none.
        is_solved: Option<bool>,
        /// Whether its `@solution` wins, if it has one.
        stored_wins: Option<bool>,
        /// `None` unless it has a goal and moves.
        rating: Option<Arc<Rating>>,
    },
}

/// What is the same for every level of one check.
#[derive(Clone)]
struct Check {
    population: Population,
    cache: Cache,
    is_rough: bool,
}

impl Check {
    fn verdict(&self, level: &Level, catalog: &Catalog, cancellation: &Cancellation) -> Verdict {
        let Ok(start) = Game::new(level, catalog) else { return Verdict::HasErrors };
        let (verdicts, stored) = (Verdicts::new(level, &start, &self.cache), level.stored_moves());
        let is_played = can_be_analysed(&start);
        let stored_wins = (is_played && !stored.is_empty()).then(|| verdicts.wins(stored, cancellation));
        let rating = is_played.then(|| match self.is_rough {
            true => verdicts.rough_rating(self.population, FIRST_BATCH, cancellation),
            false => verdicts.rating(self.population, cancellation, |_| {}),
        });
        let is_solved = rating.as_ref().and_then(|rating| {
            let budget = if self.is_rough { ROUGH_BUDGET } else { DEFAULT_BUDGET };
            let is_solved = stored_wins == Some(true)
                || rating.difficulty.value < 1.0
                || !rating.reasons.approaches.is_empty()
                || verdicts.is_solved(budget, stored, cancellation);
            (is_solved || !self.is_rough).then_some(is_solved)
        });
        Verdict::Runs {
            stands: verdicts.stands(cancellation),
            is_solved,
            stored_wins,
            rating: rating.map(Arc::new),
        }
    }
}

impl Verdict {
    pub fn rating(&self) -> Option<&Rating> {
        if let Self::Runs { rating, .. } = self { rating.as_deref() } else { None }
    }

    pub fn difficulty(&self) -> Option<Estimate> {
        self.rating().map(|rating| rating.difficulty)
    }

    /// The verdict's problem in words, if it has one.
    pub fn problem(&self) -> Option<&'static str> {
        match self {
            Self::HasErrors => Some("has errors"),
            Self::Runs { stands: false, .. } => Some("does not stand"),
            Self::Runs { is_solved: Some(false), .. } => Some("has no solution found"),
            Self::Runs { stored_wins: Some(false), .. } => Some("has a solution that no longer wins"),
            Self::Runs { .. } => None,
        }
    }

    fn change_from(&self, before: &Self) -> Option<Change> {
        let (
            &Self::Runs { stands: stood, is_solved: was_solved, stored_wins: stored_won, .. },
            &Self::Runs { stands, is_solved, stored_wins, .. },
        ) = (before, self)
        else {
            // A level that uses a new prefab would have errors without it, but never had them.
            return (*before != Self::HasErrors)
                .then(|| Change { words: "now has errors".into(), is_good: false });
        };
        let (words, is_good) = match (was_solved.zip(is_solved), before.difficulty().zip(self.difficulty())) {
            _ if stood && !stands => ("no longer stands".into(), false),
            (Some((true, false)), _) => ("now has no solution found".into(), false),
            _ if stored_won.zip(stored_wins) == Some((true, false)) => {
                ("now has a solution that no longer wins".into(), false)
            }
            _ if stands && !stood => ("now stands".into(), true),
            (Some((false, true)), _) => ("can now be won".into(), true),
            (_, Some((from, to))) if to.differs_from(from) => {
                let way = if to.value > from.value { "harder" } else { "easier" };
                (format!("got {way}, from {:.2} to {:.2}", from.value, to.value), false)
            }
            _ => return None,
        };
        Some(Change { words, is_good })
    }
}

/// What a change of prefabs has done to a level.
pub struct Change {
    words: String,
    is_good: bool,
}

#[derive(Clone, Copy)]
pub struct LevelsState {
    /// Changes whenever a level or one of the project's files does.
    pub files: u64,
    /// Changes only when a level is edited.
    pub edits: u64,
}

/// How long good news stays on screen.
const GOOD_NEWS_SECONDS: f64 = 8.0;

/// A level, its verdict, and how that differs from before the prefabs changed.
type Update = (LevelSource, Verdict, Option<Change>);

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
    job: Option<(u64, Job<Update>)>,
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
            job.cancellation.cancel();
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
            let check = Check { population, cache: cache.clone(), is_rough: false };
            self.job = Some((state, self.start(context, catalog.clone(), check, levels(), is_shown)));
            self.is_whole = is_shown;
        }
        for (source, verdict, change) in self.job.iter_mut().flat_map(|(_, job)| job.take_updates()) {
            self.verdicts.insert(source.path().to_owned(), verdict);
            if let Some(change) = change {
                self.changes.push(Change { words: format!("{} {}", source.name(), change.words), ..change });
            }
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

    /// With `is_whole`, every level gets a rough verdict before any gets a sharp one.
    fn start(
        &self,
        context: &Context,
        catalog: Arc<Catalog>,
        check: Check,
        levels: Vec<(LevelSource, Option<Level>)>,
        is_whole: bool,
    ) -> Job<Update> {
        let earlier = self.earlier_catalog.clone();
        Job::start(context, move |cancellation, report| {
            let read = |(source, open): (LevelSource, Option<Level>)| {
                let level = open.or_else(|| source.open().ok().map(|(_, level)| level));
                (source, level)
            };
            let rough = Check { is_rough: true, ..check.clone() };
            let mut levels =
                levels.into_iter().take_while(|_| !cancellation.is_cancelled()).map(read).collect::<Vec<_>>();
            for batch in levels
                .chunks(rayon::current_num_threads())
                .take_while(|_| is_whole && !cancellation.is_cancelled())
            {
                let verdict = |level: &Option<Level>| {
                    level
                        .as_ref()
                        .map_or(Verdict::HasErrors, |level| rough.verdict(level, &catalog, cancellation))
                };
                let verdicts: Vec<_> = batch.par_iter().map(|(_, level)| verdict(level)).collect();
                for ((source, _), verdict) in batch.iter().zip(verdicts) {
                    report((source.clone(), verdict, None));
                }
            }
            let affected_by = |level: &Level| {
                earlier
                    .as_ref()
                    .filter(|earlier| LevelKey::of(level, earlier) != LevelKey::of(level, &catalog))
            };
            levels.sort_by_cached_key(|(_, level)| level.as_ref().and_then(affected_by).is_none());
            for (source, level) in levels.into_iter().take_while(|_| !cancellation.is_cancelled()) {
                let Some(level) = level.filter(|level| is_whole || affected_by(level).is_some()) else {
                    continue;
                };
                let now = check.verdict(&level, &catalog, cancellation);
                let before = affected_by(&level).map(|earlier| check.verdict(&level, earlier, cancellation));
                let change = before.and_then(|before| now.change_from(&before));
                report((source, now, change));
            }
        })
    }
}
