//! The figures of one level's play-test. The names of these fields are a promise to scripts.

use serde::{Deserialize, Serialize};

use super::Checked;
use crate::analysis::{Estimate, FirstTries, WonByAttempt, percent, rounded};
use crate::playback::playtest::{Ending, Vote};
use crate::playback::words::capitalised;
use crate::runtime::syntax::counted;

/// All but the last three counts are of today's version of the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub testers: usize,
    pub attempts: usize,
    /// Those whose first try is known: no attempt of theirs before it is missing or left out.
    pub first_try_testers: usize,
    /// The share of those who won at it, with its 95% interval.
    pub first_try_win_rate: Option<f64>,
    pub first_try_win_rate_low: Option<f64>,
    pub first_try_win_rate_high: Option<f64>,
    /// The share of those who had won by each of their first ten tries. One who stopped has not.
    pub won_by_attempt: Option<WonByAttempt>,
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
    /// Attempts that wait for the level's errors to be mended.
    pub unchecked: usize,
}

impl Figures {
    pub(super) fn add_vote(&mut self, vote: Vote) {
        *[&mut self.too_easy, &mut self.right, &mut self.too_hard][vote as usize] += 1;
    }

    pub(super) fn count(&mut self, attempts: &[Checked]) {
        let current: Vec<_> = attempts.iter().filter(|checked| checked.run.is_some()).collect();
        let testers: Vec<_> = current.chunk_by(|a, b| a.tester == b.tester).collect();
        let is_won = |checked: &&Checked| checked.attempt.outcome == Ending::Won;
        let up_to_win = |own: &&[&Checked]| {
            let tries = own.iter().position(is_won).filter(|win| !own[*win].follows_gap)? + 1;
            Some((tries as f64, own[..tries].iter().map(|checked| checked.attempt.seconds).sum::<f64>()))
        };
        let (tries, seconds): (Vec<_>, Vec<_>) = testers.iter().filter_map(up_to_win).unzip();
        let firsts: Vec<_> = testers.iter().map(|own| own[0]).filter(|first| !first.follows_gap).collect();
        let (at_once, count) = (firsts.iter().copied().filter(is_won).count() as f64, firsts.len() as f64);
        // After a gap, it is not known which try a win was.
        let known = testers.iter().filter(|own| !own[0].follows_gap);
        let won_at: Vec<_> = known.map(|own| up_to_win(own).map(|(tries, _)| tries as usize)).collect();
        let rate = (count > 0.0).then(|| Estimate::of(at_once / count, count));
        *self = Self {
            testers: testers.len(),
            attempts: current.len(),
            first_try_win_rate: rate.map(|rate| rate.value),
            first_try_win_rate_low: rate.map(|rate| rate.low),
            first_try_win_rate_high: rate.map(|rate| rate.high),
            first_try_testers: firsts.len(),
            won_by_attempt: (count > 0.0).then(|| WonByAttempt::of(&won_at)),
            winners: testers.iter().filter(|own| own.iter().any(is_won)).count(),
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

    pub fn first_tries(&self) -> FirstTries {
        let (played, losing) = (self.first_try_testers, 1.0 - self.first_try_win_rate.unwrap_or(1.0));
        FirstTries { played, lost: (losing * played as f64).round() as usize }
    }

    /// A sentence for each that has something to say, and whether the designer should look into it.
    pub(super) fn sentences(&self, is_puzzle: bool) -> Vec<(String, bool)> {
        let percent = |share: Option<f64>| percent(share.unwrap_or(0.0));
        let [rate, low, high] =
            [self.first_try_win_rate, self.first_try_win_rate_low, self.first_try_win_rate_high].map(percent);
        let medians =
            self.tries_to_win.zip(self.seconds_to_win).map_or_else(String::new, |(tries, seconds)| {
                format!(
                    ", after a median of {tries} {} and {seconds} s",
                    if tries == 1.0 { "try" } else { "tries" }
                )
            });
        let unknown = self.testers - self.first_try_testers;
        let sentences = [
            (
                self.first_try_testers,
                format!(
                    "{rate} of {} won at the first try, between {low} and {high}",
                    counted(self.first_try_testers, "tester")
                ),
                false,
            ),
            (
                unknown,
                format!(
                    "No first try from {}: an earlier attempt is missing or left out",
                    counted(unknown, "tester")
                ),
                true,
            ),
            (
                self.first_try_testers,
                self.won_by_attempt.map(|curve| capitalised(&curve.words("testers"))).unwrap_or_default(),
                false,
            ),
            (self.winners, format!("{} won in the end{medians}", self.winners), false),
            (
                self.unchecked,
                format!(
                    "{} cannot be checked while the level has errors",
                    counted(self.unchecked, "attempt")
                ),
                true,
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
                format!(
                    "{} with fewer {} than the stored solution",
                    counted(self.unintended_wins, "win"),
                    if is_puzzle { "moves" } else { "birds" }
                ),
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
