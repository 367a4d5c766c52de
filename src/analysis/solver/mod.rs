//! The search for a win: first any win, then one that forgives a slip, then one with fewer birds, then one with
//! more tolerance.
//!
//! Shots are tried in batches whose content depends only on earlier batches, so the number of
//! threads cannot change the result.

mod forgiving;
mod node;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use self::node::Node;
use super::aiming::rounded;
use super::trial::{Until, play};
use super::{Cancellation, Trial, Turn};
use crate::runtime::game::{EntityId, Game, Outcome};
use crate::runtime::level::{Shot, StatementId};
use crate::runtime::prefab::Role;

pub const DEFAULT_BUDGET: usize = 6000;
pub const MAX_BUDGET: usize = 10_000_000;
/// How many more shots go to looking for a better win, once there is one.
const PATIENCE: usize = 1200;
/// In degrees. A win that needs more precision than this is luck, and may not survive the least edit.
pub const FORGIVING: f64 = 0.5;
const ENOUGH_TOLERANCE: f64 = 1.0;
pub const NUDGE_DEGREES: f64 = 0.25;
/// Tolerance is measured up to this many nudges either way.
const MAX_NUDGES: i32 = 20;
const WINNERS_COMPARED: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solution {
    pub solved: bool,
    /// The win, or else the best attempt.
    pub shots: Vec<Shot>,
    pub score: u64,
    pub pigs_left: u32,
    pub shots_tried: usize,
    pub steps_simulated: u64,
    /// By how much any one shot's angle may be off, either way, and the whole still win.
    pub tolerance_deg: f64,
    /// A win with fewer birds that was passed over, since it forgives too little.
    pub narrower: Option<Vec<Shot>>,
    /// The pigs that no shot tried ever touched.
    pub unreached: Vec<StatementId>,
}

impl Solution {
    /// Whether the only wins that were found need more precision than a player has.
    pub fn is_narrow(&self) -> bool {
        self.solved && !self.shots.is_empty() && self.tolerance_deg < FORGIVING
    }
}

struct Win {
    shots: Vec<Shot>,
    /// In degrees.
    tolerance: f64,
}

impl Win {
    fn beats(&self, other: &Self) -> bool {
        (self.is_narrow(), self.shots.len(), -self.tolerance)
            < (other.is_narrow(), other.shots.len(), -other.tolerance)
    }

    fn is_narrow(&self) -> bool {
        self.tolerance < FORGIVING
    }
}

pub struct Solver<'a> {
    start: &'a Game,
    cancellation: &'a Cancellation,
    budget: usize,
    /// Whether to go on after a win, to better it.
    refines: bool,
    /// Whether any forgiving win will do.
    is_content: bool,
    first: Option<Arc<Turn>>,
    tried: usize,
    steps: u64,
    touched: BTreeSet<EntityId>,
    best_attempt: (f64, Vec<Shot>),
}

impl<'a> Solver<'a> {
    /// For a game that has not started yet, simulating at most `budget` shots.
    pub fn new(start: &'a Game, budget: usize, cancellation: &'a Cancellation) -> Self {
        Self {
            start,
            cancellation,
            budget,
            refines: true,
            is_content: false,
            first: None,
            tried: 0,
            steps: 0,
            touched: BTreeSet::new(),
            best_attempt: (f64::MIN, Vec::new()),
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

    /// With the game's first turn, whose trials others use too.
    pub fn sharing(self, first: Arc<Turn>) -> Self {
        Self { first: Some(first), ..self }
    }

    /// Tries `hint` first. `found` hears of each win as it is found, before it is refined.
    pub fn solve(mut self, hint: &[Shot], mut found: impl FnMut(Solution)) -> Solution {
        let turn = self.first.take().unwrap_or_else(|| Arc::new(Turn::first(self.start, self.cancellation)));
        let first = if turn.ready.outcome() == Outcome::Won { Some(Vec::new()) } else { self.try_hint(hint) };
        let mut fewest_announced = usize::MAX;
        let mut announce = |solver: &Self, shots: &[Shot]| {
            if shots.len() < fewest_announced {
                fewest_announced = shots.len();
                found(solver.verdict(Some(shots.to_vec())));
            }
        };
        if let Some(shots) = &first {
            announce(&self, shots);
        }
        let mut best = first.map(|shots| self.measured(shots));
        let mut shortest = best.as_ref().map(|win| win.shots.clone());
        let (mut root, mut last_gain) = (Node::new(turn, Vec::new()), 0);
        for pass in 0.. {
            // Once a win has enough tolerance, only one with fewer birds is better.
            let max_birds = best.as_ref().map_or(root.birds_left(), |win| {
                win.shots.len().saturating_sub((win.tolerance >= ENOUGH_TOLERANCE).into())
            });
            let is_good_enough = |win: &Win| {
                !self.refines || (!win.is_narrow() && (self.is_content || self.tried > last_gain + PATIENCE))
            };
            if max_birds == 0 || self.is_spent() || best.as_ref().is_some_and(is_good_enough) {
                break;
            }
            let before = self.tried;
            let found = self.search(&mut root, pass, max_birds, &mut announce);
            let sturdier = best
                .as_ref()
                .filter(|win| win.is_narrow())
                .and_then(|_| self.forgiving_win(&mut root, &[], pass));
            for shots in found.into_iter().chain(sturdier) {
                shortest = shortest.into_iter().chain([shots.clone()]).min_by_key(Vec::len);
                let win = self.measured(shots);
                if best.as_ref().is_none_or(|best| win.beats(best)) {
                    (best, last_gain) = (Some(win), self.tried);
                }
            }
            if self.tried == before {
                break;
            }
        }
        let tolerance_deg = best.as_ref().map_or(0.0, |win| win.tolerance);
        let narrower =
            shortest.filter(|shots| best.as_ref().is_some_and(|win| shots.len() < win.shots.len()));
        Solution { tolerance_deg, narrower, ..self.verdict(best.map(|win| win.shots)) }
    }

    fn measured(&mut self, shots: Vec<Shot>) -> Win {
        Win { tolerance: if self.refines { self.tolerance(&shots) } else { 0.0 }, shots }
    }

    fn is_spent(&self) -> bool {
        self.tried >= self.budget || self.cancellation.is_cancelled()
    }

    /// The part of `hint` that wins, if it still does.
    fn try_hint(&mut self, hint: &[Shot]) -> Option<Vec<Shot>> {
        let birds_left = self.play(hint).filter(|game| game.outcome() == Outcome::Won)?.rules().shots_left();
        let fired = &hint[..self.start.rules().shots_left() - birds_left];
        (fired.len() == hint.len() || self.play(fired)?.outcome() == Outcome::Won).then(|| fired.to_vec())
    }

    /// Plays `shots` from the start, if the budget allows.
    fn play(&mut self, shots: &[Shot]) -> Option<Game> {
        (!shots.is_empty() && self.tried + shots.len() <= self.budget && !self.cancellation.is_cancelled())
            .then(|| {
                let game = self.replayed(shots);
                self.tried += shots.len();
                self.steps += u64::from(game.steps());
                game
            })
    }

    /// Runs as many of `shots` as the budget allows.
    fn try_all(&mut self, turn: &Turn, shots: &[Shot]) -> Vec<Trial> {
        let shots = &shots[..shots.len().min(self.budget.saturating_sub(self.tried))];
        let trials: Vec<_> = shots
            .par_iter()
            .with_max_len(1)
            .map(|shot| turn.trial(*shot, Until::Win, self.cancellation))
            .collect();
        self.tried += trials.len();
        self.steps += trials.iter().map(|trial| u64::from(trial.cost)).sum::<u64>();
        self.touched.extend(trials.iter().flat_map(|trial| &trial.touched));
        trials
    }

    /// Gives `node` another round of shots, and then its most promising successors. Later passes
    /// follow more of them.
    fn search(
        &mut self,
        node: &mut Node,
        pass: usize,
        birds: usize,
        found: &mut impl FnMut(&Self, &[Shot]),
    ) -> Option<Vec<Shot>> {
        for batch in [Node::guesses, Node::refinements] {
            if node.winners().is_empty() {
                let shots = batch(node);
                node.learn(self.try_all(&node.turn, &shots));
            }
        }
        if let Some(first) = node.winners().first() {
            found(self, &node.path_with(*first));
            let last = if self.refines { self.most_forgiving(node) } else { *first };
            return Some(node.path_with(last));
        }
        if let Some(best) = node.best().filter(|best| best.heuristic > self.best_attempt.0) {
            self.best_attempt = (best.heuristic, node.path_with(best.shot));
        }
        let width = 1 + pass / (1 + 4 * node.depth());
        for (rank, shot) in node.near_misses(if birds > 1 { width } else { 0 }).into_iter().enumerate() {
            if self.is_spent() {
                break;
            }
            let next = node.successor(shot, &mut self.steps, self.cancellation);
            // A pig that goes only after its shot is over does not give a win to report: a run ends with
            // its last shot.
            let is_open = next.turn.ready.outcome() == Outcome::Playing
                && next.birds_left() > 0
                && (rank == 0 || next.is_due());
            if let Some(shots) = is_open.then(|| self.search(next, pass, birds - 1, found)).flatten() {
                return Some(shots);
            }
        }
        None
    }

    /// The middle of the widest run of winning angles around any of `node`'s winners.
    fn most_forgiving(&mut self, node: &mut Node) -> Shot {
        // The shots around the best are mostly winners' neighbours, which shows where wins are dense.
        let near = node.refinements();
        node.learn(self.try_all(&node.turn, &near));
        let runs: Vec<_> = node
            .take_winners(WINNERS_COMPARED)
            .into_iter()
            .map(|shot| self.run_around(&node.turn, shot))
            .collect();
        runs.into_iter()
            .rev()
            .max_by_key(|(width, _)| *width)
            .map_or(Shot::new(0.0, 1.0), |(_, middle)| middle)
    }

    /// How many nudges wide the run of wins through `shot` is, and its middle.
    fn run_around(&mut self, turn: &Turn, shot: Shot) -> (i32, Shot) {
        let nudged = |nudges: i32| Shot {
            angle: rounded(shot.angle + f64::from(nudges) * NUDGE_DEGREES, shot.power).angle,
            ..shot
        };
        let [down, up] = [-1, 1].map(|sign| {
            let mut reach = 0;
            while reach < MAX_NUDGES {
                let trials = self.try_all(turn, &[1, 2].map(|more| nudged(sign * (reach + more))));
                let wins = trials.iter().take_while(|trial| trial.pigs_left == 0).count() as i32;
                reach += wins;
                if wins < 2 {
                    break;
                }
            }
            reach
        });
        (down + up, nudged((up - down) / 2))
    }

    fn tolerance(&mut self, shots: &[Shot]) -> f64 {
        let most = if self.is_content { (FORGIVING / NUDGE_DEGREES) as i32 } else { MAX_NUDGES };
        let mut wins_off_by = |index: usize, nudges: i32| {
            let mut changed = shots.to_vec();
            changed[index].angle += f64::from(nudges) * NUDGE_DEGREES;
            self.play(&changed).is_some_and(|game| game.outcome() == Outcome::Won)
        };
        let holds = |nudges: &i32| {
            (0..shots.len()).all(|index| wins_off_by(index, *nudges) && wins_off_by(index, -nudges))
        };
        (1..=most).take_while(holds).count() as f64 * NUDGE_DEGREES
    }

    /// A win counts only if it replays from the start.
    fn verdict(&self, win: Option<Vec<Shot>>) -> Solution {
        let shots = win.unwrap_or_else(|| self.best_attempt.1.clone());
        let game = self.replayed(&shots);
        let solved = game.outcome() == Outcome::Won;
        let pigs = self.start.world().living().filter(|(entity, body)| {
            entity.spec.role == Role::Pig && !self.touched.contains(&body.entity_id())
        });
        let unreached =
            pigs.filter(|_| !solved).filter_map(|(entity, _)| Some(entity.origin?.statement)).collect();
        let (score, pigs_left) = (game.score(), game.world().pigs_left());
        Solution {
            solved,
            shots,
            score,
            pigs_left,
            shots_tried: self.tried,
            steps_simulated: self.steps,
            tolerance_deg: 0.0,
            narrower: None,
            unreached,
        }
    }

    fn replayed(&self, shots: &[Shot]) -> Game {
        let mut game = self.start.clone();
        game.ignore_debris();
        play(&mut game, shots, self.cancellation);
        game
    }
}
