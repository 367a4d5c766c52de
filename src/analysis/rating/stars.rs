//! Three stars that suit how players win.

use serde::{Deserialize, Serialize};

use super::Rating;
use super::player::Attempt;
use crate::level_ops::set_setting;
use crate::runtime::level::{Condition, Content, Level, Rule, RuleKind, Stars, Test};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::syntax::FieldType as _;

const STAR_STEP: u64 = 500;

/// Of the wins that were played out, each from the worst to the best.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Wins {
    scores: Vec<u64>,
    moves: Vec<u32>,
    seconds: Vec<u32>,
}

impl Wins {
    pub fn of<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Self {
        let mut wins = Self::default();
        for (attempt, score) in attempts.filter_map(|attempt| Some((attempt, attempt.score?))) {
            wins.scores.push(score);
            wins.moves.push(attempt.moves.len() as u32);
            wins.seconds.push(attempt.end.steps / STEPS_PER_SECOND + 1);
        }
        wins.scores.sort_unstable();
        wins.moves.sort_unstable_by(|a, b| b.cmp(a));
        wins.seconds.sort_unstable_by(|a, b| b.cmp(a));
        wins
    }
}

/// The worst, the median and the 90th percentile.
fn thresholds<T: Copy>(sorted: &[T]) -> Option<[T; 3]> {
    let last = sorted.len().checked_sub(1)?;
    Some([0, 5, 9].map(|tenths| sorted[(last * tenths).div_ceil(10)]))
}

#[derive(Clone, Debug, PartialEq)]
pub enum StarSuggestion {
    Scores([u64; 3]),
    /// For a level with no score: by the number of moves, or where that hardly differs, by the time.
    Rules(Box<[Rule; 3]>),
}

impl StarSuggestion {
    pub fn words(&self) -> String {
        match self {
            Self::Scores([one, two, three]) => format!("Stars at {one}, {two} and {three}"),
            Self::Rules(rules) => {
                let [one, two, three] = rules.each_ref().map(|rule| match rule.condition.test {
                    Test::Moves(moves) => moves.to_string(),
                    Test::Time(seconds) | Test::Score(seconds) => seconds.to_string(),
                    Test::Things { .. } => String::new(),
                });
                let unit = if matches!(rules[0].condition.test, Test::Moves(_)) { "moves" } else { "s" };
                format!("Stars for a win within {one}, {two} and {three} {unit}")
            }
        }
    }

    /// Scores replace the `stars` that the level has, and rules are added.
    pub fn apply(&self, level: &mut Level) {
        match self {
            Self::Scores(scores) => set_setting(level, "stars", &Stars(*scores).to_value()),
            Self::Rules(rules) => {
                for rule in rules.iter() {
                    level.put(None, Content::Rule(Box::new(rule.clone())));
                }
            }
        }
    }
}

impl Rating {
    /// Three rising scores from the players' wins and `also`. `None` if there is no win, or no win scores.
    pub fn star_scores(&self, also: Option<u64>) -> Option<[u64; 3]> {
        let mut scores: Vec<_> = self.wins.scores.iter().copied().chain(also).collect();
        scores.sort_unstable();
        let [one, two, three] = thresholds(&scores)?.map(|score| score / STAR_STEP * STAR_STEP);
        let two = two.min(three.saturating_sub(STAR_STEP));
        (three > 0).then_some([one.min(two.saturating_sub(STAR_STEP)), two, three])
    }

    /// `None` if nobody won, or the level has `@star` lines of its own.
    pub fn stars(&self, level: &Level, also: Option<u64>) -> Option<StarSuggestion> {
        if level.rules().any(|(_, rule)| rule.kind == RuleKind::Star) {
            return None;
        } else if let Some(scores) = self.star_scores(also) {
            return Some(StarSuggestion::Scores(scores));
        }
        let rising =
            |[one, two, three]: [u32; 3]| [one.max(two + 1).max(three + 2), two.max(three + 1), three];
        let star = |is_negated, test| Rule {
            condition: Condition { is_negated, test },
            ..Rule::new(RuleKind::Star, Test::Moves(0))
        };
        let (moves, seconds) = (thresholds(&self.wins.moves)?, thresholds(&self.wins.seconds)?);
        Some(StarSuggestion::Rules(Box::new(if moves[0] > moves[2] {
            rising(moves).map(|moves| star(false, Test::Moves(moves)))
        } else {
            rising(seconds).map(|seconds| star(true, Test::Time(seconds.into())))
        })))
    }
}
