//! Another version of a level, as `tune` and `vary` print it.

use serde::Serialize;

use super::solved::Difficulty;
use crate::analysis::{FirstTries, Variant, spelled};
use crate::runtime::level::{Content, Level};
use crate::runtime::syntax::number;

pub fn parse_difficulty(text: &str) -> Result<f64, &'static str> {
    number::parse(text).filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1")
}

#[derive(Serialize)]
pub struct Entry {
    pub description: String,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    shots: Vec<String>,
    /// Those of the objects and joints that it changes, in the level that it was made from.
    lines: Vec<u32>,
    values: Vec<RangeValue>,
}

#[derive(Serialize)]
struct RangeValue {
    name: String,
    key: String,
    value: f64,
}

impl Entry {
    pub fn of(variant: &Variant, original: &Level) -> Self {
        let lines = original.line_numbers();
        let changed = variant.level.differences_from(original).into_iter().filter(|id| {
            matches!(
                original.statement(*id).map(|old| old.content()),
                Some(Content::Object(_) | Content::Joint(_))
            )
        });
        let values = variant.values().map(|(range, value)| RangeValue {
            name: range.name.to_string(),
            key: range.key.to_string(),
            value,
        });
        Self {
            description: variant.words.clone(),
            difficulty: Difficulty::of(&variant.rating, FirstTries::default()),
            shots: spelled(&variant.solution.moves),
            lines: changed.map(|id| lines.of(id)).collect(),
            values: values.collect(),
        }
    }
}
