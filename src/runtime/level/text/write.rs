//! Writes a statement as a line, with the spacing of the line that it replaces or follows.

use super::read::{ParsedLine, content_of, read};
use super::tokens::{Quotes, Token, tokenize};
use crate::runtime::level::Content;
use crate::runtime::syntax::{Choice as _, Commas, Properties, Value, is_word, number};

impl Content {
    /// The words before any key, as they are written, and the keys.
    fn parts(&self) -> (Vec<String>, Option<&Properties>) {
        let name = |name: &str| Value::text(name).to_string();
        match self {
            Self::Object(object) => {
                let pose = [object.pose.position.x, object.pose.position.y, object.pose.rotation];
                let words = [as_field(&object.prefab)].into_iter().chain(pose.map(number::format));
                (words.collect(), Some(&object.overrides))
            }
            Self::Birds(birds) if birds.are_plain() => {
                (vec!["birds".into(), birds.0.len().to_string()], None)
            }
            Self::Birds(birds) => {
                (["birds"].into_iter().chain(birds.0.iter().map(|n| &**n)).map(as_field).collect(), None)
            }
            Self::Settings(properties) => (vec!["@level".into()], Some(properties)),
            Self::Layer(layer) => (vec!["@layer".into(), name(&layer.name)], Some(&layer.properties)),
            Self::Tiles(layer) => (vec!["@tiles".into(), name(&layer.name)], Some(&layer.properties)),
            Self::Joint(joint) => {
                let words =
                    ["@joint".into(), joint.kind.name().into(), name(&joint.ends[0]), name(&joint.ends[1])];
                let pivot = joint.pivot.iter().flat_map(|pivot| pivot.to_array()).map(number::format);
                (words.into_iter().chain(pivot).collect(), Some(&joint.properties))
            }
            Self::Rule(rule) => (rule.words(), Some(&rule.properties)),
            Self::Solution(solution) => (
                ["@solution".into()]
                    .into_iter()
                    .chain(solution.moves().iter().map(ToString::to_string))
                    .collect(),
                None,
            ),
            Self::Range(range) => {
                let words = ["@vary".into(), name(&range.name), name(&range.key)];
                (words.into_iter().chain(range.ends.map(number::format)).collect(), None)
            }
            Self::Row(row) => (
                vec!["@row".into(), row.start.y.to_string(), row.start.x.to_string(), row.text()],
                Some(&row.keys),
            ),
            Self::Comment | Self::Unparsed { .. } => (Vec::new(), None),
        }
    }

    /// As a tidy line, with single spaces and no ending.
    pub fn plain_line(&self) -> String {
        self.line_of(|value| value)
    }

    /// A plain line that is the same however its values were spelled.
    pub fn canonical_line(&self) -> String {
        self.line_of(Value::unspelled)
    }

    fn line_of(&self, written: fn(&Value) -> &Value) -> String {
        let (mut words, properties) = self.parts();
        let pairs = properties.into_iter().flat_map(Properties::iter);
        words.extend(pairs.map(|(key, value)| format!("{}={}", as_field(key), written(value))));
        words.join(" ")
    }
}

/// A prefab's name or a key. Straight double quotes would make it a spreadsheet's cell, so one that is no
/// word, and can only have come from a file, gets a spelling that it could have had there.
fn as_field(name: &str) -> String {
    if is_word(name) {
        return name.into();
    }
    let quoted = Value::text(name).to_string();
    let escaped = &quoted[1..quoted.len() - 1];
    let reads_back = |spelling: &String| match tokenize(spelling, Commas::Decimal, Quotes::Cell).as_deref() {
        Ok([Token { key: None, value: Value::Text(text), .. }]) => **text == *name && !spelling.contains(','),
        _ => false,
    };
    let in_quotes =
        if name.contains(['\'', '‘', '’']) { format!("“{escaped}”") } else { format!("'{escaped}'") };
    Some(name.to_owned()).filter(reads_back).unwrap_or(in_quotes)
}

/// `content` in place of what `line` says. Whatever it leaves unchanged keeps its spelling.
pub fn rewrite(line: &str, content: &Content) -> String {
    let Ok(old) = read(line) else { return content.plain_line() };
    if old.content == *content {
        return line.to_owned();
    }
    let tail = &line[old.tokens.last().map_or(0, |token| token.span.end)..];
    let comment = tail.find('#').map_or(String::new(), |at| format!(" {}", &tail[at..]));
    checked(lay_out(line, &old, content, true) + tail, content)
        .unwrap_or_else(|| content.plain_line() + &comment)
}

/// `content` as a new line whose columns and separators are those of `neighbour`.
pub fn line_like(neighbour: &str, content: &Content) -> String {
    let alike =
        read(neighbour).ok().and_then(|old| checked(lay_out(neighbour, &old, content, false), content));
    alike.unwrap_or_else(|| content.plain_line())
}

/// Returns `line` only if it parses back to `content`, since some spacings cannot be copied.
fn checked(line: String, content: &Content) -> Option<String> {
    (content_of(&line) == *content).then_some(line)
}

fn lay_out(line: &str, old: &ParsedLine, content: &Content, keep_spelling: bool) -> String {
    let (words, properties) = content.parts();
    let old_words = old.content.parts().0;
    let gap_before = |index: usize| {
        let start = index.checked_sub(1).map_or(0, |previous| old.tokens[previous].span.end);
        line.get(start..old.tokens[index].span.start).unwrap_or(" ")
    };
    let separator = match old.tokens.get(1).map(|_| gap_before(1)) {
        Some(gap) if !gap.trim_matches(' ').is_empty() => gap,
        _ => " ",
    };
    let is_aligned = (1..old.tokens.len()).any(|index| gap_before(index).starts_with("  "));

    let mut text = String::new();
    for (index, word) in words.iter().enumerate() {
        let Some(token) = old.tokens.get(index).filter(|token| token.key.is_none()) else {
            text.extend([separator, word]);
            continue;
        };
        let unchanged = keep_spelling && old_words.get(index) == Some(word) && old_words.len() == words.len();
        let word = if unchanged { &line[token.span.clone()] } else { word };
        let gap = gap_before(index);
        if is_aligned && index > 0 && gap.bytes().all(|byte| byte == b' ') {
            let end_column = line[..token.span.end].chars().count();
            let spaces = end_column.saturating_sub(text.chars().count() + word.chars().count());
            // Columns that were one space apart stay so, and only the padded ones take up the slack.
            text += &" ".repeat(if gap.len() > 1 || index == 1 { spaces.max(1) } else { 1 });
        } else {
            text += gap;
        }
        text += word;
    }

    let mut unused: Vec<(usize, &Token)> =
        old.tokens.iter().enumerate().filter(|(_, t)| t.key.is_some()).collect();
    for (key, value) in properties.into_iter().flat_map(Properties::iter) {
        let found = unused.iter().position(|(_, token)| keep_spelling && token.key.as_ref() == Some(key));
        match found.map(|at| unused.remove(at)) {
            Some((index, token)) if token.value == *value => {
                text.extend([gap_before(index), &line[token.span.clone()]])
            }
            Some((index, token)) if token.value_start > token.span.start => {
                text.extend([
                    gap_before(index),
                    &line[token.span.start..token.value_start],
                    &value.to_string(),
                ]);
            }
            _ => text += &format!("{separator}{}={value}", as_field(key)),
        }
    }
    text
}
