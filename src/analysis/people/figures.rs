//! The figures of one level's play-test. The names of these fields are a promise to scripts.

use serde::Serialize;

use super::Checked;
use crate::analysis::Estimate;
use crate::analysis::rating::rounded;
use crate::playback::playtest::{Ending, Vote};
use crate::runtime::syntax::counted;

/// All but the last two are of today's version of the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    pub testers: usize,
    pub attempts: usize,
    /// The share who won at their first try, with its 95% interval.
    pub first_try_win_rate: Option<f64>,
    pub first_try_win_rate_low: Option<f64>,
    pub first_try_win_rate_high: Option<f64>,
    pub winners: usize,
    /// Medians over the winners, up to and with the first win of each.
    pub tries_to_win: Option<f64>,
    pub seconds_to_win: Option<f64>,
    /// Those who never won it, and played nothing after it.
    pub gave_up: usize,
    pub too_easy: usize,
    pub right: usize,
    pub too_hard: usize,
    pub unintended_wins: usize,
    pub older_attempts: usize,
    /// Attempts that replay otherwise than their file says.
    pub left_out: usize,
}

impl Figures {
    pub(super) fn add_vote(&mut self, vote: Vote) {
        *[&mut self.too_easy, &mut self.right, &mut self.too_hard][vote as usize] += 1;
    }

    pub(super) fn count(&mut self, attempts: &[Checked]) {
        let current: Vec<_> = attempts.iter().filter(|checked| checked.run.is_some()).collect();
        let testers: Vec<_> = current.chunk_by(|a, b| a.tester == b.tester).collect();
        let up_to_win = |own: &&[&Checked]| {
            let tries = own.iter().position(|checked| checked.attempt.outcome == Ending::Won)? + 1;
            Some((tries as f64, own[..tries].iter().map(|checked| checked.attempt.seconds).sum::<f64>()))
        };
        let (tries, seconds): (Vec<_>, Vec<_>) = testers.iter().filter_map(up_to_win).unzip();
        let (at_once, count) =
            (tries.iter().filter(|tries| **tries == 1.0).count() as f64, testers.len() as f64);
        let rate = (count > 0.0).then(|| Estimate::of(at_once / count, count));
        *self = Self {
            testers: testers.len(),
            attempts: current.len(),
            first_try_win_rate: rate.map(|rate| rate.value),
            first_try_win_rate_low: rate.map(|rate| rate.low),
            first_try_win_rate_high: rate.map(|rate| rate.high),
            winners: tries.len(),
            tries_to_win: median(tries),
            seconds_to_win: median(seconds).map(f64::round),
            unintended_wins: current.iter().filter(|checked| checked.is_unintended).count(),
            older_attempts: attempts.len() - current.len(),
            ..self.clone()
        };
    }

    /// As the simulated players' is: the share who lose at their first try.
    pub fn difficulty(&self) -> Option<Estimate> {
        let losing = |rate: Option<f64>| Some(rounded(1.0 - rate?));
        Some(Estimate {
            value: losing(self.first_try_win_rate)?,
            low: losing(self.first_try_win_rate_high)?,
            high: losing(self.first_try_win_rate_low)?,
        })
    }

    /// A sentence for each that has something to say, and whether the designer should look into it.
    pub fn sentences(&self) -> Vec<(String, bool)> {
        let percent = |share: Option<f64>| format!("{:.0}%", 100.0 * share.unwrap_or(0.0));
        let [rate, low, high] =
            [self.first_try_win_rate, self.first_try_win_rate_low, self.first_try_win_rate_high].map(percent);
        let (tries, seconds) = (self.tries_to_win.unwrap_or(0.0), self.seconds_to_win.unwrap_or(0.0));
        let tries = if tries == 1.0 { "1 try".into() } else { format!("{tries} tries") };
        let sentences = [
            (
                self.testers,
                format!(
                    "{rate} of {} won at the first try, between {low} and {high}",
                    counted(self.testers, "tester")
                ),
                false,
            ),
            (
                self.winners,
                format!("{} won in the end, after a median of {tries} and {seconds} s", self.winners),
                false,
            ),
            (
                self.too_easy + self.right + self.too_hard,
                format!(
                    "Votes: {} too easy, {} right, {} too hard",
                    self.too_easy, self.right, self.too_hard
                ),
                false,
            ),
            (self.gave_up, format!("{} gave up here", self.gave_up), true),
            (
                self.unintended_wins,
                format!("{} with fewer birds than the stored solution", counted(self.unintended_wins, "win")),
                true,
            ),
            (
                self.left_out,
                format!(
                    "{} left out, for replaying otherwise than the file says",
                    counted(self.left_out, "attempt")
                ),
                true,
            ),
            (
                self.older_attempts,
                format!(
                    "{} at an older version, not checked or counted",
                    counted(self.older_attempts, "attempt")
                ),
                false,
            ),
        ];
        sentences
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(_, words, is_warning)| (words, is_warning))
            .collect()
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len().checked_sub(1)? / 2)? + values[values.len() / 2]) / 2.0)
}
