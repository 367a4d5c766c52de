//! The tasks that find a level's problems, a win and its difficulty.

use serde::{Deserialize, Serialize};

use super::task::{Files, Report, Subject, Task, takes_cached_verdicts};
use crate::analysis::{Cancellation, DEFAULT_BUDGET, Population, Rating, Review, Solution, shortcut_warning};
use crate::project::Project;
use crate::runtime::level::{Diagnostic, Move};

#[derive(Serialize, Deserialize)]
pub struct Reviewing {
    pub subject: Subject,
    /// Until it has checked the level, which takes its pictures.
    #[serde(skip)]
    pub project: Option<Project>,
    pub problems: Vec<Diagnostic>,
}

impl Reviewing {
    fn check(&mut self) {
        self.problems
            .extend(self.project.take().into_iter().flat_map(|project| project.check(&self.subject.level)));
    }
}

impl Task for Reviewing {
    type Update = Review;
    const IS_PARALLEL: bool = false;

    async fn run(mut self, cancellation: &Cancellation, report: Report<'_, Review>) {
        self.check();
        report(Review::of(&self.subject.level, &self.subject.catalog, self.problems, cancellation));
    }

    fn pack(&mut self) -> Files {
        self.check();
        None
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Solved {
    pub solution: Solution,
    /// Whether the search is over, and the tolerance measured.
    pub is_final: bool,
    pub shortcut: Option<Diagnostic>,
}

#[derive(Serialize, Deserialize)]
pub struct Solving {
    pub subject: Subject,
    /// Of the level before its last edit.
    pub last_win: Option<Vec<Move>>,
}

impl Task for Solving {
    type Update = Solved;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Solved>) {
        let (level, verdicts) = (&self.subject.level, self.subject.verdicts());
        // The solver takes one hint, so the last win stands in only for a stored solution that does not win.
        let (stored, wins) =
            (level.stored_moves(), |moves: &[Move]| verdicts.trials.wins(moves, cancellation));
        let hint = self.last_win.as_deref().filter(|last| stored.is_empty() || (!wins(stored) && wins(last)));
        let early = |solution: Solution| report(Solved { solution, is_final: false, shortcut: None });
        let solution = verdicts.solution(DEFAULT_BUDGET, hint.unwrap_or(stored), cancellation, early).await;
        report(Solved { shortcut: shortcut_warning(level, &solution), solution, is_final: true });
    }

    takes_cached_verdicts!(subject);
}

#[derive(Serialize, Deserialize)]
pub struct Rate {
    pub subject: Subject,
    pub population: Population,
}

impl Task for Rate {
    type Update = Rating;
    // On shared threads, each of the solver's many short rounds would wait for a batch of players.
    const HAS_OWN_THREADS: bool = true;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Rating>) {
        report(self.subject.verdicts().rating(self.population, cancellation, report).await);
    }

    takes_cached_verdicts!(subject);
}
