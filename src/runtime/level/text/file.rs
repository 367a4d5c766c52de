//! A whole file: from bytes to statements, and back to the same bytes.

use std::borrow::Cow;
use std::sync::Arc;

use super::quick::QuickReader;
use super::read::{content_of, format_number, without_ending};
use super::write::{line_like, rewrite};
use crate::runtime::level::{Content, Level, MAX_TILES, Slot, Statement};
use crate::runtime::syntax::{
    Code, Encoding, NotText, Problem, UnlocatedProblem, decode_line, encode_line, split_lines,
};

pub const MAX_FILE_BYTES: u64 = 64 * 1024 * 1024;
const MAX_OBJECTS: usize = 500_000;
/// Statements that are not objects, such as joints and lines that cannot be read.
const MAX_OTHER_STATEMENTS: usize = 500_000;
pub const NEWEST_FORMAT: f64 = 1.0;

/// Why a file cannot be opened as a level at all, which a bad line does not prevent; or why a change in code was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(crate) Problem);

impl ReadError {
    pub(crate) fn too_large() -> Self {
        Self(
            UnlocatedProblem::new(Code::Limit, "the file is larger than the limit of 64 MiB").of_whole_file(),
        )
    }
}

impl From<NotText> for ReadError {
    fn from(error: NotText) -> Self {
        Self(UnlocatedProblem::new(Code::UnreadableFile, error.to_string()).of_whole_file())
    }
}

/// The encoding and the line ending that new lines get.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    encoding: Encoding,
    ending: &'static str,
    windows_1252: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { encoding: Encoding::PLAIN, ending: "\n", windows_1252: false }
    }
}

/// How a statement was written.
#[derive(Clone, Debug)]
pub struct Source {
    /// With its ending. A run of comments is one statement of many lines.
    text: Arc<str>,
    line_count: u32,
    windows_1252: bool,
    /// The statement has been edited, and `text` only gives the spacing and the comment to keep.
    outdated: bool,
}

impl Source {
    fn new(text: &str, line_count: u32, windows_1252: bool) -> Self {
        Self { text: text.into(), line_count, windows_1252, outdated: false }
    }

    pub fn outdated(&self) -> Self {
        Self { outdated: true, ..self.clone() }
    }

    pub fn line_count(&self) -> u32 {
        self.line_count
    }
}

impl Statement {
    /// As it is saved, with its line ending.
    pub fn text(&self) -> Cow<'_, str> {
        let text = &*self.source.text;
        if !self.source.outdated {
            return text.into();
        }
        let line = without_ending(text);
        (rewrite(line, &self.content) + &text[line.len()..]).into()
    }
}

impl Level {
    /// Reads a level in any encoding. Lines that make no sense are kept, and show in [`Self::problems`].
    ///
    /// # Errors
    /// If the bytes are not text, are past a limit, or are in a newer format.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ReadError::too_large());
        }
        let (encoding, content) = Encoding::decode(bytes)?;
        let first_line = split_lines(&content).next().unwrap_or_default();
        let ending = ["\r\n", "\r"].into_iter().find(|ending| first_line.ends_with(ending.as_bytes()));
        let mut reader = Reader::default();
        for (index, line) in split_lines(&content).enumerate() {
            reader.read(line).map_err(|problem| ReadError(problem.at(index as u32 + 1, 1)))?;
        }
        reader.end_comments();
        let windows_1252 = reader.slots.iter().flatten().any(|statement| statement.source.windows_1252);
        Ok(Self::from_statements(
            reader.slots,
            Style { encoding, ending: ending.unwrap_or("\n"), windows_1252 },
        ))
    }

    /// The file to save: the bytes that were read, but for the lines that were edited.
    pub fn to_bytes(&self) -> Vec<u8> {
        const USUAL_LINE: usize = 32;
        let mut content = Vec::with_capacity(self.statements().size_hint().1.unwrap_or(0) * USUAL_LINE);
        self.write_lines(|text, windows_1252| content.extend_from_slice(&encode_line(text, windows_1252)));
        self.style.encoding.encode(content)
    }

    pub(crate) fn to_text(&self) -> String {
        let mut content = String::new();
        self.write_lines(|text, _| content += text);
        content
    }

    fn write_lines(&self, mut write: impl FnMut(&str, bool)) {
        let mut line_is_open = false;
        for (_, statement) in self.statements() {
            if line_is_open {
                write(self.style.ending, false);
            }
            let text = statement.text();
            write(&text, statement.source.windows_1252);
            line_is_open = !text.ends_with(['\n', '\r']);
        }
    }

    /// A new statement that lines up with the last objects in the file.
    pub(crate) fn compose(&self, content: Content) -> Statement {
        const NEIGHBOURS: usize = 8;
        let mut neighbours: Vec<&str> = Vec::new();
        if matches!(content, Content::Object(_)) {
            let objects = self.objects().rev().take(NEIGHBOURS).filter_map(|(id, _)| self.statement(id));
            neighbours.extend(objects.map(|statement| without_ending(&statement.source.text)));
        }
        // The longest name of an aligned block has a single space after it, and does not show the columns.
        let line = match neighbours.iter().find(|line| line.contains("  ")).or(neighbours.first()) {
            Some(neighbour) => line_like(neighbour, &content),
            None => content.plain_line(),
        };
        Statement { content, source: Source::new(&(line + self.style.ending), 1, self.style.windows_1252) }
    }
}

/// A slot for each of `texts`, which are those of a level's statements.
pub(super) fn statements_of<'a>(
    texts: impl Iterator<Item = Option<&'a str>>,
) -> Result<Vec<Slot>, UnlocatedProblem> {
    let (mut reader, mut slots) = (Reader::default(), Vec::new());
    for text in texts {
        let Some(text) = text else {
            slots.push(None);
            continue;
        };
        let first = reader.slots.len();
        split_lines(text.as_bytes()).try_for_each(|line| reader.read(line))?;
        reader.end_comments();
        slots.push(reader.slots.get(first).cloned().flatten());
    }
    Ok(slots)
}

#[derive(Default)]
struct Reader {
    slots: Vec<Slot>,
    objects: usize,
    others: usize,
    quick: QuickReader,
    tiles: usize,
    /// The run of comments being gathered, so that a file of blank lines costs no more than its size.
    comments: String,
    comment_lines: u32,
    comments_are_1252: bool,
}

impl Reader {
    fn read(&mut self, bytes: &[u8]) -> Result<(), UnlocatedProblem> {
        let (text, windows_1252) = decode_line(bytes);
        let line = without_ending(&text);
        let is_separator_hint = self.slots.is_empty() && matches!(line, "sep=," | "sep=;");
        let content = if line.is_empty() || is_separator_hint {
            Content::Comment
        } else {
            self.quick.object(line).map_or_else(|| content_of(line), Content::Object)
        };
        match content {
            Content::Comment => return self.add_comment(&text, windows_1252),
            Content::Object(_) => self.objects += 1,
            Content::Unparsed { .. } if format_number(line).is_some_and(|format| format > NEWEST_FORMAT) => {
                let message =
                    "this level is in a newer format than this Topple knows; upgrade Topple to open it";
                return Err(UnlocatedProblem::new(Code::UnreadableFile, message));
            }
            Content::Row(ref row) => {
                self.others += 1;
                self.tiles += row.count();
            }
            _ => self.others += 1,
        }
        self.end_comments();
        self.slots.push(Some(Arc::new(Statement { content, source: Source::new(&text, 1, windows_1252) })));
        self.check_limits()
    }

    fn add_comment(&mut self, text: &str, windows_1252: bool) -> Result<(), UnlocatedProblem> {
        if !text.is_ascii() && windows_1252 != self.comments_are_1252 {
            self.end_comments();
            self.comments_are_1252 = windows_1252;
            self.others += 1;
        }
        self.comments += text;
        self.comment_lines += 1;
        self.check_limits()
    }

    fn end_comments(&mut self) {
        if self.comment_lines > 0 {
            let source =
                Source::new(&self.comments, std::mem::take(&mut self.comment_lines), self.comments_are_1252);
            self.slots.push(Some(Arc::new(Statement { content: Content::Comment, source })));
            self.comments.clear();
        }
    }

    fn check_limits(&self) -> Result<(), UnlocatedProblem> {
        if self.objects > MAX_OBJECTS {
            Err(UnlocatedProblem::new(Code::Limit, "the level has more objects than the limit of 500,000"))
        } else if self.tiles > MAX_TILES {
            Err(UnlocatedProblem::new(Code::Limit, "the level has more tiles than the limit of 250,000"))
        } else if self.others > MAX_OTHER_STATEMENTS {
            Err(UnlocatedProblem::new(
                Code::Limit,
                "the level has more lines that are no objects than the limit of 500,000",
            ))
        } else {
            Ok(())
        }
    }
}
