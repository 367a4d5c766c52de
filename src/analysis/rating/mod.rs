//! How hard a level is for simulated players, and why. docs/analysis.md says how true that is of people.

mod estimate;
mod explaining;
mod hand;
mod mind;
mod people;
mod player;
mod reasons;
mod retries;
mod stars;
mod study;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::estimate::{Estimate, rounded};
pub use self::explaining::percent;
use self::mind::FirstIdeas;
pub use self::people::{Band, FirstTries, PeopleRange};
use self::player::{Attempt, SimulatedPlayer};
pub use self::reasons::{LossKind, Reasons, Trouble};
pub use self::retries::{MAX_TRIES, WonByAttempt};
pub use self::stars::StarSuggestion;
use self::stars::Wins;
use self::study::weight_of;
use super::moves::Kind;
use super::{Cancellation, Trials, in_parallel};

/// Enough for ±0.05 at any difficulty.
pub const DEFAULT_PLAYERS: usize = 400;
pub const MAX_PLAYERS: usize = 1_000_000;
/// How many players give the first figure.
pub const FIRST_BATCH: usize = 16;
/// One in so many of the losers tries again, and at least so many of them.
const RETRYING: (usize, usize) = (5, 8);

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    pub players: usize,
    /// The number of the first of them. Those with other numbers are other people, who have the same ideas to draw on.
    pub first: usize,
    /// 1 is the people of the published studies. At 2, players have twice the ideas and half the errors.
    pub skill: f64,
    /// Another seed gives other players.
    pub seed: u64,
}

impl Population {
    pub fn of(players: usize) -> Self {
        Self::fitted(players, None)
    }

    /// With the `skill` that a project has from its play-test, if any.
    pub fn fitted(players: usize, skill: Option<f64>) -> Self {
        Self { players, first: 0, skill: skill.unwrap_or(1.0), seed: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub players: usize,
    /// The share of the players who lose at their first try.
    pub difficulty: Estimate,
    /// How far people have been from that in levels with such moves. `None` if no people have played any.
    band: Option<Band>,
    /// `None` until the losers have tried again.
    pub won_by_attempt: Option<WonByAttempt>,
    /// The share who win their first try with one bird, with two, and so on. Empty in a level with none.
    pub wins_by_birds: Vec<f64>,
    /// The part of the first of those who need no bird at all.
    birdless_wins: f64,
    /// The share who win it with their first move.
    pub first_move_wins: f64,
    /// The difficulty with one more bird like the last.
    pub with_spare_bird: f64,
    pub reasons: Reasons,
    wins: Wins,
}

impl Rating {
    /// Of first tries alone.
    pub async fn of(trials: &Trials, population: Population, cancellation: &Cancellation) -> Self {
        Self::with_tries(trials, population, 1, cancellation, |_| {}).await
    }

    /// `progress` sees the rating each time that the players so far have grown by half, and before they try again.
    pub async fn with_retries(
        trials: &Trials,
        population: Population,
        cancellation: &Cancellation,
        progress: impl FnMut(Self),
    ) -> Self {
        Self::with_tries(trials, population, MAX_TRIES, cancellation, progress).await
    }

    /// The same, where the players give up after `most` tries.
    pub(super) async fn with_tries(
        trials: &Trials,
        population: Population,
        most: usize,
        cancellation: &Cancellation,
        mut progress: impl FnMut(Self),
    ) -> Self {
        let level = (trials, &FirstIdeas::default());
        let attempts =
            first_tries(level, population, cancellation, |so_far| progress(Self::from(trials, so_far, &[])))
                .await;
        if most == 1 {
            return Self::from(trials, &attempts, &[]);
        }
        let losers: Vec<_> = (population.first..)
            .zip(&attempts)
            .filter(|(_, first)| first.weight > 0.0 && !first.end.is_won)
            .collect();
        let retrying = &losers[..losers.len().div_ceil(RETRYING.0).max(RETRYING.1).min(losers.len())];
        let wins = in_parallel(retrying, Some(trials), cancellation, |(number, first)| {
            SimulatedPlayer::new(*number, population, level, cancellation).try_again(first, most)
        })
        .await;
        let tries: Vec<_> = wins.iter().map(|win| win.as_ref().map(|(tries, _)| *tries)).collect();
        let weight = losers.len() as f64 / retrying.len().max(1) as f64;
        let later_wins: Vec<_> =
            wins.into_iter().flatten().map(|(_, win)| Attempt { weight, ..win }).collect();
        let rating = Self::from(trials, &attempts, &later_wins);
        Self { won_by_attempt: Some(WonByAttempt::after_losses(rating.difficulty.value, &tries)), ..rating }
    }

    fn from(trials: &Trials, attempts: &[Attempt], later_wins: &[Attempt]) -> Self {
        let total = weight_of(attempts).max(1.0);
        let share = |test: &dyn Fn(&Attempt) -> bool| {
            weight_of(attempts.iter().filter(|attempt| test(attempt))) / total
        };
        let losing = 1.0 - share(&|attempt| attempt.end.is_won);
        // Kish's effective size, since the long games that were followed stand for several.
        let counted = total * total
            / attempts.iter().map(|attempt| attempt.weight * attempt.weight).sum::<f64>().max(1.0);
        let saved = share(&|attempt| attempt.is_won_with_spare == Some(true))
            / share(&|attempt| attempt.is_won_with_spare.is_some()).max(f64::MIN_POSITIVE);
        let with_birds =
            |birds| rounded(share(&|attempt| attempt.end.is_won && attempt.shots().max(1) == birds));
        Self {
            players: attempts.len(),
            difficulty: Estimate::of(losing, counted),
            band: Band::of(&Kind::all_in(trials.start())),
            won_by_attempt: None,
            wins_by_birds: (1..=trials.start().rules().shots_left()).map(with_birds).collect(),
            birdless_wins: rounded(share(&|attempt| attempt.end.is_won && attempt.shots() == 0)),
            first_move_wins: rounded(share(&|attempt| attempt.end.is_won && attempt.moves.len() <= 1)),
            with_spare_bird: rounded(losing * (1.0 - saved)),
            reasons: Reasons::of(trials, attempts, later_wins),
            wins: Wins::of(attempts.iter().chain(later_wins)),
        }
    }

    /// The share who have not won after so many `tries`, or after as many as were made.
    pub fn losing_after(&self, tries: usize) -> f64 {
        let curve = self.won_by_attempt.filter(|_| tries > 1);
        curve.map_or(self.difficulty.value, |curve| rounded(1.0 - curve.0[tries.min(MAX_TRIES) - 1]))
    }

    /// The difficulty with only the first `birds`.
    pub fn with_birds(&self, birds: usize) -> f64 {
        let unaffected = if birds == 0 { self.birdless_wins } else { 0.0 };
        rounded(self.difficulty.value + self.wins_by_birds.iter().skip(birds).sum::<f64>() - unaffected)
    }

    /// Where people's first-try failure is likely to lie, given the level's own `testers`. `None` if nothing tells.
    pub fn people(&self, testers: FirstTries) -> Option<PeopleRange> {
        PeopleRange::of(self.difficulty.value, self.band, testers)
    }
}

async fn first_tries(
    level: (&Trials, &FirstIdeas),
    population: Population,
    cancellation: &Cancellation,
    mut progress: impl FnMut(&[Attempt]),
) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    while attempts.len() < population.players && !cancellation.is_cancelled() {
        let batch: Vec<_> =
            (attempts.len()..(attempts.len() * 3 / 2).max(FIRST_BATCH).min(population.players)).collect();
        attempts.extend(
            in_parallel(&batch, Some(level.0), cancellation, |number| {
                SimulatedPlayer::new(population.first + number, population, level, cancellation).first_try()
            })
            .await,
        );
        progress(&attempts);
    }
    attempts
}
