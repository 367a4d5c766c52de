//! Finds small changes that bring a level to a given difficulty.
//!
//! A few players try each coarse change. The best of each kind is then finished by scaling health, which moves the
//! difficulty smoothly, and is confirmed by players who took no part in the search.

mod candidates;
mod change;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::mem::discriminant;

use self::candidates::Candidates;
use self::change::Change;
use super::{
    Cancellation, DEFAULT_BUDGET, Names, Population, Rating, Review, Solution, Solver, StarSuggestion, Trials,
};
use crate::playback::words::capitalised;
use crate::runtime::game::Game;
use crate::runtime::level::{Level, Placement, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Code;

/// A difficulty this near the target has reached it.
pub const TOLERANCE: f64 = 0.05;
/// The search aims for this, since its ratings are rough.
const CLOSE: f64 = 0.03;
const MAX_SUGGESTIONS: usize = 3;
const MAX_CHANGES_FINISHED: usize = 6;
const MAX_SCALINGS: usize = 5;
const MAX_CONFIRMATIONS: u64 = 3;
/// In doublings of health.
const SCALE_RANGE: [f64; 2] = [-3.5, 3.0];
/// A smaller scale is not worth a change.
const LEAST_SCALE: f64 = 0.07;
/// What a doubling of health usually adds to the log odds of losing.
const USUAL_SLOPE: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Suggestion {
    /// As in "One more bird, and the left post in glass".
    pub words: String,
    /// Its statements have the ids that they had.
    pub level: Level,
    pub rating: Rating,
    pub solution: Solution,
    visibility: f64,
}

#[derive(Clone, Debug)]
pub struct Tuned {
    pub target: f64,
    /// Of the level as it is.
    pub rating: Rating,
    /// The least visible first. If none reaches the target, only the nearest.
    pub suggestions: Vec<Suggestion>,
    /// How far the search has got, from 0 to 1.
    pub progress: f64,
}

impl Tuned {
    pub fn is_there_already(&self) -> bool {
        reaches(&self.rating, self.target)
    }

    pub fn is_reached(&self) -> bool {
        self.is_there_already()
            || self.suggestions.first().is_some_and(|first| reaches(&first.rating, self.target))
    }
}

fn reaches(rating: &Rating, target: f64) -> bool {
    (rating.difficulty.value - target).abs() <= TOLERANCE + 1e-9
}

fn log_odds(share: f64) -> f64 {
    let share = share.clamp(0.02, 0.98);
    libm::log(share / (1.0 - share))
}

pub struct Tuner<'a> {
    /// It must have no errors.
    pub level: &'a Level,
    pub catalog: &'a Catalog,
    /// The objects that may be changed. If it is empty, all may that are not locked, and the birds too.
    pub selection: &'a BTreeSet<StatementId>,
    pub target: f64,
    pub population: Population,
    pub cancellation: &'a Cancellation,
}

/// A coarse change, or none, and then a scale of health, in doublings.
#[derive(Clone)]
struct Plan {
    coarse: Option<Change>,
    scale: f64,
    /// As last rated.
    difficulty: f64,
}

/// What stays the same during a search.
struct Search<'a> {
    tuner: &'a Tuner<'a>,
    placement: &'a Placement,
    scalable: Vec<StatementId>,
    /// The problems that the level has already.
    problems: Vec<Code>,
}

impl Tuner<'_> {
    /// `progress` sees what has been found so far.
    pub fn tune(&self, progress: impl FnMut(&Tuned)) -> Tuned {
        self.tune_from(self.rate(self.level, self.population).0, progress)
    }

    /// The same, for a level whose rating is known.
    pub fn tune_from(&self, rating: Rating, mut progress: impl FnMut(&Tuned)) -> Tuned {
        let mut tuned = Tuned { target: self.target, rating, suggestions: Vec::new(), progress: 0.1 };
        progress(&tuned);
        if tuned.is_there_already() {
            return Tuned { progress: 1.0, ..tuned };
        }
        let placement = Placement::new(self.level, self.catalog);
        let lines = self.level.line_numbers();
        let candidates = Candidates::new(
            Names { level: self.level, placement: &placement, lines: &lines },
            self.catalog,
            self.selection,
        );
        let search = Search {
            tuner: self,
            placement: &placement,
            scalable: candidates.scalable(),
            problems: self.review(self.level).0,
        };
        let mut misses = Vec::new();
        for plan in search.plans(&candidates, &tuned.rating).into_iter().take(MAX_CHANGES_FINISHED) {
            if tuned.suggestions.len() == MAX_SUGGESTIONS || self.cancellation.is_cancelled() {
                break;
            }
            tuned.progress += (1.0 - tuned.progress) * 0.3;
            progress(&tuned);
            match search.finish(plan) {
                Ok(suggestion) => tuned.suggestions.push(*suggestion),
                Err(miss) => misses.push(miss),
            }
            tuned.suggestions.sort_by(|a, b| a.visibility.total_cmp(&b.visibility));
        }
        if tuned.suggestions.is_empty() {
            let off = |difficulty: f64| (difficulty - self.target).abs();
            misses.retain(|plan| off(plan.difficulty) < off(tuned.rating.difficulty.value));
            misses.sort_by(|a, b| off(a.difficulty).total_cmp(&off(b.difficulty)));
            tuned.suggestions.extend(
                misses
                    .iter()
                    .find_map(|plan| search.suggestion(plan, search.confirm(plan, MAX_CONFIRMATIONS + 1))),
            );
        }
        Tuned { progress: 1.0, ..tuned }
    }

    fn rate(&self, level: &Level, population: Population) -> (Rating, Trials) {
        let trials = Trials::new(&Game::despite_errors(level, self.catalog));
        (Rating::of(&trials, population, self.cancellation), trials)
    }

    /// The level's problems, and whether it stands. Its stored solution is left out, since that will be replaced.
    fn review(&self, level: &Level) -> (Vec<Code>, bool) {
        let mut level = level.clone();
        while let Some((id, _)) = level.solution() {
            level.swap(id, None);
        }
        let review = Review::of(&level, self.catalog, level.check(self.catalog), self.cancellation);
        let codes = review.diagnostics.iter().map(|diagnostic| diagnostic.problem.code).collect();
        (codes, review.stability.is_some_and(|stability| stability.is_stable()))
    }
}

impl Search<'_> {
    /// The best coarse change of each kind, the most promising first, and then the rest.
    fn plans(&self, candidates: &Candidates<'_>, rating: &Rating) -> Vec<Plan> {
        let (target, now) = (self.tuner.target, rating.difficulty.value);
        let plan = |coarse, difficulty| Plan { coarse, scale: 0.0, difficulty };
        let others =
            candidates.others(rating, target > now).into_iter().map(|change| plan(Some(change), now));
        let mut others: Vec<_> = others.filter(|plan| self.is_valid(&self.level_of(plan))).collect();
        others.dedup_by(|a, b| {
            matches!((&a.coarse, &b.coarse), (Some(Change::Remove(_)), Some(Change::Remove(_))))
        });
        for plan in &mut others {
            plan.difficulty = self.rate_roughly(plan, 8);
        }
        // A change that leads away from the target would only be undone by the health.
        others.retain(|plan| (plan.difficulty - now) * (target - now) > 0.0);

        let birds = candidates
            .birds(rating, target > now)
            .into_iter()
            .map(|(change, expected)| plan(Some(change), expected));
        let mut plans: Vec<_> =
            birds.chain(others).chain((!self.scalable.is_empty()).then(|| plan(None, now))).collect();
        let cost = |plan: &Plan| {
            (log_odds(plan.difficulty) - log_odds(target)).abs()
                + 0.4 * plan.coarse.as_ref().map_or(0.0, Change::visibility)
        };
        plans.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let mut kinds = Vec::new();
        plans.sort_by_cached_key(|plan| {
            let kind = plan.coarse.as_ref().map(discriminant);
            kinds.push(kind);
            kinds.iter().filter(|other| **other == kind).count()
        });
        plans
    }

    /// Scales health until the target is reached. If it is not, gives the nearest plan.
    fn finish(&self, mut plan: Plan) -> Result<Box<Suggestion>, Plan> {
        let (target, mut tried) = (self.tuner.target, Vec::new());
        let is_near = |plan: &Plan, within: f64| (plan.difficulty - target).abs() <= within;
        for _ in 0..MAX_SCALINGS {
            if is_near(&plan, if tried.is_empty() { TOLERANCE } else { CLOSE })
                || !self.rescale(&mut plan, &mut tried)
            {
                break;
            }
            plan.difficulty = self.rate_roughly(&plan, 3);
        }
        for seed in (1..=MAX_CONFIRMATIONS).take_while(|_| !self.tuner.cancellation.is_cancelled()) {
            if !is_near(&plan, 3.0 * TOLERANCE) {
                break;
            }
            let confirmed = self.confirm(&plan, seed);
            plan.difficulty = confirmed.0.difficulty.value;
            let is_last = seed == MAX_CONFIRMATIONS;
            if is_near(&plan, (CLOSE + TOLERANCE) / 2.0) || (is_last && is_near(&plan, TOLERANCE)) {
                return self
                    .suggestion(&plan, confirmed)
                    .map(Box::new)
                    .ok_or(Plan { difficulty: f64::INFINITY, ..plan });
            }
            // This rating has more players than the earlier ones, and so outweighs those near it.
            tried.retain(|(_, odds): &(f64, f64)| (odds - log_odds(target)).abs() > 0.6);
            if is_last || !self.rescale(&mut plan, &mut tried) {
                break;
            }
        }
        Err(plan)
    }

    /// Adds the plan's last rating to `tried`, and moves it on to the next scale. Returns whether there is one.
    fn rescale(&self, plan: &mut Plan, tried: &mut Vec<(f64, f64)>) -> bool {
        let (wanted, odds) = (log_odds(self.tuner.target), log_odds(plan.difficulty));
        let across = tried.iter().filter(|(scale, other)| {
            (other - wanted) * (odds - wanted) < 0.0 && (other - odds) * (scale - plan.scale) > 0.0
        });
        let nearest = across.min_by(|a, b| (a.0 - plan.scale).abs().total_cmp(&(b.0 - plan.scale).abs()));
        // Until the target is bracketed, each step is bolder than the last.
        let slope = nearest.map_or(USUAL_SLOPE / (1.0 + 0.5 * tried.len() as f64), |(scale, other)| {
            (other - odds) / (scale - plan.scale)
        });
        tried.push((plan.scale, odds));
        let scale = (plan.scale + (wanted - odds) / slope).clamp(SCALE_RANGE[0], SCALE_RANGE[1]);
        !self.scalable.is_empty() && std::mem::replace(&mut plan.scale, scale) != scale
    }

    fn changes_of(&self, plan: &Plan) -> Vec<Change> {
        let scaled = self.scalable.iter().filter_map(|id| {
            let before = self.placement.get(*id)?.spec.health?;
            let after = before * libm::exp2(plan.scale);
            let per_unit = if after < 1.0 {
                100.0
            } else if after < 30.0 {
                10.0
            } else {
                1.0
            };
            Some((*id, (after * per_unit).round().clamp(1.0, 1e12) / per_unit))
                .filter(|(_, after)| plan.scale.abs() > LEAST_SCALE && *after != before)
        });
        let scaled: Vec<_> = scaled.collect();
        plan.coarse.iter().cloned().chain((!scaled.is_empty()).then_some(Change::Health(scaled))).collect()
    }

    fn level_of(&self, plan: &Plan) -> Level {
        let mut level = self.tuner.level.clone();
        for change in self.changes_of(plan) {
            change.apply(&mut level);
        }
        level
    }

    /// With one in `part` of the players.
    fn rate_roughly(&self, plan: &Plan, part: usize) -> f64 {
        let population =
            Population { players: self.tuner.population.players.div_ceil(part), ..self.tuner.population };
        self.tuner.rate(&self.level_of(plan), population).0.difficulty.value
    }

    /// With other players in each round, enough of them for ±0.04 by default.
    fn confirm(&self, plan: &Plan, round: u64) -> (Rating, Trials) {
        let population = self.tuner.population;
        self.tuner.rate(
            &self.level_of(plan),
            Population {
                seed: population.seed + round,
                players: (population.players * 3).div_ceil(2),
                ..population
            },
        )
    }

    /// Whether it stands, and has no problem more often than the level had.
    fn is_valid(&self, level: &Level) -> bool {
        let (problems, stands) = self.tuner.review(level);
        let count = |problems: &[Code], code: Code| problems.iter().filter(|other| **other == code).count();
        stands && problems.iter().all(|code| count(&problems, *code) <= count(&self.problems, *code))
    }

    /// `None` unless it is valid and has a forgiving win.
    fn suggestion(&self, plan: &Plan, (rating, first): (Rating, Trials)) -> Option<Suggestion> {
        let (cancellation, changes) = (self.tuner.cancellation, self.changes_of(plan));
        let mut level =
            Some(self.level_of(plan)).filter(|level| !changes.is_empty() && self.is_valid(level))?;
        let solver = Solver::new(&first, DEFAULT_BUDGET, cancellation);
        // A stored solution must be the shortest, or the level would get a `shortcut` warning.
        let stored = level.solution().map(|(_, stored)| stored.moves().to_vec());
        let solver = if stored.is_some() { solver } else { solver.first_forgiving_win() };
        let solution = Some(solver.solve(stored.as_deref().unwrap_or_default(), |_| {}))
            .filter(|found| found.solved && !found.is_narrow)?;
        if stored.is_some_and(|stored| stored != solution.moves) {
            level.store_solution(solution.moves.iter().cloned().collect());
        }
        let is_starred = level.setting_lines().any(|(_, line)| line.get("stars").is_some());
        if let Some(scores) = rating.star_scores(Some(solution.score)).filter(|_| is_starred) {
            StarSuggestion::Scores(scores).apply(&mut level);
        }
        let names = Names {
            level: self.tuner.level,
            placement: self.placement,
            lines: &self.tuner.level.line_numbers(),
        };
        let words = changes.iter().map(|change| change.words(names)).collect::<Vec<_>>().join(", and ");
        let words = capitalised(&words);
        let visibility = changes.iter().map(Change::visibility).sum::<f64>() + 0.7 * plan.scale.abs();
        Some(Suggestion { words, level, rating, solution, visibility })
    }
}
