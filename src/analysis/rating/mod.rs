//! How hard a level is for simulated players, and why. docs/analysis.md says how true that is of people.

mod player;
mod reasons;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use self::player::{SimulatedAttempt, SimulatedPlayer};
pub use self::reasons::{Approach, PigFate, SurvivalCause};
use super::ideas::Ideas;
use super::{Cancellation, Turn};

pub const DEFAULT_PLAYERS: usize = 1000;
pub const MAX_PLAYERS: usize = 1_000_000;
/// How many players give the first figure.
const FIRST_BATCH: usize = 16;
const STAR_STEP: u64 = 500;

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Population {
    pub players: usize,
    /// 1 is the people of Phy-Q and NovPhy. At 2, players have twice the ideas and half the errors.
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
        Self { players, skill: skill.unwrap_or(1.0), seed: 0 }
    }
}

/// A share of the players, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, for a share that was seen among `count`.
    pub fn of(share: f64, count: f64) -> Self {
        const Z: f64 = 1.96;
        let pull = Z * Z / count;
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let half = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Self { value: rounded(share), low: rounded(middle - half), high: rounded(middle + half) }
    }

    /// Half the interval's width.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether the two intervals are apart.
    pub fn differs_from(self, other: Self) -> bool {
        self.low > other.high || self.high < other.low
    }
}

pub fn rounded(share: f64) -> f64 {
    (share.clamp(0.0, 1.0) * 1000.0).round() / 1000.0 + 0.0
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub players: usize,
    /// The share of the players who lose at their first try.
    pub difficulty: Estimate,
    /// The share who win with their first bird, with their second, and so on.
    pub wins_by_birds: Vec<f64>,
    /// The difficulty with one more bird like the last.
    pub with_spare_bird: f64,
    /// The one that survives most often comes first.
    pub pigs: Vec<PigFate>,
    /// The commonest first.
    pub approaches: Vec<Approach>,
    /// The scores of some of the wins, in order.
    scores: Vec<u64>,
}

impl Rating {
    pub fn of(first: &Turn, population: Population, cancellation: &Cancellation) -> Self {
        Self::with_progress(first, population, cancellation, |_| {})
    }

    /// `progress` sees the rating each time that the players so far have grown by half.
    pub fn with_progress(
        first: &Turn,
        population: Population,
        cancellation: &Cancellation,
        mut progress: impl FnMut(Self),
    ) -> Self {
        let (ideas, mut attempts) = (Ideas::new(first), Vec::new());
        loop {
            let batch = attempts.len()..(attempts.len() * 3 / 2).max(FIRST_BATCH).min(population.players);
            // Other work gets the threads only between two parallel runs, so those are kept short.
            for numbers in batch.collect::<Vec<_>>().chunks(8 * rayon::current_num_threads()) {
                let play = |number: &usize| {
                    SimulatedPlayer::new(*number, population, cancellation).play(first, &ideas)
                };
                attempts.par_extend(numbers.par_iter().with_max_len(1).map(play));
            }
            let rating = Self::from(first, &attempts);
            if attempts.len() >= population.players || cancellation.is_cancelled() {
                return rating;
            }
            progress(rating);
        }
    }

    /// Kaplan and Meier's estimate, since some long games are dropped, with Greenwood's variance.
    fn from(first: &Turn, attempts: &[SimulatedAttempt]) -> Self {
        let count = |test: &dyn Fn(&SimulatedAttempt) -> bool| {
            attempts.iter().filter(|attempt| test(attempt)).count() as f64
        };
        let (mut losing, mut variance, mut wins_by_birds) = (1.0, 0.0, Vec::new());
        let mut fewest = attempts.len().max(1) as f64;
        for bird in 1..=first.ready.rules().shots_left().max(1) {
            let won = count(&|attempt| attempt.is_won && attempt.shots.len().max(1) == bird);
            let playing = count(&|attempt| attempt.shots.len().max(1) >= bird);
            wins_by_birds.push(rounded(losing * won / playing.max(1.0)));
            if playing > 0.0 {
                fewest = playing / losing;
                variance += if won < playing { won / (playing * (playing - won)) } else { 0.0 };
                losing *= 1.0 - won / playing;
            }
        }
        let counted =
            if variance > 0.0 && losing > 0.0 { (1.0 - losing) / (losing * variance) } else { fewest };
        let saved = count(&|attempt| attempt.is_won_with_spare == Some(true))
            / count(&|attempt| attempt.is_won_with_spare.is_some()).max(1.0);
        let mut scores: Vec<_> = attempts.iter().filter_map(|attempt| attempt.score).collect();
        scores.sort_unstable();
        Self {
            players: attempts.len(),
            difficulty: Estimate::of(losing, counted),
            wins_by_birds,
            with_spare_bird: rounded(losing * (1.0 - saved)),
            pigs: reasons::pig_fates(&first.ready, attempts, losing),
            approaches: reasons::approaches(&first.ready, attempts),
            scores,
        }
    }

    /// The difficulty with only the first `birds`.
    pub fn with_birds(&self, birds: usize) -> f64 {
        rounded(self.difficulty.value + self.wins_by_birds.iter().skip(birds).sum::<f64>())
    }

    /// Three rising scores from the players' wins and `also`. `None` if there is no win.
    pub fn stars(&self, also: Option<u64>) -> Option<[u64; 3]> {
        let mut scores: Vec<_> = self.scores.iter().copied().chain(also).collect();
        scores.sort_unstable();
        let last = scores.len().checked_sub(1)?;
        let [one, two, three] =
            [0, 5, 9].map(|tenths| scores[(last * tenths).div_ceil(10)] / STAR_STEP * STAR_STEP);
        let two = two.min(three.saturating_sub(STAR_STEP));
        Some([one.min(two.saturating_sub(STAR_STEP)), two, three])
    }
}
