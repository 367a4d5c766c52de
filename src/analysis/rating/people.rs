//! What a difficulty says of people. docs/dev/performance.md tells how the bands were fitted.

use serde::{Deserialize, Serialize};

use super::{percent, rounded};
use crate::analysis::moves::Kind;

/// A range holds the truth this often.
const COVERAGE: f64 = 0.8;
/// How finely the shares from 0 to 1 are weighed against testers' results.
const GRID: usize = 200;

/// Where people's first-try failure has lain, as its ends at a difficulty of 0 and at one of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub low: [f64; 2],
    pub high: [f64; 2],
}

impl Band {
    pub const SHOTS: Self = Self { low: [0.0, 0.19], high: [0.27, 1.0] };
    pub const PLACING: Self = Self { low: [0.0, 0.66], high: [0.72, 1.0] };

    /// For a level with these kinds of move. Nobody has published results for taps and cuts.
    pub(super) fn of(kinds: &[Kind]) -> Option<Self> {
        let both = |pick: fn(f64, f64) -> f64, a: [f64; 2], b: [f64; 2]| [pick(a[0], b[0]), pick(a[1], b[1])];
        match kinds {
            [Kind::Shot] => Some(Self::SHOTS),
            [Kind::Place] => Some(Self::PLACING),
            [Kind::Shot, Kind::Place] => Some(Self {
                low: both(f64::min, Self::SHOTS.low, Self::PLACING.low),
                high: both(f64::max, Self::SHOTS.high, Self::PLACING.high),
            }),
            _ => None,
        }
    }

    pub fn at(self, difficulty: f64) -> [f64; 2] {
        [self.low, self.high].map(|[easy, hard]| easy + (hard - easy) * difficulty)
    }
}

/// Of a level's own testers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstTries {
    pub played: usize,
    pub lost: usize,
}

/// The shares between which people's first-try failure lies, in four levels out of five.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PeopleRange {
    pub low: f64,
    pub high: f64,
    /// How many of the level's own testers it rests on too.
    pub testers: usize,
}

impl PeopleRange {
    pub(super) fn of(difficulty: f64, band: Option<Band>, testers: FirstTries) -> Option<Self> {
        let ends = band.map(|band| band.at(difficulty));
        let [low, high] = if testers.played == 0 { ends? } else { with_testers(ends, testers) };
        Some(Self { low: rounded(low), high: rounded(high), testers: testers.played })
    }

    /// As in "20–45%".
    pub fn shares(self) -> String {
        format!("{:.0}–{}", 100.0 * self.low, percent(self.high))
    }
}

/// Bayes' rule, from a belief that is even within the range, and even over the rest for one level in five.
fn with_testers(range: Option<[f64; 2]>, FirstTries { played, lost }: FirstTries) -> [f64; 2] {
    let [low, high] = range.unwrap_or([0.0, 1.0]);
    let shares = || (0..GRID).map(|cell| (cell as f64 + 0.5) / GRID as f64);
    let log_weight = |share: f64| {
        let is_within = (low..=high).contains(&share);
        let belief = if is_within { COVERAGE / (high - low) } else { (1.0 - COVERAGE) / (1.0 - high + low) };
        libm::log(belief) + lost as f64 * libm::log(share) + (played - lost) as f64 * libm::log(1.0 - share)
    };
    let most = shares().map(log_weight).fold(f64::MIN, f64::max);
    let sums = shares().scan(0.0, |sum, share| {
        *sum += libm::exp(log_weight(share) - most);
        Some(*sum)
    });
    let sums: Vec<f64> = sums.collect();
    let cell_at = |quantile: f64| sums.partition_point(|sum| *sum < quantile * sums[GRID - 1]) as f64;
    [cell_at((1.0 - COVERAGE) / 2.0), cell_at((1.0 + COVERAGE) / 2.0) + 1.0].map(|cell| cell / GRID as f64)
}
