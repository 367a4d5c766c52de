//! How many tries it takes to win.

use serde::{Deserialize, Serialize};

use super::{percent, rounded};

pub const MAX_TRIES: usize = 10;

/// The share of the players who have won by their first try, by their second, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WonByAttempt(pub [f64; MAX_TRIES]);

impl WonByAttempt {
    /// From the try at which each player first won, if any did.
    pub fn of(tries: &[Option<usize>]) -> Self {
        Self::after_losses(1.0, tries)
    }

    /// The same, for a sample of the `losing` share who lost their first.
    pub(super) fn after_losses(losing: f64, tries: &[Option<usize>]) -> Self {
        Self(std::array::from_fn(|index| {
            let won = tries.iter().flatten().filter(|tries| **tries <= index + 1).count();
            rounded(1.0 - losing * (1.0 - won as f64 / tries.len().max(1) as f64))
        }))
    }

    /// The first try by which half have won.
    pub fn median(self) -> Option<usize> {
        self.0.iter().position(|share| *share >= 0.5).map(|index| index + 1)
    }

    /// As in "most players win within 4 tries".
    pub fn words(self, who: &str) -> String {
        match (self.median(), self.0[MAX_TRIES - 1]) {
            (Some(1), _) => format!("most {who} win at their first try"),
            (Some(tries), _) => format!("most {who} win within {tries} tries"),
            (None, 0.0) => format!("no {who} win within {MAX_TRIES} tries"),
            (None, share) => format!("only {} of {who} win within {MAX_TRIES} tries", percent(share)),
        }
    }
}
