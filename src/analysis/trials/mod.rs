//! Plays moves in copies of a game. The solver, the maps and the players ask here, so that nothing is simulated twice.
//!
//! What is remembered only saves time: an answer depends on the moves alone.

mod chain;
mod decided;
mod goal;
#[cfg(test)]
mod tests;
mod tracker;
mod trial;
mod turn;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::goal::{Goal, middle_of, wants_more};
pub use self::trial::{Trial, Unmet, Until};
pub use self::turn::{
    NotMade, Turn, get_ready, machines_round, may_spawn_tappable, steps_aimed, steps_since_move,
};
use super::{Cancellation, spelled};
use crate::runtime::game::Game;
use crate::runtime::level::{Move, RuleKind};

const MAX_TRIALS: usize = 50_000;
/// A turn can hold many copies of the game, so a large level keeps fewer.
const MAX_OBJECTS_IN_TURNS: usize = 3000;
const TURNS_KEPT: [usize; 2] = [8, 160];

pub type TrialResult = Result<Arc<Trial>, NotMade>;
/// The moves, and where the trial may have been cut short.
type TrialKey = (String, Option<Until>);
/// Trials that have just been simulated.
pub type News = Vec<(TrialKey, TrialResult)>;

#[derive(Default)]
struct KeptTurns {
    /// Counts the times that a turn is kept or asked for.
    clock: u64,
    /// By the moves that lead to each, with the last such time.
    turns: HashMap<String, (u64, Arc<Turn>)>,
}

pub struct Trials {
    pub goal: Goal,
    pub first: Arc<Turn>,
    turns: Mutex<KeptTurns>,
    trials: Mutex<HashMap<TrialKey, TrialResult>>,
    news: Mutex<Option<News>>,
}

impl Trials {
    /// From `start`, which has usually taken no step.
    pub fn new(start: &Game) -> Self {
        let mut begun = start.clone();
        begun.ignore_debris();
        let (goal, first) = (Goal::of(begun.world()), Arc::new(Turn::new(begun)));
        Self { goal, first, turns: Mutex::default(), trials: Mutex::default(), news: Mutex::default() }
    }

    pub fn start(&self) -> &Game {
        &self.first.begun
    }

    /// The turn that follows `moves`.
    pub fn turn(&self, moves: &[Move], cancellation: &Cancellation) -> Result<Arc<Turn>, NotMade> {
        let known = (1..=moves.len()).rev().find_map(|made| Some((made, self.recall(&moves[..made])?)));
        let (made, mut turn) = known.unwrap_or_else(|| (0, self.first.clone()));
        for index in made..moves.len() {
            turn = Arc::new(turn.after(&moves[index], cancellation)?);
            self.keep(&moves[..=index], &turn);
        }
        Ok(turn)
    }

    /// What `moves` lead to, if the player then does nothing more.
    pub fn trial(&self, moves: &[Move], until: Until, cancellation: &Cancellation) -> TrialResult {
        self.run(moves, until, false, cancellation)
    }

    /// The same, where the turn after them is likely to be wanted too.
    pub fn play(&self, moves: &[Move], until: Until, cancellation: &Cancellation) -> TrialResult {
        self.run(moves, until, true, cancellation)
    }

    /// Whether a script of `moves` wins, even if it has some to spare.
    pub fn wins(&self, moves: &[Move], cancellation: &Cancellation) -> bool {
        match self.trial(moves, Until::Win, cancellation) {
            Ok(trial) => trial.is_won,
            Err(unmade) => unmade == NotMade::TooLate { is_won: true },
        }
    }

    fn run(
        &self,
        moves: &[Move],
        until: Until,
        keeps_turn: bool,
        cancellation: &Cancellation,
    ) -> TrialResult {
        // Only a glance, or a win that may have been cut short, depends on where the trial may stop.
        let until = if self.start().is_plain_slingshot() { until } else { Until::End };
        let mut key = (key_of(moves), Some(until));
        let mut known = locked(&self.trials).get(&key).cloned();
        if known.is_none() && until != Until::Glance {
            key.1 = None;
            known = locked(&self.trials).get(&key).cloned();
        }
        known.unwrap_or_else(|| {
            let turn = match moves.split_last() {
                Some((last, earlier)) => self.turn(earlier, cancellation)?.after(last, cancellation),
                None => Ok(Turn::new(self.start().clone())),
            };
            let result = turn.map(|turn| {
                let level = (&self.goal, self.start().world());
                let (trial, midway) = Trial::of(turn.begun.clone(), level, until, cancellation);
                if let Some(midway) = midway.filter(|_| keeps_turn && trial.has_move_left && !trial.is_won) {
                    turn.midway.get_or_init(|| midway);
                    self.keep(moves, &Arc::new(turn));
                }
                Arc::new(trial)
            });
            if !cancellation.is_cancelled() {
                let is_cut_short = until == Until::Glance || result.as_ref().is_ok_and(|trial| trial.is_won);
                let key = (key.0, is_cut_short.then_some(until));
                if let Some(news) = &mut *locked(&self.news) {
                    news.push((key.clone(), result.clone()));
                }
                self.remember(key, result.clone());
            }
            result
        })
    }

    /// Returns whether it is new.
    fn remember(&self, key: TrialKey, result: TrialResult) -> bool {
        let mut trials = locked(&self.trials);
        if trials.len() >= MAX_TRIALS {
            trials.clear();
        }
        trials.insert(key, result).is_none()
    }

    /// Does `work`, and tells what it had to simulate.
    pub(super) fn with_news<R>(trials: Option<&Self>, work: impl FnOnce() -> R) -> (R, News) {
        let Some(trials) = trials else { return (work(), News::new()) };
        *locked(&trials.news) = Some(News::new());
        (work(), locked(&trials.news).take().unwrap_or_default())
    }

    /// `news` is of the same game.
    pub(super) fn learn(&self, news: News, cancellation: &Cancellation) {
        for (key, result) in news {
            if self.remember(key, result) {
                cancellation.count_trial();
            }
        }
    }

    fn recall(&self, moves: &[Move]) -> Option<Arc<Turn>> {
        let (key, mut guard) = (key_of(moves), locked(&self.turns));
        let KeptTurns { clock, turns } = &mut *guard;
        let (used, turn) = turns.get_mut(&key)?;
        *clock += 1;
        *used = *clock;
        Some(turn.clone())
    }

    fn keep(&self, moves: &[Move], turn: &Arc<Turn>) {
        let most = MAX_OBJECTS_IN_TURNS / self.start().world().entity_count().max(1);
        let (key, mut guard) = (key_of(moves), locked(&self.turns));
        let KeptTurns { clock, turns } = &mut *guard;
        if turns.len() >= most.clamp(TURNS_KEPT[0], TURNS_KEPT[1]) {
            let oldest = turns.values().map(|(used, _)| *used).min();
            turns.retain(|_, (used, _)| Some(*used) != oldest);
        }
        *clock += 1;
        turns.insert(key, (*clock, turn.clone()));
    }
}

/// Whether a game has a goal, and moves to reach it with.
pub fn can_be_analysed(start: &Game) -> bool {
    let has_goal = start.world().conditions().of_kind(RuleKind::Win).next().is_some()
        && !(start.is_plain_slingshot() && start.world().pigs_left() == 0);
    has_goal && turn::has_move_left(start)
}

/// The moves as `@solution` writes them.
pub fn key_of(moves: &[Move]) -> String {
    spelled(moves).join(" ")
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
