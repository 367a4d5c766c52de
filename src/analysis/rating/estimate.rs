//! Shares of players, and how sure they are.

use serde::{Deserialize, Serialize};

/// A share of the players, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
