//! Reading a stranger's file.

use serde::Deserialize;

use super::{FORMAT, MAX_ATTEMPT_STEPS, MAX_BYTES, MAX_COMMENT, MAX_MOVES, MAX_NAME, Results};
use crate::runtime::level::Move;
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, decode_unicode, grouped};

const MAX_ATTEMPTS: usize = 10_000;
/// Of all attempts together: 46 hours of play.
const MAX_STEPS: u64 = 10_000_000;
/// In characters, of an id, a title, a level's key or a version.
const MAX_LABEL: usize = 1000;
/// A week.
const MAX_SECONDS: f64 = 604_800.0;
const MAX_CAUSE: usize = 160;

/// The part of `text` that is meant as results, without the words that a tester has put around them.
pub fn results_within(text: &str) -> Option<&str> {
    let start = text[..text.find("\"playtest\"")?].rfind('{')?;
    let start = if text.trim_start().starts_with('{') { 0 } else { start };
    let end = text.rfind('}').filter(|end| *end > start).map_or(text.len(), |end| end + 1);
    Some(&text[start..end]).filter(|results| results.contains("\"tester\""))
}

impl Results {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Version {
            playtest: Option<u64>,
        }
        let refusal = |code, message: &str| UnlocatedProblem::new(code, message).of_whole_file();
        let unreadable = |message: &str| refusal(Code::UnreadableFile, message);
        if bytes.len() as u64 > MAX_BYTES {
            return Err(refusal(Code::Limit, "these results are past the limit of 32 MiB"));
        }
        let text = decode_unicode(bytes)
            .ok_or_else(|| unreadable("this is not UTF-8 text; ask for the file as the game saved it"))?;
        if text.trim().is_empty() {
            return Err(unreadable("this file is empty; ask for it again"));
        }
        let version = text.trim_start().starts_with('{').then(|| serde_json::from_str::<Version>(&text));
        match version.transpose().map_err(located)?.and_then(|version| version.playtest) {
            None => return Err(unreadable("these are not the results of a play-test")),
            Some(format) if format > FORMAT.into() => {
                return Err(unreadable("these results are in a newer format; upgrade Topple to open them"));
            }
            Some(_) => {}
        }
        let results: Self = serde_json::from_str(&text).map_err(located)?;
        match (results.excess(), results.fault()) {
            (Some(excess), _) => Err(refusal(Code::Limit, &excess)),
            (_, Some(fault)) => Err(unreadable(&fault)),
            _ => Ok(results),
        }
    }

    fn excess(&self) -> Option<String> {
        let length = |text: &String| text.chars().count() as u64;
        let (opinions, steps) =
            (&self.tester.opinions, || self.attempts.iter().map(|attempt| u64::from(attempt.steps)));
        let labels = self
            .attempts
            .iter()
            .flat_map(|attempt| [&attempt.label.id, &attempt.label.level.key, &attempt.label.level.version]);
        let labels = labels
            .chain(opinions.iter().flat_map(|opinion| [&opinion.level.key, &opinion.level.version]))
            .chain([&self.game, &self.title, &self.tester.id]);
        let limits = [
            (Some(self.attempts.len() as u64), MAX_ATTEMPTS as u64, "attempts"),
            (Some(opinions.len() as u64), MAX_ATTEMPTS as u64, "opinions"),
            (steps().max(), MAX_ATTEMPT_STEPS.into(), "steps in an attempt"),
            (Some(steps().sum()), MAX_STEPS, "steps in all"),
            (Some(length(&self.tester.name)), MAX_NAME as u64, "characters in a name"),
            (
                opinions.iter().map(|opinion| length(&opinion.comment)).max(),
                MAX_COMMENT as u64,
                "characters in a comment",
            ),
            (labels.map(length).max(), MAX_LABEL as u64, "characters in an id, a title or a level's name"),
        ];
        let (_, limit, what) = limits.into_iter().find(|(found, limit, _)| *found > Some(*limit))?;
        Some(format!("these results are past the limit of {} {what}", grouped(limit)))
    }

    fn fault(&self) -> Option<String> {
        self.attempts.iter().find_map(|attempt| {
            let fault = if !(0.0..=MAX_SECONDS).contains(&attempt.seconds) {
                "a time out of range"
            } else if attempt.actions.actions().any(|action| action.is_none()) {
                "an action with a number out of range"
            } else if !attempt.actions.actions().flatten().is_sorted_by_key(|(step, _)| step) {
                "actions out of order"
            } else if attempt.shots.len() > MAX_MOVES
                || attempt.shots.iter().any(|shot| shot.parse::<Move>().is_err())
            {
                "moves that cannot be made"
            } else {
                return None;
            };
            Some(format!("attempt {} has {fault}", attempt.label.number))
        })
    }
}

fn located(error: serde_json::Error) -> Problem {
    let described = error.to_string();
    let cause: String = described
        .rsplit_once(" at line ")
        .map_or(&*described, |(cause, _)| cause)
        .chars()
        .take(MAX_CAUSE)
        .collect();
    let message = if error.is_eof() {
        "these results are cut short; ask for the file again".into()
    } else {
        format!("these results are malformed: {cause}")
    };
    UnlocatedProblem::new(Code::UnreadableFile, message).at(error.line() as u32, error.column().max(1) as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::playback::playtest::Opinion;
    use crate::testing::{awkward_text, scripted_results, seeded};

    proptest! {
        #![proptest_config(seeded(60))]
        #[test]
        fn any_text_is_read_back_from_a_file_or_a_message(texts in prop::array::uniform5(awkward_text())) {
            let [game, title, name, key, comment] = texts;
            let mut results = Results { game, title, ..scripted_results("one", &[(&key, "birds 0", "0:1")]) };
            let opinion = Opinion { level: results.attempts[0].label.level.clone(), vote: None, comment };
            (results.tester.name, results.tester.opinions) = (name, vec![opinion]);
            let message = format!("Hello :{{\n{}\nBye", results.to_text());
            for text in [&results.to_text(), results_within(&message).unwrap()] {
                prop_assert_eq!(Results::parse(text.as_bytes()), Ok(results.clone()));
            }
        }
    }
}
