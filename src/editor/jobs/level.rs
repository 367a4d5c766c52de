//! The verdicts on one open level, which follow its edits.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use egui::Context;

use super::job::Job;
use super::{Stored, Sweeping, TuningJob};
use crate::analysis::{
    Cancellation, DEFAULT_BUDGET, Population, Rating, Review, ShotMap, Solution, Solver, Turn, path_of,
    shortcut_warning,
};
use crate::document::Document;
use crate::playback::{Fingerprint, play_moves};
use crate::project::Project;
use crate::runtime::game::{Game, Outcome};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Diagnostic, Level, Shot, StatementId};
use crate::runtime::syntax::{Code, Effect};

/// A larger level is solved only when that is asked for.
const MAX_OBJECTS_SOLVED_UNASKED: usize = 200;
/// Lets a quick run of edits pass before the cores are put to work.
const PAUSE: Duration = Duration::from_millis(120);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Which analyses to run beside the check for problems.
#[derive(Clone, Copy)]
pub struct AnalysisOptions {
    pub solution: bool,
    pub map: bool,
    pub population: Population,
}

/// A job's latest result, which stays on screen while a newer job runs.
pub struct JobResult<T> {
    pub value: Option<T>,
    /// The revision that `value` was worked out for.
    revision: u64,
    /// The document's revision when `value` was last found to hold.
    holds_at: Option<u64>,
    job: Option<(u64, Job<T>)>,
}

impl<T> Default for JobResult<T> {
    fn default() -> Self {
        Self { value: None, revision: 0, holds_at: None, job: None }
    }
}

impl<T: Send + 'static> JobResult<T> {
    /// Stores new results, and cancels a job for any other revision. Returns whether no job is left.
    /// What is true of `revision` is true of `document`.
    fn follow(&mut self, revision: u64, document: &Document) -> bool {
        self.job.take_if(|(started_for, _)| *started_for != revision);
        if let Some(update) = self.job.as_mut().and_then(|(_, job)| job.take_updates().pop()) {
            (self.value, self.revision) = (Some(update), revision);
        }
        self.holds_at = (self.revision == revision).then(|| document.revision());
        self.job.is_none()
    }

    pub fn current(&self, document: &Document) -> Option<&T> {
        self.value.as_ref().filter(|_| self.holds_at == Some(document.revision()))
    }

    pub fn is_cancelled(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.cancellation.is_cancelled())
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    pub fn has_failed(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.has_failed)
    }

    pub fn shots_so_far(&self) -> usize {
        self.job.as_ref().map_or(0, |(_, job)| job.cancellation.shots())
    }

    fn cancel(&self) {
        if let Some((_, job)) = self.job.as_ref().filter(|(_, job)| job.is_running()) {
            job.cancellation.cancel();
        }
    }
}

#[derive(Clone)]
pub struct Solved {
    pub solution: Solution,
    /// Whether the search is over, and the tolerance measured.
    pub is_final: bool,
    pub shortcut: Option<Diagnostic>,
}

pub struct Mapped {
    pub map: ShotMap,
    first: Arc<Turn>,
    /// The shot whose path was last asked for, and that path.
    last_path: RefCell<Option<(Shot, Vec<Point>)>>,
    /// Empty until the map is complete.
    pub untouched: Vec<StatementId>,
}

impl Mapped {
    pub fn path_of(&self, shot: Shot) -> Vec<Point> {
        let mut last = self.last_path.borrow_mut();
        last.take_if(|(known, _)| *known != shot);
        last.get_or_insert_with(|| (shot, path_of(&self.first.ready, shot))).1.clone()
    }
}

/// The level's game and its first turn, made by whichever job needs them first.
#[derive(Clone, Default)]
struct SharedStart(Arc<OnceLock<(Game, Arc<Turn>)>>);

impl SharedStart {
    /// Starts `work` once the edits have paused.
    fn job<T: Send + 'static>(
        &self,
        context: &Context,
        document: &Document,
        work: impl FnOnce(&Game, Arc<Turn>, &Cancellation, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Job<T> {
        let (shared, level, catalog) = (self.0.clone(), document.level().clone(), document.catalog().clone());
        Job::start(context, move |cancellation, report| {
            if waits_uncancelled(cancellation) {
                let (start, first) = shared.get_or_init(|| {
                    let start = Game::despite_errors(&level, &catalog);
                    // Other jobs go on with it, so this one's cancellation must not cut it short.
                    let first = Arc::new(Turn::first(&start, &Cancellation::default()));
                    (start, first)
                });
                work(start, first.clone(), cancellation, report);
            }
        })
    }
}

/// What decides how a level plays, and which statement each of its bodies comes from.
type PlayKey = (Fingerprint, Vec<StatementId>);

#[derive(Default)]
pub struct LevelAnalysis {
    pub review: JobResult<Review>,
    pub solved: JobResult<Solved>,
    pub rated: JobResult<Rating>,
    pub mapped: JobResult<Mapped>,
    pub tuning: TuningJob,
    pub sweeping: Option<Sweeping>,
    /// The difficulty at each position in the history that has been rated.
    pub rated_steps: HashMap<u64, f64>,
    /// Whether the canvas marks the pigs that survive.
    pub shows_reasons: bool,
    start: SharedStart,
    /// The shot that the pointer is on in the heat map.
    pub hovered: Option<Shot>,
    is_solve_asked: bool,
    /// A prefab file has an error, so any rating would be of the wrong values.
    pub is_project_broken: bool,
    /// The last revision that was seen, and the last in which the play changed.
    seen: u64,
    play_changed_at: u64,
    play_key: Option<PlayKey>,
    /// The `@solution` at the last revision that was seen.
    stored_shots: Vec<Shot>,
    /// Whom the ratings are of.
    population: Option<Population>,
}

impl LevelAnalysis {
    /// Call once a frame.
    pub fn follow(
        &mut self,
        context: &Context,
        document: &Document,
        project: &Project,
        wanted: AnalysisOptions,
        is_dragging: bool,
    ) {
        if self.population.replace(wanted.population).is_some_and(|earlier| earlier != wanted.population) {
            *self = Self { population: self.population, ..Self::default() };
        }
        let revision = document.revision();
        // A large level is costly to copy, so during a drag it waits for the end.
        let is_small = document.placement().count() <= MAX_OBJECTS_SOLVED_UNASKED;
        if std::mem::replace(&mut self.seen, revision) != revision {
            self.follow_edit(document, is_small || (!is_dragging && self.play_key.is_some()));
        }
        self.is_project_broken = project.ensure_valid().is_err();
        let played = self.play_changed_at;
        let needs_review = self.review.follow(revision, document);
        let (needs_solution, needs_map) =
            (self.solved.follow(played, document), self.mapped.follow(played, document));
        self.rated.follow(played, document);
        if let Some(rating) = self.rated.current(document).filter(|_| document.gesture().is_none()) {
            self.rated_steps.insert(document.history().position(), rating.difficulty.value);
        }
        let can_tune = !is_dragging && self.can_be_shot_at(document);
        self.tuning.follow(context, document, wanted.population, self.rated.current(document), can_tune);
        self.sweeping.take_if(|sweeping| !sweeping.follow(document));
        if needs_review && (!is_dragging || is_small) {
            let (level, project) = (document.level().clone(), project.clone());
            let job = Job::start(context, move |cancellation, report| {
                // Reading a large level cannot be stopped halfway, so it waits for the edits to end.
                if is_small || waits_uncancelled(cancellation) {
                    report(Review::of(&level, &project.catalog, project.check(&level), cancellation));
                }
            });
            self.review.job = Some((revision, job));
        }
        if !is_dragging && self.can_be_shot_at(document) {
            if std::mem::take(&mut self.is_solve_asked) || (needs_solution && wanted.solution && is_small) {
                self.play_key.get_or_insert_with(|| play_key(document));
                let rate = self.start.job(context, document, move |_, first, cancellation, report| {
                    report(Rating::with_progress(&first, wanted.population, cancellation, report))
                });
                self.rated.job = Some((played, rate));
                self.solved.job = Some((played, self.solve(context, document)));
            }
            if needs_map && wanted.map {
                self.play_key.get_or_insert_with(|| play_key(document));
                self.mapped.job = Some((played, self.start.job(context, document, map)));
            }
        } else if self.review.current(document).is_some() && !is_dragging {
            (self.solved, self.rated, self.mapped, self.is_solve_asked, self.tuning.is_asked) =
                Default::default();
        }
        if self.is_running() {
            context.request_repaint_after(PROGRESS_INTERVAL);
        }
    }

    /// An edit that cannot affect play keeps every verdict. Without `compares`, it is taken to affect it.
    fn follow_edit(&mut self, document: &Document, compares: bool) {
        let key = compares.then(|| play_key(document));
        if key.is_none() || key != self.play_key {
            (self.play_key, self.play_changed_at, self.start) =
                (key, document.revision(), SharedStart::default());
        }
        // A win that was played by hand may be one that the search missed.
        let stored = stored_shots(document.level());
        let is_unsolved =
            self.solved.job.is_some() && !self.solved.value.as_ref().is_some_and(|last| last.solution.solved);
        self.is_solve_asked |= is_unsolved && !stored.is_empty() && stored != self.stored_shots;
        self.stored_shots = stored;
        // It depends on the stored solution, and names a line.
        if let Some(solved) = self.solved.value.as_mut().filter(|solved| solved.is_final) {
            solved.shortcut = shortcut_warning(document.level(), &solved.solution);
        }
    }

    /// Whether the last review still tells if the level stands.
    pub fn knows_stability(&self, document: &Document) -> bool {
        self.seen == document.revision() && self.review.revision >= self.play_changed_at
    }

    pub fn cancel(&self) {
        self.review.cancel();
        self.solved.cancel();
        self.rated.cancel();
        self.mapped.cancel();
        self.tuning.cancel();
        if let Some(sweeping) = &self.sweeping {
            sweeping.cancel();
        }
    }

    pub fn is_running(&self) -> bool {
        self.review.is_running()
            || self.solved.is_running()
            || self.rated.is_running()
            || self.mapped.is_running()
            || self.tuning.is_running()
            || self.sweeping.as_ref().is_some_and(Sweeping::is_running)
    }

    /// Whether it is known to be a plain slingshot level with pigs, birds and no errors.
    pub fn can_be_shot_at(&self, document: &Document) -> bool {
        let is_playable = self
            .review
            .current(document)
            .is_some_and(|review| review.stability.is_some() && review.is_plain_slingshot && review.pigs > 0);
        is_playable
            && !self.is_project_broken
            && document.settings().rules.birds(document.level()).is_some_and(|birds| !birds.0.is_empty())
    }

    /// For a level with no errors that only a person can play: how its stored solution fares.
    pub fn stored_verdict(&self, document: &Document) -> Option<Stored> {
        let review = self
            .review
            .value
            .as_ref()
            .filter(|review| review.stability.is_some() && !review.is_plain_slingshot)?;
        let is_stale = review.diagnostics.iter().any(|found| found.problem.code == Code::StaleSolution);
        document.settings().rules.takes_moves().then(|| Stored::of(document.level(), || !is_stale))
    }

    pub fn ask_to_solve(&mut self) {
        self.is_solve_asked = true;
        self.review.job.take_if(|(_, job)| job.cancellation.is_cancelled());
        self.mapped.job.take_if(|(_, job)| job.cancellation.is_cancelled());
    }

    fn solve(&self, context: &Context, document: &Document) -> Job<Solved> {
        let level = document.level().clone();
        let last = self.solved.value.as_ref().filter(|last| last.solution.solved);
        let last = last.map(|last| last.solution.shots.clone());
        self.start.job(context, document, move |start, first, cancellation, report| {
            let wins = |shots: &Vec<Shot>| {
                let mut game = start.clone();
                play_moves(&mut game, shots);
                game.outcome() == Outcome::Won
            };
            // The solver takes one hint, so the last win must still win to displace the stored solution.
            let hint = last.filter(wins).unwrap_or_else(|| stored_shots(&level));
            let early = |solution: Solution| report(Solved { solution, is_final: false, shortcut: None });
            let solution =
                Solver::new(start, DEFAULT_BUDGET, cancellation).sharing(first).solve(&hint, early);
            report(Solved { shortcut: shortcut_warning(&level, &solution), solution, is_final: true });
        })
    }

    /// The problems last found, which may be of an earlier revision.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_in_step = self.solved.holds_at.is_some() && self.solved.holds_at == self.review.holds_at;
        let shortcut = self.solved.value.as_ref().and_then(|solved| solved.shortcut.as_ref());
        self.review.value.iter().flat_map(|review| &review.diagnostics).chain(shortcut.filter(|_| is_in_step))
    }
}

pub(super) fn stored_shots(level: &Level) -> Vec<Shot> {
    level.solution().map(|(_, stored)| stored.shots().to_vec()).unwrap_or_default()
}

fn play_key(document: &Document) -> PlayKey {
    let fingerprint =
        Fingerprint::of(document.level(), document.catalog(), document.settings().rules, Effect::Verdicts);
    let bodies = document.placement().all().filter(|placed| !placed.spec.behaviours.decor);
    (fingerprint, bodies.map(|placed| placed.id).collect())
}

fn map(_: &Game, first: Arc<Turn>, cancellation: &Cancellation, report: &(dyn Fn(Mapped) + Sync)) {
    ShotMap::fill(&first, cancellation, |map| {
        let touched: BTreeSet<_> = map.results().flat_map(|trial| &trial.touched).collect();
        let bodies = first.ready.world().living();
        let spared = bodies.filter(|(_, body)| map.is_complete() && !touched.contains(&body.entity_id()));
        report(Mapped {
            map: map.clone(),
            untouched: spared.filter_map(|(entity, _)| Some(entity.origin?.statement)).collect(),
            first: first.clone(),
            last_path: RefCell::default(),
        });
    });
}

fn waits_uncancelled(cancellation: &Cancellation) -> bool {
    std::thread::sleep(PAUSE);
    !cancellation.is_cancelled()
}
