//! A rating in words, the same in the editor and on the command line.

use super::reasons::{Approach, Fate, LossKind, NOTABLE_SHARE, Opening, Side, Trouble};
use super::{FirstTries, Rating};
use crate::analysis::Names;
use crate::playback::words::capitalised;
use crate::runtime::syntax::counted;

const MAX_OF_A_KIND: usize = 4;

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// With whether it tells of a way to lose.
pub type Sentence = (String, bool);

impl Fate {
    /// Follows the object's name.
    pub fn words(&self) -> Option<String> {
        let other = self.other.as_deref().unwrap_or("its goal");
        Some(match self.trouble? {
            Trouble::Unreachable => "is reached by no player".into(),
            Trouble::SeldomReached => "is hard to reach".into(),
            Trouble::TooTough => "is reached, but not hard enough".into(),
            Trouble::StaysIn => "is reached, but stays in the level".into(),
            Trouble::Unmoved => "stays where it is".into(),
            Trouble::Misses => format!("moves, but misses {other}"),
            Trouble::DoesNotStay => "gets there, but does not stay".into(),
            Trouble::DoesNotLeave => format!("does not get clear of {other}"),
        })
    }
}

impl Approach {
    pub fn words(&self, names: Names<'_>) -> String {
        let target = self.target.map(|target| names.of_part(target));
        let target = |otherwise: &str| target.clone().unwrap_or_else(|| otherwise.into());
        match self.opening {
            Opening::Lob => format!("A lob at {}", target("nothing in particular")),
            Opening::FlatShot => format!("A flat shot at {}", target("nothing in particular")),
            Opening::Tap => format!("Tapping {}", target("something made in play")),
            Opening::Cut => format!("Cutting {}", target("a joint")),
            Opening::Place(None) => format!("Placing {}", target("a piece")),
            Opening::Place(Some((side, beside))) => {
                let side = match side {
                    Side::Above => "above",
                    Side::Below => "below",
                    Side::LeftOf => "to the left of",
                    Side::RightOf => "to the right of",
                };
                format!("Placing {} {side} {}", target("a piece"), names.of_part(beside))
            }
        }
    }
}

impl Rating {
    /// "Easy" to "Very hard", by the players' own figure, unless testers have shown that to be off.
    pub fn word(&self, testers: FirstTries) -> &'static str {
        let tested = self.people(testers).filter(|range| range.testers > 0);
        match tested.map_or(self.difficulty.value, |range| self.difficulty.value.clamp(range.low, range.high))
        {
            ..0.3 => "Easy",
            ..0.6 => "Medium",
            ..0.85 => "Hard",
            _ => "Very hard",
        }
    }

    /// As in "Difficulty 0.62, hard • people 20–75%".
    pub fn headline(&self, testers: FirstTries) -> String {
        let people = self
            .people(testers)
            .map_or("untried on people".into(), |range| format!("people {}", range.shares()));
        format!("Difficulty {:.2}, {} • {people}", self.difficulty.value, self.word(testers).to_lowercase())
    }

    /// How far to trust it.
    pub fn words_of_people(&self, testers: FirstTries) -> String {
        match self.people(testers) {
            None => {
                "There are no people's results for taps and cuts, so people may do quite otherwise".into()
            }
            Some(range) if range.testers == 0 => {
                format!("Expect {} of people to lose their first try", range.shares())
            }
            Some(range) => format!(
                "With {}, expect {} of people to lose their first try",
                counted(range.testers, "tester"),
                range.shares()
            ),
        }
    }

    /// How the losers lost, and then what else there is to know. The approaches are apart, since they can be watched.
    pub fn sentences(&self, names: Names<'_>) -> Vec<Sentence> {
        let reasons = &self.reasons;
        // Where the level states no goal, its pigs' fates say it all.
        let notable = reasons.losses.iter().enumerate().filter_map(|(rank, loss)| {
            let least = if rank == 0 { 0.01 } else { NOTABLE_SHARE };
            (loss.share >= least && loss.rule.is_some()).then_some(loss)
        });
        let troubled: Vec<_> = reasons.fates.iter().filter_map(|fate| Some((fate, fate.words()?))).collect();
        let unmet =
            notable.clone().filter(|loss| matches!(loss.kind, LossKind::OutOfMoves | LossKind::OutOfTime));
        // One goal about one thing takes one sentence.
        let (because, troubled) = match &troubled[..] {
            [(fate, words)] if unmet.map(|loss| loss.rule).eq([fate.rule]) => {
                (format!(": {} {words}", names.of_part(fate.object)), &[][..])
            }
            troubled => (String::new(), troubled),
        };
        let losses = notable.take(MAX_OF_A_KIND).map(|loss| {
            let (share, words) = (percent(loss.share), &loss.words);
            match loss.kind {
                LossKind::Rule | LossKind::Unreachable => format!("{share} lose with “{words}”"),
                LossKind::OutOfMoves => format!("{share} do not meet “{words}”{because}"),
                LossKind::OutOfTime => format!("{share} run out of time for “{words}”{because}"),
            }
        });
        let fates = troubled.iter().take(MAX_OF_A_KIND).map(|(fate, words)| {
            format!("{} lose to {}, which {words}", percent(fate.share), names.of_part(fate.object))
        });
        let switches = reasons.switches.iter().take(MAX_OF_A_KIND).map(|switch| {
            format!(
                "{} in {} of wins, and {} of losses",
                switch.words,
                percent(switch.of_winners),
                percent(switch.of_losers)
            )
        });
        let birds = self.wins_by_birds.len().checked_sub(1).map(|fewer| {
            format!(
                "One bird fewer gives {:.2}, and one more {:.2}",
                self.with_birds(fewer),
                self.with_spare_bird
            )
        });
        let stars: Vec<_> =
            reasons.stars.iter().map(|star| format!("“{}” {}", star.words, percent(star.share))).collect();
        let stars = (!stars.is_empty()).then(|| format!("Of the winners, stars go for {}", stars.join(", ")));
        let troubles = losses.chain(fates).map(|words| (capitalised(&words), true));
        troubles.chain(switches.chain(birds).chain(stars).map(|words| (words, false))).collect()
    }
}
