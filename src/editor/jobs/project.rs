//! The verdicts on all of a project's levels, and what a change of prefabs does to them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use egui::Context;

use super::job::Job;
use super::level::stored_shots;
use crate::analysis::{Cancellation, DEFAULT_BUDGET, Estimate, Population, Rating, Solver, Stability, Turn};
use crate::playback::{Fingerprint, Script};
use crate::project::LevelSource;
use crate::runtime::game::{Game, LevelErrors, Outcome};
use crate::runtime::level::{Level, Move};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Effect;

/// How a level's `@solution` fares. It is all that is known of a level that the solver cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Missing,
    Wins,
    Fails,
}

impl Stored {
    pub(super) fn of(level: &Level, wins: impl FnOnce() -> bool) -> Self {
        level.solution().map_or(Self::Missing, |_| if wins() { Self::Wins } else { Self::Fails })
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Missing => "No stored solution",
            Self::Wins => "Solution wins",
            Self::Fails => "Solution no longer wins",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    HasErrors,
    /// `solved` is whether a win was found, and the difficulty; `None` with no solver.
    Runs {
        stands: bool,
        solved: Option<(bool, Estimate)>,
        /// Where it is played by moves, and there is no solver.
        stored: Option<Stored>,
    },
}

impl Verdict {
    fn of(level: &Level, catalog: &Catalog, population: Population, cancellation: &Cancellation) -> Self {
        let Ok(start) = Game::new(level, catalog) else { return Self::HasErrors };
        let solved = start.is_plain_slingshot().then(|| {
            let first = Arc::new(Turn::first(&start, cancellation));
            let solution = Solver::new(&start, DEFAULT_BUDGET, cancellation)
                .sharing(first.clone())
                .first_win_only()
                .solve(&stored_shots(level), |_| {});
            (solution.solved, Rating::of(&first, population, cancellation).difficulty)
        });
        let wins = || {
            let (mut game, moves) = (start.clone(), stored_moves(level));
            let unmade = Script::new(moves).run_while(&mut game, None, |_| !cancellation.is_cancelled());
            unmade.refused.is_none() && game.outcome() == Outcome::Won
        };
        let stored = (solved.is_none() && start.puzzle().is_some()).then(|| Stored::of(level, wins));
        Self::Runs { stands: Stability::of(&mut start.clone(), cancellation).is_stable(), solved, stored }
    }

    pub fn difficulty(self) -> Option<Estimate> {
        if let Self::Runs { solved: Some((_, difficulty)), .. } = self { Some(difficulty) } else { None }
    }

    /// The verdict's problem in words, if it has one.
    pub fn problem(self) -> Option<&'static str> {
        match self {
            Self::HasErrors => Some("has errors"),
            Self::Runs { stands: false, .. } => Some("does not stand"),
            Self::Runs { solved: Some((false, _)), .. } => Some("has no solution found"),
            Self::Runs { stored: Some(Stored::Fails), .. } => Some("has a solution that no longer wins"),
            Self::Runs { .. } => None,
        }
    }

    fn change_from(self, before: Self) -> Option<Change> {
        let (Self::Runs { stands: stood, solved: was, stored: had }, Self::Runs { stands, solved, stored }) =
            (before, self)
        else {
            // A level that uses a new prefab would have errors without it, but never had them.
            return (before != Self::HasErrors)
                .then(|| Change { words: "now has errors".into(), is_good: false });
        };
        let (words, is_good) = match was.zip(solved) {
            _ if stood && !stands => ("no longer stands".into(), false),
            _ if (had, stored) == (Some(Stored::Wins), Some(Stored::Fails)) => {
                ("now has a solution that no longer wins".into(), false)
            }
            Some(((true, _), (false, _))) => ("now has no solution found".into(), false),
            _ if stands && !stood => ("now stands".into(), true),
            Some(((false, _), (true, _))) => ("can now be won".into(), true),
            Some(((_, from), (_, to))) if to.differs_from(from) => {
                let way = if to.value > from.value { "harder" } else { "easier" };
                (format!("got {way}, from {:.2} to {:.2}", from.value, to.value), false)
            }
            _ => return None,
        };
        Some(Change { words, is_good })
    }
}

fn stored_moves(level: &Level) -> &[Move] {
    level.solution().map_or(&[], |(_, stored)| stored.moves())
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

/// A level's fingerprint, and the notation of its stored solution.
type VerdictKey = (Fingerprint, Vec<String>);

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
    /// So that a level that a change cannot affect is not checked again.
    known: Arc<Mutex<HashMap<VerdictKey, Verdict>>>,
    job: Option<(u64, Job<Update>)>,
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
        population: Population,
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
        self.job.take_if(|(started_for, _)| is_shown && *started_for != state);
        if self.job.is_none() && (is_shown || self.earlier_catalog.is_some()) {
            if self.earlier_catalog.is_some() {
                (self.changes, self.reported) = (Vec::new(), None);
            }
            self.job = Some((state, self.start(context, catalog.clone(), population, levels())));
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

    fn start(
        &self,
        context: &Context,
        catalog: Arc<Catalog>,
        population: Population,
        levels: Vec<(LevelSource, Option<Level>)>,
    ) -> Job<Update> {
        let (known, earlier) = (self.known.clone(), self.earlier_catalog.clone());
        Job::start(context, move |cancellation, report| {
            let known = || known.lock().unwrap_or_else(PoisonError::into_inner);
            let verdict = |level: &Level, catalog: &Catalog| {
                if LevelErrors::check(level, catalog).is_err() {
                    return Verdict::HasErrors;
                }
                let fingerprint = Fingerprint::of(level, catalog, level.settings().rules, Effect::Verdicts);
                let key = (fingerprint, stored_moves(level).iter().map(ToString::to_string).collect());
                let cached = known().get(&key).copied();
                let verdict = cached.unwrap_or_else(|| Verdict::of(level, catalog, population, cancellation));
                if !cancellation.is_cancelled() {
                    known().insert(key, verdict);
                }
                verdict
            };
            for (source, open) in levels.into_iter().take_while(|_| !cancellation.is_cancelled()) {
                let Some(level) = open.or_else(|| source.open().ok().map(|(_, level)| level)) else {
                    report((source, Verdict::HasErrors, None));
                    continue;
                };
                let now = verdict(&level, &catalog);
                let change = earlier.as_ref().and_then(|earlier| now.change_from(verdict(&level, earlier)));
                report((source, now, change));
            }
        })
    }
}
