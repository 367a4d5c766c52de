//! The search for a win: first any win, then one that forgives a slip, then one with fewer moves, then one with
//! more tolerance.
//!
//! Plans are tried in rounds whose content depends only on earlier rounds, so the number of threads cannot change
//! the result.

mod archive;
mod polishing;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use self::archive::{Archive, Entry, promise_of};
use super::moves::{Planner, Wildness};
use super::naming::{Part, Parts};
use super::tolerance::Tolerance;
use super::trials::{Trials, Until, key_of};
use super::{Cancellation, in_parallel};
use crate::playback::{Script, words};
use crate::runtime::game::{EntityId, Game, Outcome, Thing};
use crate::runtime::geometry::Rng;
use crate::runtime::level::{Move, RuleKind};
use crate::runtime::syntax::counted;

pub const DEFAULT_BUDGET: usize = 6000;
pub const MAX_BUDGET: usize = 10_000_000;
/// How many more tries go to looking for a better win, once there is one that forgives.
const PATIENCE: usize = 800;
/// A win with this many times what forgiving takes is bettered only by one with fewer moves.
const ENOUGH_MARGIN: f64 = 2.0;
/// In each round: how many first moves are drawn, and how many plans are built on, in how many ways each.
const OPENINGS: usize = 24;
const PARENTS: usize = 6;
const CHILDREN: usize = 10;
/// How many of a round's wins are made the most of, and how many more are checked in case they forgive as they are.
const WINS_POLISHED: usize = 2;
const WINS_SCREENED: usize = 16;
const WILDNESS: Wildness = Wildness { usual: 0.3, of_falling_pieces: 0.4 };
/// The search makes finer changes than a player does.
const BOLDNESS: f64 = 0.6;
/// After so many rounds with nothing new to try, there is nothing left.
const MAX_IDLE_ROUNDS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub solved: bool,
    /// The win, or else the best attempt.
    pub moves: Vec<Move>,
    pub score: u64,
    /// What the best attempt falls short by, in the level's words.
    pub shortfall: Option<String>,
    pub tries: usize,
    pub steps_simulated: u64,
    pub tolerance: Tolerance,
    /// Whether every win that was found needs more precision than a player has.
    pub is_narrow: bool,
    /// A win with fewer moves that was passed over, since it forgives too little. Empty if there is none.
    pub narrower: Vec<Move>,
    /// What the goal is about, and no try ever touched.
    pub unreached: Vec<Part>,
}

#[derive(Clone)]
struct Win {
    moves: Vec<Move>,
    stars: usize,
    tolerance: Tolerance,
    /// The same without the timing of shots, which are judged by their angles.
    judged_by: Tolerance,
    /// From 0 to 1: how near its moves are to forgiving, on average.
    sturdiness: f64,
}

impl Win {
    fn unmeasured(moves: Vec<Move>, stars: usize) -> Self {
        Self {
            moves,
            stars,
            tolerance: Tolerance::default(),
            judged_by: Tolerance::default(),
            sturdiness: 0.0,
        }
    }

    fn beats(&self, other: &Self) -> bool {
        let rank = |win: &Self| {
            (
                !win.is_narrow(),
                win.stars,
                std::cmp::Reverse(win.moves.len()),
                win.judged_by.margin(),
                win.sturdiness,
            )
        };
        rank(self) > rank(other)
    }

    fn is_narrow(&self) -> bool {
        self.judged_by.margin() < 1.0
    }

    fn is_roomy(&self) -> bool {
        self.judged_by.margin() >= ENOUGH_MARGIN
    }
}

pub struct Solver<'a> {
    trials: &'a Trials,
    cancellation: &'a Cancellation,
    budget: usize,
    /// Whether to go on after a win, to better it.
    refines: bool,
    /// Whether any forgiving win will do.
    is_content: bool,
    tries: Cell<usize>,
    steps: u64,
    archive: Archive,
    proposed: HashSet<String>,
    touched: BTreeSet<EntityId>,
    rng: Rng,
}

impl<'a> Solver<'a> {
    /// It plays at most `budget` tries.
    pub fn new(trials: &'a Trials, budget: usize, cancellation: &'a Cancellation) -> Self {
        let (tries, steps, archive, proposed, touched) = Default::default();
        let (refines, is_content, rng) = (true, false, Rng(1));
        Self {
            trials,
            cancellation,
            budget,
            refines,
            is_content,
            tries,
            steps,
            archive,
            proposed,
            touched,
            rng,
        }
    }

    /// Stops at any win, with no search for a shorter or more forgiving one.
    pub fn first_win_only(self) -> Self {
        Self { refines: false, ..self }
    }

    /// Stops at the first win that forgives a slip.
    pub fn first_forgiving_win(self) -> Self {
        Self { is_content: true, ..self }
    }

    /// Tries `hint` first. `found` hears of each win that is the shortest so far, before it is refined.
    pub async fn solve(mut self, hint: &[Move], mut found: impl FnMut(Solution)) -> Solution {
        if self.stars_of(&[]).is_some() && !self.trials.start().is_plain_slingshot()
            || self.trials.first.ready().outcome() == Outcome::Won
        {
            return self.verdict(Some(&[]));
        }
        let (mut best, mut shortest) = (None::<Win>, None::<Vec<Move>>);
        let (mut wins, mut is_hint) = (Vec::from_iter(self.try_hint(hint).await), true);
        let (mut last_gain, mut idle_rounds) = (0, 0);
        loop {
            for moves in wins {
                if shortest.as_ref().is_none_or(|shortest| moves.len() < shortest.len()) {
                    found(self.verdict(Some(&moves)));
                    shortest = Some(moves.clone());
                }
                if !self.refines {
                    return self.verdict(Some(&moves));
                }
                // The designer's own win stays as it is written, unless another is better.
                let as_written = is_hint.then(|| self.measured(moves.clone()));
                for win in as_written.into_iter().chain([self.polished(moves)]) {
                    if let Ok(trial) = self.trials.trial(&win.moves, Until::Win, self.cancellation) {
                        self.archive.offer(&win.moves, &trial, promise_of(&trial) + 1.0 + win.sturdiness);
                    }
                    shortest = shortest.into_iter().chain([win.moves.clone()]).min_by_key(Vec::len);
                    if best.as_ref().is_none_or(|best| win.beats(best)) {
                        (best, last_gain) = (Some(win), self.tries.get());
                    }
                }
            }
            let forgiving = best.as_ref().filter(|win| !win.is_narrow());
            let max_moves =
                forgiving.map_or(usize::MAX, |win| win.moves.len().saturating_sub(win.is_roomy().into()));
            let is_good_enough =
                forgiving.is_some() && (self.is_content || self.tries.get() > last_gain + PATIENCE);
            if max_moves == 0 || is_good_enough || self.is_spent() || idle_rounds > MAX_IDLE_ROUNDS {
                break;
            }
            let before = self.tries.get();
            (wins, is_hint) = (self.search_round(max_moves, best.as_ref()).await, false);
            idle_rounds = if self.tries.get() == before { idle_rounds + 1 } else { 0 };
        }
        let Some(best) = best else { return self.verdict(None) };
        let is_narrower =
            |moves: &Vec<Move>| moves.len() < best.moves.len() && self.stars_of(moves) >= Some(best.stars);
        Solution {
            tolerance: best.tolerance,
            is_narrow: best.is_narrow(),
            narrower: shortest.filter(is_narrower).unwrap_or_default(),
            ..self.verdict(Some(&best.moves))
        }
    }

    /// Counts `tries`, and returns whether the budget had room for any.
    fn spend(&self, tries: usize) -> bool {
        let has_room = !self.is_spent();
        self.tries.set(if has_room { self.budget.min(self.tries.get() + tries) } else { self.tries.get() });
        has_room
    }

    fn is_spent(&self) -> bool {
        self.tries.get() >= self.budget || self.cancellation.is_cancelled()
    }

    /// The part of `hint` that wins, if it still does. If it does not, the search builds on it.
    async fn try_hint(&mut self, hint: &[Move]) -> Option<Vec<Move>> {
        for length in (1..=hint.len()).rev() {
            if let Some(win) = self.try_all(vec![hint[..length].to_vec()]).await.pop() {
                return Some(win);
            }
        }
        None
    }

    /// Returns those of the wins that it finds which are most likely to beat `best`.
    async fn search_round(&mut self, max_moves: usize, best: Option<&Win>) -> Vec<Vec<Move>> {
        let planner = Planner {
            trials: self.trials,
            fixed: 0,
            wildness: WILDNESS,
            boldness: BOLDNESS,
            cancellation: self.cancellation,
        };
        let parents = self.archive.visit(PARENTS, max_moves);
        let of_parents = (0..CHILDREN).flat_map(|_| parents.iter().map(Some));
        let seeded: Vec<(Option<&Entry>, u64)> = std::iter::repeat_n(None, OPENINGS)
            .chain(of_parents)
            .map(|parent| (parent, self.rng.uniform().to_bits()))
            .collect();
        let plan = |&(parent, seed): &(Option<&Entry>, u64)| {
            let rng = &mut Rng(seed);
            match parent {
                None => planner.extended(&[], rng),
                Some(parent)
                    if parent.can_go_on && parent.moves.len() < max_moves && rng.uniform() < 0.65 =>
                {
                    planner.extended(&parent.moves, rng)
                }
                Some(parent) => planner.varied(&parent.moves, rng),
            }
        };
        let plans =
            in_parallel(&seeded, Some(self.trials), self.cancellation, plan).await.into_iter().flatten();
        let mut wins = self.try_all(plans.filter(|plan| plan.len() <= max_moves).collect()).await;
        let least_stars = best.filter(|win| !win.is_narrow()).map_or(0, |win| win.stars);
        wins.retain(|win| self.stars_of(win) >= Some(least_stars));
        wins.sort_by_key(Vec::len);
        // Where the wins so far are narrow, one with a move more may be the one that forgives.
        let others = wins.split_off(wins.len().min(if best.is_some() { 1 } else { WINS_POLISHED }));
        let is_wanted = |win: &Vec<Move>| best.is_some_and(Win::is_narrow) && self.forgives(win);
        wins.extend(others.into_iter().take(WINS_SCREENED).find(is_wanted));
        wins
    }

    /// Runs as many of the plans that are new as the budget allows, and returns those that win.
    async fn try_all(&mut self, mut plans: Vec<Vec<Move>>) -> Vec<Vec<Move>> {
        plans.retain(|plan| self.proposed.insert(key_of(plan)));
        plans.retain(|_| self.spend(1));
        let (trials, cancellation) = (self.trials, self.cancellation);
        let trial = |plan: &Vec<Move>| trials.trial(plan, Until::Win, cancellation);
        let results = in_parallel(&plans, Some(trials), cancellation, trial).await;
        let mut wins = Vec::new();
        for (plan, trial) in plans.into_iter().zip(results) {
            let Ok(trial) = trial else { continue };
            self.steps += u64::from(trial.cost);
            self.touched.extend(trial.touched.keys());
            if trial.is_won {
                wins.push(plan);
            } else {
                self.archive.offer(&plan, &trial, promise_of(&trial));
            }
        }
        wins
    }

    /// A win counts only if it replays from the start.
    fn verdict(&self, win: Option<&[Move]>) -> Solution {
        let moves = win.or(self.archive.best().map(|best| &best.moves[..])).unwrap_or_default();
        let (start, mut game) = (self.trials.start().world(), self.trials.start().clone());
        let unmade = Script::new(moves).run_while(&mut game, None, |_| !self.cancellation.is_cancelled());
        let solved = game.outcome() == Outcome::Won && unmade.refused.is_none();
        let unreached = self.trials.goal.subjects(start).filter(|id| !solved && !self.touched.contains(id));
        let parts = Parts::new(start);
        Solution {
            solved,
            moves: moves.to_vec(),
            score: game.score(),
            shortfall: (!solved).then(|| shortfall(&game)),
            tries: self.tries.get(),
            steps_simulated: self.steps,
            unreached: unreached.filter_map(|id| parts.of(Thing::Object(id), start)).collect(),
            ..Solution::default()
        }
    }
}

/// Follows "the best attempt" or "it", for a game that is not won.
pub(super) fn shortfall(game: &Game) -> String {
    let conditions = game.world().conditions();
    let unmet = conditions.of_kind(RuleKind::Win).find(|rule| !conditions.holds(*rule));
    let is_ended_by_rule = game.puzzle().and_then(|puzzle| puzzle.ending()?.reason.rule()).is_some();
    match (words::ending(game), unmet) {
        _ if game.is_plain_slingshot() => {
            format!("leaves {}", counted(game.world().pigs_left() as usize, "pig"))
        }
        (Some(why), _) if is_ended_by_rule => format!("ends with “{why}”"),
        (_, Some(rule)) => format!("does not meet “{}”", words::goal(game, rule)),
        _ => "does not meet the goal".into(),
    }
}
