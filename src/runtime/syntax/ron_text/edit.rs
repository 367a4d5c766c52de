//! Changes to a RON file. Each gives the new text.

use std::ops::Range;

use super::{Entry, RonText};
use crate::runtime::syntax::Scanner;

const INDENT: &str = "    ";

impl RonText {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn spliced(&self, span: Range<usize>, new: &str) -> String {
        [&self.text[..span.start], new, &self.text[span.end..]].concat()
    }

    /// `lines` between `brackets`, laid out as the value of an outermost key.
    pub fn block(&self, [opening, closing]: [char; 2], lines: impl IntoIterator<Item = String>) -> String {
        let ending = self.line_ending();
        let lines: String = lines.into_iter().map(|line| format!("{INDENT}{INDENT}{line}{ending}")).collect();
        format!("{opening}{ending}{lines}{INDENT}{closing}")
    }

    /// Adds `item` to the outermost brackets, whose last entry is `last`.
    pub fn with_outermost<T>(&self, last: Option<&Entry<T>>, item: &str) -> String {
        let (ending, comments) = (self.line_ending(), self.text.trim_end());
        let gap = if comments.is_empty() { "" } else { ending };
        self.end.map_or_else(
            || format!("{comments}{gap}({ending}{INDENT}{item},{ending}){ending}"),
            |end| self.appended(end, last, item),
        )
    }

    /// Without `entry` and its comma, and without its line if nothing else is on it.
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
    pub fn appended<T>(&self, end: usize, last: Option<&Entry<T>>, item: &str) -> String {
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
            let mut after = Scanner::of_ron(&self.text[last.value_span.end..]);
            after.skip_space_and_comments();
            if !matches!(after.peek(), Some(',' | ';')) {
                text.insert(last.value_span.end, ',');
            }
        }
        text
    }

    /// The comments in `gap`, which lies between two items: those on the line of the first, and the rest.
    pub fn comments_in(&self, gap: Range<usize>) -> [Vec<&str>; 2] {
        let (mut scanner, mut comments) = (Scanner::of_ron(&self.text[gap]), [Vec::new(), Vec::new()]);
        let mut is_below = false;
        while scanner.peek().is_some() {
            match (scanner.comment(), scanner.peek()) {
                (Some(comment), _) => comments[usize::from(is_below)].push(comment),
                (None, Some(c)) => is_below |= scanner.eat(c) && matches!(c, '\n' | '\r'),
                (None, None) => {}
            }
        }
        comments
    }

    fn line_ending(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }
}
