//! The verdicts on one open level, which follow its edits.

use std::collections::HashMap;
use std::time::Duration;

use egui::Context;

use super::job::Job;
use super::maps::{MapFocus, Mapped, Mapping};
use super::result::JobResult;
use super::sweep::Sweeping;
use super::task::{SharedVerdicts, Subject, Task};
use super::tuning::{Rater, TuningJob};
use super::variations::VariationsJob;
use super::verdicts::{Rate, Reviewing, Solved, Solving};
use crate::analysis::{Cache, LevelKey, MoveKind, Population, Rating, Review, shortcut_warning};
use crate::document::Document;
use crate::project::Project;
use crate::runtime::geometry::Point;
use crate::runtime::level::{Diagnostic, Move, Shot, StatementId};

/// A larger level is solved only when that is asked for.
const MAX_OBJECTS_SOLVED_UNASKED: usize = 200;
/// Lets a quick run of edits pass before the cores are put to work.
const PAUSE: Duration = Duration::from_millis(120);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Which analyses to run beside the check for problems.
#[derive(Clone, Copy)]
pub struct AnalysisOptions<'a> {
    pub solution: bool,
    pub map: bool,
    pub sweep: bool,
    pub population: Population,
    pub cache: &'a Cache,
}

#[derive(Default)]
pub struct LevelAnalysis {
    pub review: JobResult<Review>,
    pub solved: JobResult<Solved>,
    pub rated: JobResult<Rating>,
    pub mapped: JobResult<Mapped>,
    pub tuning: TuningJob,
    pub variations: VariationsJob,
    pub sweeping: Option<Sweeping>,
    /// The range to sweep, or else the first.
    pub swept: Option<StatementId>,
    /// The difficulty at each position in the history that has been rated.
    pub rated_steps: HashMap<u64, f64>,
    /// Whether the canvas marks what the players fail at.
    pub shows_reasons: bool,
    /// Of the level as it plays now.
    verdicts: SharedVerdicts,
    pub focus: MapFocus,
    /// The win that the maps are drawn around.
    mapped_win: Vec<Move>,
    is_solve_asked: bool,
    /// A prefab file has an error, so any rating would be of the wrong values.
    pub is_project_broken: bool,
    /// The last revision that was seen, and the last in which the play changed.
    seen: u64,
    play_changed_at: u64,
    play_key: Option<LevelKey>,
    /// The `@solution` at the last revision that was seen.
    stored_moves: Vec<Move>,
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
        wanted: AnalysisOptions<'_>,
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
        self.follow_experiments(context, document, wanted, is_dragging);
        if needs_review && (!is_dragging || is_small) {
            let subject = Subject::of(document, &Cache::default());
            let task = Reviewing { subject, project: Some(project.clone()), problems: Vec::new() };
            // Reading a large level cannot be stopped halfway, so it waits for the edits to end.
            let pause = if is_small { Duration::ZERO } else { PAUSE };
            self.review.job = Some((revision, Job::start_after(context, pause, task)));
        }
        if !is_dragging && self.can_be_played(document) {
            if std::mem::take(&mut self.is_solve_asked) || (needs_solution && wanted.solution && is_small) {
                self.play_key.get_or_insert_with(|| play_key(document));
                let (subject, population) = (self.subject(document, wanted.cache), wanted.population);
                let last = self.solved.value.as_ref().filter(|last| last.solution.solved);
                let last_win = last.map(|last| last.solution.moves.clone());
                self.rated.job =
                    Some((played, self.start(context, Rate { subject: subject.clone(), population })));
                self.solved.job = Some((played, self.start(context, Solving { subject, last_win })));
            }
            if wanted.map
                && !self.mapped.is_cancelled()
                && let Some(win) =
                    self.win_to_map(document).filter(|win| needs_map || *win != self.mapped_win)
            {
                self.play_key.get_or_insert_with(|| play_key(document));
                self.mapped_win = win.clone();
                let subject = self.subject(document, wanted.cache);
                self.mapped.job = Some((played, self.start(context, Mapping { subject, win })));
            }
        } else if self.review.current(document).is_some() && !is_dragging {
            (self.solved, self.rated, self.mapped, self.is_solve_asked) = Default::default();
            (self.tuning.is_asked, self.variations.asked) = (false, None);
        }
        if self.is_running() {
            context.request_repaint_after(PROGRESS_INTERVAL);
        }
    }

    /// The jobs that try other versions of the level.
    fn follow_experiments(
        &mut self,
        context: &Context,
        document: &Document,
        wanted: AnalysisOptions<'_>,
        is_dragging: bool,
    ) {
        let (can_start, known) = (!is_dragging && self.can_be_played(document), self.rated.current(document));
        let rater = || Rater {
            subject: Subject::of(document, wanted.cache),
            population: wanted.population,
            known: known.cloned(),
        };
        let rater = can_start.then_some(&rater as &dyn Fn() -> Rater);
        self.tuning.follow(context, document, rater);
        self.variations.follow(context, document, rater);
        let swept = self.swept.and_then(|id| document.live_range(id)).or(document.ranges().first());
        self.sweeping.take_if(|sweeping| {
            !sweeping.follow(document) || swept.is_none_or(|range| range.id != sweeping.range)
        });
        if let Some(range) = swept.filter(|_| wanted.sweep && can_start && self.sweeping.is_none()) {
            self.sweeping = Some(Sweeping::start(context, document, range, wanted.population));
        }
    }

    /// An edit that cannot affect play keeps every verdict. Without `compares`, it is taken to affect it.
    fn follow_edit(&mut self, document: &Document, compares: bool) {
        let key = compares.then(|| play_key(document));
        if key.is_none() || key != self.play_key {
            (self.play_key, self.play_changed_at, self.verdicts) =
                (key, document.revision(), SharedVerdicts::default());
        }
        // A win that was played by hand may be one that the search missed.
        let stored = document.level().stored_moves();
        let is_unsolved =
            self.solved.job.is_some() && !self.solved.value.as_ref().is_some_and(|last| last.solution.solved);
        self.is_solve_asked |= is_unsolved && !stored.is_empty() && stored != self.stored_moves;
        self.stored_moves = stored.to_vec();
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
        self.variations.cancel();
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
            || self.variations.is_running()
            || self.sweeping.as_ref().is_some_and(Sweeping::is_running)
    }

    /// Whether it is known to have a goal, moves and no errors.
    pub fn can_be_played(&self, document: &Document) -> bool {
        !self.is_project_broken
            && self.review.current(document).is_some_and(|review| !review.moves.is_empty())
    }

    /// `None` while the solver may yet find a better one. First shots alone need none.
    fn win_to_map(&self, document: &Document) -> Option<Vec<Move>> {
        match self.solved.current(document).filter(|solved| solved.is_final) {
            _ if self.review.current(document)?.moves == [MoveKind::Shot] => Some(Vec::new()),
            Some(solved) => Some(solved.solution.moves.clone()),
            None => (!self.solved.is_running()).then(|| document.level().stored_moves().to_vec()),
        }
    }

    pub fn ask_to_solve(&mut self) {
        self.is_solve_asked = true;
        self.review.job.take_if(|(_, job)| job.is_cancelled());
        self.mapped.job.take_if(|(_, job)| job.is_cancelled());
    }

    fn subject(&self, document: &Document, cache: &Cache) -> Subject {
        Subject { shared: self.verdicts.clone(), ..Subject::of(document, cache) }
    }

    /// Once the edits have paused.
    fn start<K: Task>(&self, context: &Context, task: K) -> Job<K::Update> {
        Job::start_after(context, if self.verdicts.get().is_some() { Duration::ZERO } else { PAUSE }, task)
    }

    /// Where the bird goes, for a shot on the map. Nowhere while that is out of date.
    pub fn path_of(&self, document: &Document, shot: Shot) -> Vec<Point> {
        let Some(mapped) = self.mapped.current(document) else { return Vec::new() };
        // Workers keep their trials to themselves.
        if self.verdicts.get().is_none() {
            self.subject(document, &Cache::default()).verdicts();
        }
        self.verdicts.get().map(|verdicts| mapped.path_of(shot, &verdicts.trials)).unwrap_or_default()
    }

    /// The problems last found, which may be of an earlier revision.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_in_step = self.solved.holds_at.is_some() && self.solved.holds_at == self.review.holds_at;
        let shortcut = self.solved.value.as_ref().and_then(|solved| solved.shortcut.as_ref());
        self.review.value.iter().flat_map(|review| &review.diagnostics).chain(shortcut.filter(|_| is_in_step))
    }
}

fn play_key(document: &Document) -> LevelKey {
    LevelKey::of(document.level(), document.catalog())
}
