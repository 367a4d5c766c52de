//! The level that is varied, and what each version of it must live up to.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::{
    Cancellation, DEFAULT_BUDGET, Names, Rating, Review, Solution, Solver, StarSuggestion, Trials,
    shortcut_warning,
};
use crate::runtime::level::{Level, Move, Placed, Placement, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Code;

/// A version whose win takes longer to find is passed over for another.
const BUDGET: usize = DEFAULT_BUDGET / 3;
/// In pixels.
const OVERLAP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It takes the level's place, and may have the problems that the level has.
    Suggestion,
    /// It is a new level, with no problem at all, and always with a solution and stars.
    Variation,
}

/// Why a version is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    Problem(&'static str),
    Falls,
    LeavesItsRange,
    RunsIntoAnother,
    LosesTheIdea,
    HasNoForgivingWin,
}

pub(super) struct Original<'a> {
    pub names: Names<'a>,
    pub catalog: &'a Catalog,
    pub purpose: Purpose,
    pub cancellation: &'a Cancellation,
    /// How often a version may have each problem.
    allowed: BTreeMap<&'static str, usize>,
    /// The switches and the machines that most of its wins go by.
    idea: Vec<StatementId>,
}

impl<'a> Original<'a> {
    pub fn new(
        names: Names<'a>,
        catalog: &'a Catalog,
        rating: &Rating,
        purpose: Purpose,
        cancellation: &'a Cancellation,
    ) -> Self {
        let idea = ways_of(names, rating).filter(|(_, share)| *share > 0.5).map(|(id, _)| id).collect();
        let mut original = Self { names, catalog, purpose, cancellation, allowed: BTreeMap::new(), idea };
        if purpose == Purpose::Suggestion {
            original.allowed = counts_of(&original.review(names.level));
            original.allowed.remove(Code::WinsItself.name());
        }
        original
    }

    /// Its stored solution is left out, since that is replaced.
    fn review(&self, level: &Level) -> Review {
        let mut level = level.clone();
        while let Some((id, _)) = level.solution() {
            level.swap(id, None);
        }
        Review::of(&level, self.catalog, level.check(self.catalog), self.cancellation)
    }

    /// The checks that need no player.
    pub fn check(&self, level: &Level) -> Result<(), Flaw> {
        let review = self.review(level);
        match counts_of(&review).into_iter().find(|(code, count)| Some(count) > self.allowed.get(code)) {
            Some((code, _)) => Err(Flaw::Problem(code)),
            None if !review.stability.is_some_and(|stability| stability.is_stable()) => Err(Flaw::Falls),
            None => Ok(()),
        }
    }

    /// A sentence that says that most versions were passed over for `flaw`.
    pub fn words_for(&self, flaw: Flaw) -> String {
        let they = match flaw {
            Flaw::Problem(code) => {
                let diagnostics = self.review(self.names.level).diagnostics;
                let own = diagnostics.iter().find(|own| own.problem.code() == code);
                if let Some(own) = own.filter(|_| !self.allowed.contains_key(code)) {
                    let line = own.subject.map(|id| format!(" on line {}", self.names.lines.of(id)));
                    return format!(
                        "The level itself has the problem `{code}`{}. Fix that first.",
                        line.unwrap_or_default()
                    );
                }
                &format!("have the problem `{code}`")
            }
            Flaw::Falls => "do not stand",
            Flaw::LeavesItsRange => "carry an object out of its own range",
            Flaw::RunsIntoAnother => "put one object into another",
            Flaw::LosesTheIdea => "are not won by way of the level's idea",
            Flaw::HasNoForgivingWin => "have no forgiving win",
        };
        format!("Most of those that were passed over {they}.")
    }

    /// No check minds two fixed objects that overlap, but only a designer should put them so. One who has drawn a range
    /// has seen what it runs into, unless that has changed as well.
    pub fn check_overlaps(&self, level: &Level) -> Result<(), Flaw> {
        let placement = Placement::new(level, self.catalog);
        let overlapped = |placement: &Placement, id: StatementId| -> BTreeSet<StatementId> {
            let is_there = |placed: &&Placed| placed.spec.starts_in_world() && placed.spec.is_solid();
            let Some(placed) = placement.get(id).filter(is_there) else { return BTreeSet::new() };
            let parts = placed.parts();
            let overlaps = |other: &&Placed| {
                other
                    .parts()
                    .iter()
                    .any(|theirs| parts.iter().any(|ours| ours.separation(theirs).gap < -OVERLAP))
            };
            placement
                .within(placed.bounds)
                .filter(is_there)
                .filter(overlaps)
                .map(|other| other.id)
                .filter(|other| *other != id)
                .collect()
        };
        let (changed, has_ranges) =
            (level.differences_from(self.names.level), level.ranges().next().is_some());
        let is_clear = changed.iter().all(|id| {
            let new = &overlapped(&placement, *id) - &overlapped(self.names.placement, *id);
            new.iter().all(|other| has_ranges && changed.binary_search(other).is_err())
        });
        if is_clear { Ok(()) } else { Err(Flaw::RunsIntoAnother) }
    }

    /// That more than a `share` of its wins still go by each part of the level's idea.
    pub fn check_idea(&self, level: &Level, rating: &Rating, share: f64) -> Result<(), Flaw> {
        let (placement, lines) = (&Placement::new(level, self.catalog), &level.line_numbers());
        let ways: BTreeMap<_, _> = ways_of(Names { level, placement, lines }, rating).collect();
        let is_kept = |id: &StatementId| ways.get(id).is_some_and(|own| *own > share);
        if self.idea.iter().all(is_kept) { Ok(()) } else { Err(Flaw::LosesTheIdea) }
    }

    /// A forgiving win, which it stores in `level` if that is due. `players_win` is where the search may start.
    pub async fn solve(
        &self,
        level: &mut Level,
        trials: &Trials,
        players_win: Option<&[Move]>,
    ) -> Result<Solution, Flaw> {
        let (stored, cancellation) = (self.names.level.stored_moves(), self.cancellation);
        let keeps_stored =
            self.purpose == Purpose::Suggestion && !stored.is_empty() && trials.wins(stored, cancellation);
        let hint = players_win.filter(|_| !keeps_stored).unwrap_or(stored);
        let mut solution =
            Solver::new(trials, BUDGET, cancellation).first_forgiving_win().solve(hint, |_| {}).await;
        if !solution.solved || solution.is_narrow {
            return Err(Flaw::HasNoForgivingWin);
        }
        while self.purpose == Purpose::Variation || !stored.is_empty() {
            if solution.moves != level.stored_moves() {
                level.store_solution(solution.moves.iter().cloned().collect());
            }
            if solution.moves.len() <= 1 {
                break;
            }
            // This is the search that `check --solve` makes, and so it will find no shortcut.
            let again =
                Solver::new(trials, DEFAULT_BUDGET, cancellation).solve(&solution.moves, |_| {}).await;
            if shortcut_warning(level, &again).is_none() {
                break;
            }
            solution = again;
        }
        Ok(solution)
    }

    pub fn store_stars(&self, level: &mut Level, rating: &Rating, solution: &Solution) {
        let is_due = self.purpose == Purpose::Variation
            || level.setting_lines().any(|(_, line)| line.get("stars").is_some());
        if let Some(stars @ StarSuggestion::Scores(_)) =
            rating.stars(level, Some(solution.score)).filter(|_| is_due)
        {
            stars.apply(level);
        }
    }
}

/// How often it has each problem.
fn counts_of(review: &Review) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for diagnostic in &review.diagnostics {
        *counts.entry(diagnostic.problem.code()).or_default() += 1;
    }
    counts
}

fn ways_of(names: Names<'_>, rating: &Rating) -> impl Iterator<Item = (StatementId, f64)> {
    rating.reasons.ways.iter().filter_map(move |(part, share)| Some((names.statement(*part)?, *share)))
}
