//! Changes to a prefab file's text that leave the rest of it, comments too, as it was.

use std::ops::Range;

use super::file::{Definition, Entry};
use super::{PrefabFile, Section};
use crate::runtime::syntax::{Properties, Scanner, Value};

const INDENT: &str = "    ";

impl PrefabFile {
    /// The last definition of `name`, which is the one in use.
    pub fn definition(&self, section: Section, name: &str) -> Option<&Definition> {
        self.definitions(section).filter(|definition| *definition.key == *name).last()
    }

    /// The text with `key` of a definition set, or with `None` taken out.
    pub fn with_field(&self, definition: &Definition, key: &str, value: Option<&Value>) -> String {
        match (definition.value.iter().rfind(|entry| *entry.key == *key), value) {
            (Some(entry), Some(value)) => self.spliced(entry.value_span.clone(), &format!("{value:#}")),
            (Some(entry), None) => self.without(entry),
            (None, Some(value)) => self.appended(
                definition.value_span.end,
                definition.value.last(),
                &format!("{key}: {value:#}"),
            ),
            (None, None) => self.text.clone(),
        }
    }

    pub fn with_definition(&self, section: Section, name: &str, fields: &Properties) -> String {
        let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{key}: {value:#}")).collect();
        let item = format!("\"{name}\": ({})", fields.join(", "));
        let ending = self.line_ending();
        let new_section = format!("{}: {{{ending}{INDENT}{INDENT}{item},{ending}{INDENT}}}", section.key());
        match (self.sections.iter().rfind(|entry| entry.value.0 == section), self.end) {
            (Some(entry), _) => self.appended(entry.value_span.end, entry.value.1.last(), &item),
            (None, Some(end)) => self.appended(end, self.sections.last(), &new_section),
            (None, None) => {
                format!("{}{ending}({ending}{INDENT}{new_section},{ending}){ending}", self.text.trim_end())
            }
        }
    }

    pub fn with_name(&self, definition: &Definition, name: &str) -> String {
        self.spliced(definition.key_span.clone(), &format!("\"{name}\""))
    }

    /// The text without `entry` and its comma, and without its line if nothing else is on it.
    pub fn without<T>(&self, entry: &Entry<T>) -> String {
        let (before, after) =
            (&self.text[..entry.key_span.start], self.text[entry.value_span.end..].trim_start_matches(' '));
        let (had_comma, after) = after
            .strip_prefix([',', ';'])
            .map_or((false, after), |rest| (true, rest.trim_start_matches(' ')));
        let bare = before.trim_end_matches([' ', '\t']);
        match after.strip_prefix(self.line_ending()) {
            Some(next_line) if bare.ends_with(['\n', '\r']) => [bare, next_line].concat(),
            Some(_) => [bare, after].concat(),
            None if !had_comma => [bare.trim_end_matches(','), after].concat(),
            None => [before, after].concat(),
        }
    }

    /// Adds `item` to the brackets that end at `end`, on a line of its own if they have lines.
    fn appended<T>(&self, end: usize, last: Option<&Entry<T>>, item: &str) -> String {
        let closer = end - 1;
        let line_start = |offset: usize| self.text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let indent_at = |offset: usize| {
            let line = &self.text[line_start(offset)..];
            &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
        };
        let mut text = if self.text[line_start(closer)..closer].trim().is_empty() {
            let indent = last.map_or_else(
                || indent_at(closer).to_owned() + INDENT,
                |last| indent_at(last.key_span.start).to_owned(),
            );
            self.spliced(
                line_start(closer)..line_start(closer),
                &format!("{indent}{item},{}", self.line_ending()),
            )
        } else {
            self.spliced(closer..closer, &format!("{}{item}", if last.is_some() { " " } else { "" }))
        };
        if let Some(last) = last {
            let mut after = Scanner::new(&self.text[last.value_span.end..]);
            after.skip_space_and_comments();
            if !matches!(after.peek(), Some(',' | ';')) {
                text.insert(last.value_span.end, ',');
            }
        }
        text
    }

    fn line_ending(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    fn spliced(&self, span: Range<usize>, new: &str) -> String {
        [&self.text[..span.start], new, &self.text[span.end..]].concat()
    }
}

impl Definition {
    pub fn properties(&self) -> Properties {
        self.value.iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect()
    }
}
