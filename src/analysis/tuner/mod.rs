//! Other versions of a level: one at a given difficulty, or several that rise through a span.
//!
//! Both come from one [`search::Search`]. It turns the level's dials, rejects by the cheap checks, has a few players
//! rate what is left, and learns from them where to look next.

mod dial;
mod free;
mod lineup;
mod model;
mod original;
mod search;
mod suggesting;
#[cfg(test)]
mod tests;
mod tuning;
mod variations;

pub use self::dial::words_for;
pub use self::suggesting::suggested_ranges;
pub use self::tuning::{MAX_SUGGESTIONS, Tuned, Tuner};
pub use self::variations::{MAX_VARIATIONS, Variations, Varier, numbered_names};
use serde::{Deserialize, Serialize};

use super::{Rating, Solution, percent};
use crate::runtime::level::{self, Level, Range, StatementId};
use crate::runtime::syntax::number;

/// A share of the players this near its target has reached it.
pub const TOLERANCE: f64 = 0.05;

/// That a `losing` share of the players have not won after so many `tries`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub losing: f64,
    pub tries: usize,
}

impl Target {
    pub fn difficulty(losing: f64) -> Self {
        Self { losing, tries: 1 }
    }

    /// That half the players win within so many.
    pub fn tries(tries: usize) -> Self {
        Self { losing: 0.5, tries }
    }

    pub fn is_reached_by(self, losing: f64) -> bool {
        (losing - self.losing).abs() <= TOLERANCE + 1e-9
    }

    /// As in "0.47", or "53% win within 3 tries".
    pub fn figure(self, losing: f64) -> String {
        match self.tries {
            1 => format!("{losing:.2}"),
            tries => format!("{} win within {tries} tries", percent(1.0 - losing)),
        }
    }

    /// As in "0.5", or "half within 3 tries".
    pub fn words(self) -> String {
        match self.tries {
            1 => number::format(number::round_to_six_digits(self.losing)),
            tries => format!("half within {tries} tries"),
        }
    }
}

/// A version of a level. It stands, does not win itself, keeps the level's idea and has a forgiving win.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    /// As in "1 more bird; the left post in glass".
    pub words: String,
    /// Its statements have the ids that they had.
    #[serde(with = "level::with_ids")]
    pub level: Level,
    /// By the players that rate any level, but with no more tries than the target has.
    pub rating: Rating,
    /// The share of them who have not won after those.
    pub losing: f64,
    pub solution: Solution,
    values: Vec<(StatementId, f64)>,
    /// How much a player who knew the level would notice.
    visibility: f64,
    place: model::Place,
}

impl Variant {
    /// Each range that it changes, with the value that it gives it.
    pub fn values(&self) -> impl Iterator<Item = (&Range, f64)> {
        let value_of = |id| self.values.iter().find(|(own, _)| *own == id).map(|(_, value)| *value);
        self.level.ranges().filter_map(move |(id, range)| Some((range, value_of(id)?)))
    }

    /// Whether both are one version of a level, as two reports of a search may have it.
    pub fn is(&self, other: &Self) -> bool {
        (&self.place, &self.words, &self.rating) == (&other.place, &other.words, &other.rating)
    }

    /// How many of its `@star` rules none of the winners met.
    pub fn unearned_stars(&self) -> usize {
        self.rating.reasons.stars.iter().filter(|star| star.share == 0.0).count()
    }
}
