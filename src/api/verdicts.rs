//! Whole verdicts on a level, as the editor gives them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pollster::FutureExt as _;

use super::ObjectId;
use crate::analysis::{
    self, Cancellation, DEFAULT_PLAYERS, FirstTries, MAX_PLAYERS, MAX_SUGGESTIONS, Population, Rating,
    Solver, Stability, Target, Trials, Tuner, can_be_analysed,
};
use crate::project::Project;
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::level::{Level, Move, Shot};

/// Asks questions about one level. Each blocks until it has its answer, uses all cores, and gives the same answer each time.
///
/// ```
/// use topple::{Analysis, AnalysisError, Level, Project};
///
/// let level = Level::parse(b"birds 1\npig 500 618 0 body=static health=40\nwood-box 900 300 0")?;
/// let analysis = Analysis::new(&Project::built_in(), &level)?.with_players(24);
/// assert_eq!(analysis.falls()?.len(), 1);
/// assert!(analysis.solution(100)?.is_none() && analysis.difficulty()?.low > 0.8);
///
/// let level = Level::parse(b"birds 1\npig 500 618 0 body=static health=40")?;
/// let analysis = Analysis::new(&Project::built_in(), &level)?.with_players(24);
/// let easier = analysis.suggestions(0.04)?.remove(0);
/// assert!(easier.difficulty.value < 0.2 && easier.solution.tolerance >= 0.5);
///
/// // Another thread can watch, and cancel.
/// let progress = analysis.progress();
/// assert!(progress.shots() > 0 && progress.share() == 1.0);
/// progress.cancel();
/// assert_eq!(analysis.difficulty(), Err(AnalysisError::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analysis {
    level: Level,
    start: Game,
    population: Population,
    progress: Progress,
}

/// Follows an [`Analysis`] from any thread.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<(Cancellation, AtomicU64)>);

impl Progress {
    /// Ends the question that is being answered, and every later one, with [`AnalysisError::Cancelled`].
    pub fn cancel(&self) {
        self.0.0.cancel();
    }

    /// How many tries have been simulated, for all questions so far.
    pub fn shots(&self) -> usize {
        self.0.0.trials()
    }

    /// How far the present question has got, from 0 to 1. A search for a solution cannot tell until it ends.
    pub fn share(&self) -> f64 {
        f64::from_bits(self.0.1.load(Relaxed))
    }

    fn set_share(&self, share: f64) {
        self.0.1.store(share.to_bits(), Relaxed);
    }
}

/// Why an [`Analysis`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// See [`Progress::cancel`].
    #[error("the analysis was cancelled")]
    Cancelled,
    /// It is of a game with no moves, or has no goal or no move.
    #[error("only a level with a goal and moves can be solved, rated or tuned")]
    NothingToShoot,
    /// A difficulty is from 0 to 1.
    #[error("a difficulty is a number from 0 to 1")]
    BadTarget,
}

/// An object that does not stay in its place when nobody shoots.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fall {
    /// Which one it is.
    pub object: ObjectId,
    /// The step in which it left its place.
    pub step: u32,
    /// Where it was last seen.
    pub position: [f64; 2],
    /// Whether it was destroyed.
    pub is_destroyed: bool,
}

/// A way to win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// For [`Game::play_moves`].
    pub moves: Vec<Move>,
    /// The same for [`Game::play`]. Empty unless every move is a shot.
    pub shots: Vec<Shot>,
    /// With the bonus.
    pub score: u64,
    /// In degrees: by how much any one shot or turned piece may be off, either way, and the whole still win.
    pub tolerance: f64,
    /// The same in pixels, if a piece is placed.
    pub tolerance_px: Option<f64>,
    /// The same in seconds, if a move is made while something moves.
    pub tolerance_s: Option<f64>,
}

/// The share of simulated players who lose at their first try.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 1.
    pub value: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The range that holds people's first-try failure in four levels out of five. `None` for a level with taps or cuts,
    /// of which there are no people's results.
    pub people: Option<[f64; 2]>,
    /// The share of the players who have won by each of their first ten tries. A [`Suggestion`] has none.
    pub won_by_attempt: Option<[f64; 10]>,
}

/// A small change that brings a level nearer to a difficulty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// As in "1 more bird; the left post in glass".
    pub description: String,
    /// With the change made. It stands.
    pub level: Level,
    /// Of the changed level.
    pub difficulty: Difficulty,
    /// For the changed level.
    pub solution: Solution,
}

fn solution_of(analysis::Solution { moves, score, tolerance, .. }: analysis::Solution) -> Solution {
    Solution {
        shots: moves.iter().map(Move::shot).collect::<Option<_>>().unwrap_or_default(),
        moves,
        score,
        tolerance: tolerance.degrees.unwrap_or(0.0),
        tolerance_px: tolerance.pixels,
        tolerance_s: tolerance.seconds,
    }
}

fn difficulty_of(rating: &Rating) -> Difficulty {
    let analysis::Estimate { value, low, high } = rating.difficulty;
    let people = rating.people(FirstTries::default()).map(|range| [range.low, range.high]);
    Difficulty { value, low, high, people, won_by_attempt: rating.won_by_attempt.map(|curve| curve.0) }
}

impl Analysis {
    /// Its players have the skill that `project` has been fitted to, if it has.
    ///
    /// # Errors
    /// If the level has errors, or the project has one that could give the level the wrong values.
    ///
    /// ```
    /// let project = topple::Project::in_memory([("prefabs/own.ron", "(prefabs: {")]);
    /// let errors = topple::Analysis::new(&project, &topple::Level::default()).err().ok_or("no errors")?;
    /// assert!(errors.problems()[0].message.contains("prefabs/own.ron"));
    /// # Ok::<(), &str>(())
    /// ```
    pub fn new(project: &Project, level: &Level) -> Result<Self, LevelErrors> {
        project.ensure_valid().map_err(|error| LevelErrors::of(super::project::with_file(error).0))?;
        Ok(Self {
            start: Game::new(level, project.catalog())?,
            level: level.clone(),
            population: Population::fitted(DEFAULT_PLAYERS, project.fitted_skill),
            progress: Progress::default(),
        })
    }

    /// With so many simulated players, from 1 to 1,000,000, in place of 400. Four times as many halve an interval.
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { population: Population { players: players.clamp(1, MAX_PLAYERS), ..self.population }, ..self }
    }

    /// Take it before asking, and give it to the thread that watches.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// What falls in ten seconds with no shot, those marked `moves` aside. A level that stands has none.
    pub fn falls(&self) -> Result<Vec<Fall>, AnalysisError> {
        let fallen =
            self.answer(|cancellation| Stability::of(&mut self.start.clone(), cancellation).fallen)?;
        let falls = fallen.into_iter().filter_map(|fall| {
            let object = ObjectId(self.start.world().entity(fall.entity).origin?.statement);
            Some(Fall {
                object,
                step: fall.step,
                position: fall.end.position.into(),
                is_destroyed: fall.is_destroyed,
            })
        });
        Ok(falls.collect())
    }

    /// The best win found in at most `budget` tries, where the editor takes 6,000. `None` does not prove
    /// that there is none.
    pub fn solution(&self, budget: usize) -> Result<Option<Solution>, AnalysisError> {
        let found = self.answer_of_moves(|cancellation| {
            Solver::new(&Trials::new(&self.start), budget, cancellation)
                .solve(self.level.stored_moves(), |_| {})
                .block_on()
        })?;
        Ok(found.solved.then(|| solution_of(found)))
    }

    /// docs/analysis.md says how true it is of people.
    pub fn difficulty(&self) -> Result<Difficulty, AnalysisError> {
        let report =
            |so_far: Rating| self.progress.set_share(so_far.players as f64 / self.population.players as f64);
        self.answer_of_moves(|cancellation| {
            difficulty_of(
                &Rating::with_retries(&Trials::new(&self.start), self.population, cancellation, report)
                    .block_on(),
            )
        })
    }

    /// Changes that come within 0.05 of the difficulty `target`, the least visible first; or else only the nearest.
    /// In a level with ranges, they change only those. There are none if the level is there already, or if nothing comes nearer.
    pub fn suggestions(&self, target: f64) -> Result<Vec<Suggestion>, AnalysisError> {
        if !(0.0..=1.0).contains(&target) {
            return Err(AnalysisError::BadTarget);
        }
        let tuned = self.answer_of_moves(|cancellation| {
            let tuner = Tuner {
                level: &self.level,
                catalog: self.start.catalog(),
                selection: &BTreeSet::new(),
                target: Target::difficulty(target),
                wanted: MAX_SUGGESTIONS,
                population: self.population,
                cancellation,
            };
            let rating = Rating::of(&Trials::new(&self.start), self.population, cancellation).block_on();
            tuner.tune(rating, |so_far| self.progress.set_share(so_far.progress)).block_on()
        })?;
        let suggestion = |found: analysis::Variant| Suggestion {
            difficulty: difficulty_of(&found.rating),
            description: found.words,
            level: found.level,
            solution: solution_of(found.solution),
        };
        Ok(tuned.suggestions.into_iter().map(suggestion).collect())
    }

    fn answer_of_moves<T>(&self, work: impl FnOnce(&Cancellation) -> T) -> Result<T, AnalysisError> {
        if !can_be_analysed(&self.start) {
            return Err(AnalysisError::NothingToShoot);
        }
        self.answer(work)
    }

    fn answer<T>(&self, work: impl FnOnce(&Cancellation) -> T) -> Result<T, AnalysisError> {
        let cancellation = &self.progress.0.0;
        self.progress.set_share(0.0);
        let answer = work(cancellation);
        self.progress.set_share(1.0);
        if cancellation.is_cancelled() { Err(AnalysisError::Cancelled) } else { Ok(answer) }
    }
}
