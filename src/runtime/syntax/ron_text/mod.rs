//! The text of a RON file that people edit. It is read with the place of every part, so that problems
//! can point there and edits leave the rest, comments too, as it was.

mod edit;

use std::ops::Range;

use super::{
    Code, Commas, Name, Problem, Scanner, SyntaxError, UnlocatedProblem, decode_text, excerpt,
    first_conflict, lowercase_name, split_lines,
};

/// One `key: value`.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub key: Name,
    pub key_span: Range<usize>,
    pub value: T,
    pub value_span: Range<usize>,
}

/// A file that is one record, or only comments.
#[derive(Clone, Debug)]
pub struct RonText {
    text: String,
    line_starts: Vec<usize>,
    /// Just past the outermost bracket; `None` in a file of only comments.
    end: Option<usize>,
}

impl RonText {
    pub fn empty() -> Self {
        Self { text: String::new(), line_starts: vec![0], end: None }
    }

    /// Leaves the value of each outermost key to `read_value`. A syntax error is a problem of `code`.
    pub fn read<T>(
        bytes: &[u8],
        code: Code,
        read_value: impl Fn(&mut Scanner<'_>, &str, usize) -> Result<T, SyntaxError>,
    ) -> Result<(Self, Vec<Entry<T>>), Problem> {
        let text = decode_text(bytes).map_err(|error| {
            UnlocatedProblem::new(Code::UnreadableFile, error.to_string()).of_whole_file()
        })?;
        let mut line_starts = vec![0];
        for line in split_lines(text.as_bytes()).filter(|line| matches!(line.last(), Some(b'\n' | b'\r'))) {
            line_starts.push(line_starts[line_starts.len() - 1] + line.len());
        }
        let mut file = Self { text, line_starts, end: None };
        let mut scanner = Scanner::of_ron(&file.text);
        scanner.skip_space_and_comments();
        if scanner.peek().is_none() {
            return Ok((file, Vec::new()));
        }
        let read = read_entries(&mut scanner, read_value).and_then(|entries| {
            let end = scanner.offset;
            scanner.skip_space_and_comments();
            let has_more = scanner.peek().is_some() && !scanner.rest().starts_with("/*");
            if has_more { Err(scanner.expected("the end of the file")) } else { Ok((entries, end)) }
        });
        let (entries, end) = read.map_err(|error| {
            first_conflict(&file.text)
                .unwrap_or_else(|| file.locate(error.offset, UnlocatedProblem::new(code, error.message)))
        })?;
        file.end = Some(end);
        Ok((file, entries))
    }

    pub fn locate(&self, offset: usize, problem: UnlocatedProblem) -> Problem {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        problem.at(line as u32, self.text[self.line_starts[line - 1]..offset].chars().count() as u32 + 1)
    }
}

/// Reads `(key: …, key: …)` or the same in braces, leaving each value to `read_value`.
pub fn read_entries<T>(
    scanner: &mut Scanner<'_>,
    read_value: impl Fn(&mut Scanner<'_>, &str, usize) -> Result<T, SyntaxError>,
) -> Result<Vec<Entry<T>>, SyntaxError> {
    // RON lets a struct's name stand before its brackets.
    let mut past_name = *scanner;
    past_name.take_while(|c| c.is_alphanumeric() || c == '_');
    past_name.skip_space_and_comments();
    if past_name.peek() == Some('(') {
        *scanner = past_name;
    }
    let mut entries = Vec::new();
    scanner.each_item(|scanner| {
        let key_start = scanner.offset;
        let key = if scanner.at_quote() {
            scanner.quoted()?
        } else {
            scanner.word(Commas::Separate, true).to_owned()
        };
        let (key, key_span) = (lowercase_name(key.trim()), key_start..scanner.offset);
        if key.is_empty() {
            return Err(scanner.expected("a name"));
        }
        if !scanner.eat_colon() {
            return Err(SyntaxError::at(
                key_start,
                format!("{} needs a `:` and a value after it", excerpt(&key)),
            ));
        }
        let value_start = scanner.offset;
        let value = read_value(scanner, &key, key_start)?;
        entries.push(Entry { key, key_span, value, value_span: value_start..scanner.offset });
        Ok(())
    })?;
    Ok(entries)
}
