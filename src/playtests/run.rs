//! Replaying attempts.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::trails::{Trail, Trails};
use crate::analysis::{Cancellation, batch_size, in_parallel};
use crate::playback::playtest::{Attempt, Ending, MAX_ATTEMPT_STEPS};
use crate::playback::{SIMULATION, Timeline};
use crate::runtime::game::{Game, Outcome};

/// An attempt that is kept.
#[derive(Serialize, Deserialize)]
pub struct Checked {
    /// The tester's place in the pool, and what to call them.
    pub(super) tester: usize,
    pub name: Arc<str>,
    pub attempt: Arc<Attempt>,
    /// `None` at an older version of the level, where it cannot be checked.
    pub run: Option<Arc<Run>>,
    /// A win with fewer moves than the stored solution.
    pub is_unintended: bool,
    /// An earlier attempt, which may have been at this level, is missing or left out. So which try it is, is not known.
    pub(super) follows_gap: bool,
}

/// By [`Attempt::run_hash`].
pub type Runs = HashMap<u64, Arc<Run>>;

/// How an attempt really goes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    outcome: Ending,
    score: u64,
    shots: Vec<String>,
    /// It was played in another simulation, from which this one has parted on the way.
    has_parted: bool,
    pub trails: Vec<Trail>,
}

impl Run {
    pub(super) fn of(start: &Game, attempt: &Attempt, cancellation: &Cancellation) -> Option<Self> {
        let (mut timeline, mut trails) =
            (Timeline::new(start.clone(), Some(attempt.script())), Trails::default());
        while timeline.cursor() < attempt.steps {
            if cancellation.is_cancelled() {
                return None;
            }
            timeline.advance();
            trails.follow(timeline.game());
        }
        let Attempt { outcome, score, shots, .. } = Attempt::of(attempt.label.clone(), &timeline, 0.0);
        let has_parted = match attempt.label.level.simulation() {
            Some(SIMULATION) => false,
            // Simulation 3 lacks only the stiffening.
            Some(3) => timeline.game().world().physics().was_stiffened(),
            _ => true,
        };
        Some(Self { outcome, score, shots, has_parted, trails: trails.finish(timeline.game()) })
    }

    /// Whether it differs from `claim` for a reason that is Topple's, which makes that one of an older version.
    pub(super) fn is_changed_by_simulation(&self, claim: &Attempt) -> bool {
        self.has_parted && self.objection_to(claim).is_some()
    }

    /// How it differs from what the tester's file says, if it does.
    pub(super) fn objection_to(&self, claim: &Attempt) -> Option<String> {
        if (self.outcome, self.score) != (claim.outcome, claim.score) {
            let [said, found] = [(claim.outcome, claim.score), (self.outcome, self.score)]
                .map(|(outcome, score)| format!("{} with {score} points", outcome.words()));
            return Some(format!("says that it was {said}, but replays as {found}"));
        }
        // An id or a line can change while the level plays as before.
        let untargeted = |written: &String| {
            let mut parts: Vec<_> = written.split_inclusive([':', '@']).collect();
            if written.starts_with(char::is_alphabetic) && parts.len() > 1 {
                parts.remove(1);
            }
            parts.concat()
        };
        let is_alike = self.shots.iter().map(untargeted).eq(claim.shots.iter().map(untargeted));
        (!is_alike).then(|| "lists other moves than it makes".into())
    }
}

/// Whether each of `attempts` wins when it is done again on `start`. `progress` sees those so far.
pub async fn wins_again(
    start: &Game,
    attempts: &[Arc<Attempt>],
    cancellation: &Cancellation,
    progress: impl Fn(&[bool]),
) -> Vec<bool> {
    let wins = |attempt: &Arc<Attempt>| {
        let mut game = start.clone();
        attempt.script_again().run_while(&mut game, None, |game| {
            game.outcome() == Outcome::Playing
                && game.steps() < MAX_ATTEMPT_STEPS
                && !cancellation.is_cancelled()
        });
        game.outcome() == Outcome::Won
    };
    let mut results = Vec::new();
    for batch in attempts.chunks(batch_size(cancellation)).take_while(|_| !cancellation.is_cancelled()) {
        results.extend(in_parallel(batch, None, cancellation, wins).await);
        progress(&results);
    }
    results
}
