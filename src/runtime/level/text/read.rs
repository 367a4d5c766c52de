//! Parses one line.

use super::rule::read_rule;
use super::tokens::{Quotes, Token, tokenize};
use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::tiles::LAYER_KEY;
use crate::runtime::level::{
    Birds, Cell, Content, Joint, JointKind, Layer, MAX_BIRDS, Move, Object, Range, Row, Statement,
};
use crate::runtime::syntax::{
    Choice, Code, Commas, FieldType, Name, Properties, Quantity, SyntaxError, UnlocatedProblem, Value,
    conflict_marker, did_you_mean, excerpt, is_space, lowercase_name,
};

const MAX_LINE_BYTES: usize = 256 * 1024;
const STATEMENTS: [&str; 12] = [
    "@level",
    "@layer",
    "@joint",
    "@tiles",
    "@row",
    "@solution",
    "@format",
    "@win",
    "@lose",
    "@star",
    "@when",
    "@vary",
];

/// A spot in a statement for a message to point at.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Column(u32),
    /// Counted from the line's first, which is 0, and without the keys.
    Word(usize),
    Key(&'a str),
}

impl Statement {
    pub fn has_comment(&self) -> bool {
        let text = self.text();
        let line = without_ending(&text);
        read(line)
            .is_ok_and(|parsed| line[parsed.tokens.last().map_or(0, |token| token.span.end)..].contains('#'))
    }
    pub(in crate::runtime::level) fn column_of(&self, place: Place<'_>) -> u32 {
        let text = self.text();
        let line = without_ending(&text);
        let tokens = || read(line).map(|parsed| parsed.tokens).unwrap_or_default();
        let start = match place {
            Place::Column(column) => return column,
            Place::Word(index) => {
                tokens().iter().filter(|token| token.key.is_none()).nth(index).map(|token| token.span.start)
            }
            Place::Key(key) => {
                tokens().iter().rfind(|token| token.key.as_deref() == Some(key)).map(|t| t.span.start)
            }
        };
        column_at(line, start.unwrap_or(0))
    }
}

pub struct ParsedLine {
    pub tokens: Vec<Token>,
    pub content: Content,
}

pub fn without_ending(line: &str) -> &str {
    line.trim_end_matches(['\n', '\r'])
}

fn column_at(line: &str, offset: usize) -> u32 {
    line[..offset].chars().count() as u32 + 1
}

/// What `line` means, or why it cannot be read.
pub fn content_of(line: &str) -> Content {
    read(line).map_or_else(
        |error| Content::Unparsed {
            column: column_at(line, error.offset),
            problem: UnlocatedProblem::new(error.code, error.message),
        },
        |parsed| parsed.content,
    )
}

/// The number after `@format`, if that is what `line` says.
pub fn format_number(line: &str) -> Option<f64> {
    match tokenize(line, Commas::Separate, Quotes::Cell).ok()?.as_slice() {
        [head, number, ..] if word_of(head) == "@format".into() => number.value.as_number(),
        _ => None,
    }
}

pub fn read(line: &str) -> Result<ParsedLine, SyntaxError> {
    if line.len() > MAX_LINE_BYTES {
        return Err(
            SyntaxError::at(0, "this line is longer than the limit of 256 KiB").with_code(Code::Limit)
        );
    }
    if let Some(problem) = conflict_marker(line.as_bytes()) {
        return Err(SyntaxError::at(0, problem.message).with_code(problem.code));
    }
    if !line.contains('"') {
        return read_quoted_as(line, Quotes::Cell);
    }
    let is_spreadsheet = line.trim_start().starts_with('"') || first_gap(line).contains([',', ';', '\t']);
    let [likelier, other] =
        if is_spreadsheet { [Quotes::Cell, Quotes::Name] } else { [Quotes::Name, Quotes::Cell] };
    read_quoted_as(line, likelier).or_else(|error| read_quoted_as(line, other).or(Err(error)))
}

/// What stands after the first word, which tells how a spreadsheet separated its cells.
fn first_gap(line: &str) -> &str {
    let is_gap = |c: char| is_space(c) || c == ',' || c == ';';
    let after_head = line.trim_start_matches(is_gap).trim_start_matches(|c| !is_gap(c));
    &after_head[..after_head.len() - after_head.trim_start_matches(is_gap).len()]
}

fn read_quoted_as(line: &str, quotes: Quotes) -> Result<ParsedLine, SyntaxError> {
    let read_with = |commas: Commas| {
        let tokens = tokenize(line, commas, quotes).map_err(|error| hint_at_prose(line, error))?;
        Ok(ParsedLine { content: interpret(line, &tokens)?, tokens })
    };
    let separated = read_with(Commas::Separate);
    if !line.contains(',') || !may_have_decimal_commas(line) {
        return separated;
    }
    let gap = first_gap(line);
    match (separated, read_with(Commas::Decimal)) {
        (Ok(separated), Ok(decimal)) if separated.content == decimal.content || gap == "," => Ok(separated),
        (Ok(_), Ok(decimal)) if gap.contains([';', '\t']) => Ok(decimal),
        (Ok(separated), Ok(decimal)) => Err(two_readings(line, &separated, &decimal)),
        (Ok(parsed), Err(error)) if gap.contains(',') || error.code != Code::AmbiguousLine => Ok(parsed),
        (Err(_), Ok(parsed)) => Ok(parsed),
        (Err(error), Err(_)) if gap.contains(',') => Err(error),
        (_, Err(error)) => Err(error),
    }
}

/// Commas inside brackets are never ambiguous, so they are ignored here.
fn may_have_decimal_commas(line: &str) -> bool {
    let has_quotes = !line.is_ascii() || line.contains(['"', '\'']);
    let mut depth = 0_usize;
    line.as_bytes().windows(3).any(|window| {
        match window[0] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        matches!(window, [b'0'..=b'9', b',', b'0'..=b'9']) && (depth == 0 || has_quotes)
    })
}

fn two_readings(line: &str, separated: &ParsedLine, decimal: &ParsedLine) -> SyntaxError {
    let comma = decimal.tokens.iter().find(|token| line[token.span.clone()].contains(','));
    let [one, other] = [decimal, separated].map(|parsed| excerpt(&parsed.content.plain_line()));
    let message = format!("this line has two readings, since a comma may be decimal; write {one} or {other}");
    SyntaxError::at(comma.map_or(0, |token| token.span.start), message).with_code(Code::AmbiguousLine)
}

/// Text with no number after its first word is more likely a title than a broken statement.
fn hint_at_prose(line: &str, error: SyntaxError) -> SyntaxError {
    let mut words = line.split(|c| is_space(c) || c == ',' || c == ';').filter(|word| !word.is_empty());
    let is_statement = words.next().is_some_and(|head| head.starts_with('@'))
        || words.next().is_some_and(|second| second.contains(|c: char| c.is_ascii_digit()));
    if is_statement { error } else { not_a_statement(line) }
}

fn not_a_statement(line: &str) -> SyntaxError {
    let comment = excerpt(&format!("# {}", line.trim().trim_start_matches("//").trim()));
    let message =
        format!("expected `PREFAB X Y [ROTATION]`; if this is a title or a comment, write {comment}");
    SyntaxError::at(line.len() - line.trim_start().len(), message)
}

pub fn word_of(token: &Token) -> Name {
    match &token.value {
        Value::Text(text) if !text.contains(char::is_uppercase) => text.clone(),
        value => lowercase_name(&value.to_word().unwrap_or_default()),
    }
}

fn interpret(line: &str, tokens: &[Token]) -> Result<Content, SyntaxError> {
    let Some((head, rest)) = tokens.split_first() else { return Ok(Content::Comment) };
    let words = &rest[..rest.iter().take_while(|token| token.key.is_none()).count()];
    let keyed = &rest[words.len()..];
    let name = word_of(head);
    let fields = Fields { line, head, words, keyed };
    match &*name {
        _ if head.key.is_some() => {
            let message = format!(
                "a line cannot start with a key; for a level setting, write {}",
                excerpt(&format!("@level {line}"))
            );
            Err(SyntaxError::at(head.span.start, message))
        }
        "birds" => fields.birds(),
        "@level" => fields.settings(),
        "@joint" => fields.joint(),
        "@layer" => fields.layer("`@layer` needs one name, as in `@layer roof`").map(Content::Layer),
        "@tiles" => fields.layer("`@tiles` needs one name, as in `@tiles back z=-1`").map(Content::Tiles),
        "@row" => fields.row(),
        "@solution" => fields.solution(),
        "@vary" => fields.range(),
        "@win" | "@lose" | "@star" | "@when" => read_rule(line, head, rest).map(Box::new).map(Content::Rule),
        "@format" if format_number(line) == Some(1.0) => Ok(Content::Comment),
        "@format" => Err(fields.error("`@format` needs the number of a format, which is 1")),
        _ if name.starts_with('@') => {
            let hint = did_you_mean(&name, STATEMENTS);
            let message = format!("unknown statement {} is kept but has no effect{hint}", excerpt(&name));
            Err(fields.error(message).with_code(Code::UnknownStatement))
        }
        _ if is_header(words) => Ok(Content::Comment),
        _ => fields.object(name),
    }
}

/// A row such as `prefab,x,y,rotation`.
fn is_header(words: &[Token]) -> bool {
    let names = |axis: char, token: &Token| {
        let label = word_of(token);
        label.split(['_', '-', '.']).any(|part| part.len() == 1 && part.starts_with(axis))
    };
    // A unit in brackets, as in `x (px)`, is not a column.
    let mut columns = words.iter().filter(|token| token.value.items().is_empty());
    words.iter().all(|token| token.value.as_number().is_none())
        && columns.next().is_some_and(|token| names('x', token))
        && columns.next().is_some_and(|token| names('y', token))
}

/// A line's tokens: its first word, the plain ones after it, and those from the first key on.
struct Fields<'a> {
    line: &'a str,
    head: &'a Token,
    words: &'a [Token],
    keyed: &'a [Token],
}

impl Fields<'_> {
    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::at(self.head.span.start, message)
    }

    fn stray(&self, token: &Token, advice: &str) -> SyntaxError {
        SyntaxError::at(
            token.span.start,
            format!("unexpected {}: {advice}", excerpt(&self.line[token.span.clone()])),
        )
    }

    fn properties(&self) -> Result<Properties, SyntaxError> {
        let pair = |token: &Token| match &token.key {
            Some(key) => Ok((key.clone(), token.value.clone())),
            None => {
                Err(self.stray(token, "only `key=value` can follow a key, and text with spaces needs quotes"))
            }
        };
        self.keyed.iter().map(pair).collect()
    }

    fn no_keys(&self) -> Result<(), SyntaxError> {
        self.keyed.first().map_or(Ok(()), |token| Err(self.stray(token, "this statement takes no keys")))
    }

    fn number(&self, token: &Token, what: &str, quantity: Quantity) -> Result<f64, SyntaxError> {
        if token.after_empty_cell {
            return Err(SyntaxError::at(
                token.span.start,
                "the cell before this one is empty; it needs a number",
            ));
        }
        let checked = quantity.check(what, &token.value);
        let checked = checked
            .map_err(|problem| SyntaxError::at(token.span.start, problem.message).with_code(problem.code))?;
        Ok(checked.as_number().unwrap_or_default())
    }

    fn object(&self, prefab: Name) -> Result<Content, SyntaxError> {
        let numbers = self.words.iter().filter(|token| token.value.as_number().is_some()).count();
        let (x, y, rotation) = match self.words {
            _ if self.head.value.as_number().is_some() => {
                return Err(self.error("a line starts with a prefab's name, as in `pig 960 618 0`"));
            }
            _ if prefab.is_empty() || prefab.starts_with("//") => return Err(not_a_statement(self.line)),
            [x, y] if numbers > 0 => (x, y, None),
            [x, y, rotation] if numbers > 0 => (x, y, Some(rotation)),
            [x, _, _, extra, ..] if x.value.as_number().is_some() => {
                let advice = match extra.value {
                    Value::Number(_) => {
                        "an object has at most X, Y and a rotation; write decimals with a point"
                    }
                    _ => "only `key=value` or a `#` comment can follow the rotation",
                };
                return Err(self.stray(extra, advice));
            }
            _ => return Err(not_a_statement(self.line)),
        };
        let position =
            point(self.number(x, "X", Quantity::COORDINATE)?, self.number(y, "Y", Quantity::COORDINATE)?);
        let rotation =
            rotation.map_or(Ok(0.0), |token| self.number(token, "the rotation", Quantity::ANGLE))?;
        Ok(Content::Object(Object {
            prefab,
            pose: Pose::new(position, rotation),
            overrides: self.properties()?,
        }))
    }

    fn birds(&self) -> Result<Content, SyntaxError> {
        self.no_keys()?;
        let is_count = |token: &&Token| token.value.as_number().is_some();
        let birds = match (self.words, self.words.iter().find(is_count)) {
            ([], _) => {
                return Err(
                    self.error("`birds` needs a count or names, as in `birds 3` or `birds bird heavy`")
                );
            }
            ([count], Some(_)) => Birds::plain(self.number(
                count,
                "the count of birds",
                Quantity::whole(0.0, MAX_BIRDS as f64),
            )? as usize),
            (_, Some(count)) => return Err(self.stray(count, "give either one count or only names")),
            (names, None) if names.len() > MAX_BIRDS => {
                return Err(self.error("more birds than the limit of 1,000").with_code(Code::Limit));
            }
            (names, None) => Birds(names.iter().map(word_of).collect()),
        };
        Ok(Content::Birds(birds))
    }

    fn settings(&self) -> Result<Content, SyntaxError> {
        match self.words.first() {
            Some(word) => Err(self.stray(word, "`@level` takes only `key=value`, as in `title=\"A hut\"`")),
            None => self.properties().map(Content::Settings),
        }
    }

    fn layer(&self, usage: &str) -> Result<Layer, SyntaxError> {
        let [name] = self.words else { return Err(self.error(usage)) };
        Ok(Layer { name: word_of(name), properties: self.properties()? })
    }

    fn row(&self) -> Result<Content, SyntaxError> {
        if let Some(other) = self.keyed.iter().find(|token| token.key.as_deref() != Some(LAYER_KEY)) {
            return Err(self.stray(other, "the only key of a row is `layer`"));
        }
        let [y, x, tiles] = self.words else {
            return Err(
                self.error("`@row` needs a row, a column and tiles with no spaces, as in `@row 19 0 12b3.c`")
            );
        };
        let index = Quantity::whole((-Cell::REACH).into(), Cell::REACH.into());
        let start = Cell {
            y: self.number(y, "the row", index)? as i32,
            x: self.number(x, "the column", index)? as i32,
        };
        let row = Row::read(start, self.line[tiles.span.clone()].trim_matches('"'), self.properties()?);
        row.map(Content::Row).map_err(|(offset, cause)| SyntaxError::at(tiles.span.start + offset, cause))
    }

    fn joint(&self) -> Result<Content, SyntaxError> {
        let [kind, a, b, rest @ ..] = self.words else {
            return Err(self.error("a joint needs a kind and two ids, as in `@joint weld roof post`"));
        };
        let named = JointKind::KIND
            .check("@joint", &kind.value)
            .map_err(|problem| SyntaxError::at(kind.span.start, problem.message))?;
        let kind = JointKind::from_value(&named).unwrap_or(JointKind::Weld);
        let pivot = match (rest, kind.has_pivot()) {
            ([], false) => None,
            ([x, y], true) => Some(point(
                self.number(x, "X", Quantity::COORDINATE)?,
                self.number(y, "Y", Quantity::COORDINATE)?,
            )),
            ([extra, ..], false) | ([_, _, extra, ..], true) => {
                return Err(self.stray(extra, "only `key=value` can follow here"));
            }
            (_, true) => {
                return Err(
                    self.error(format!("a {0} needs its pivot, as in `@joint {0} A B X Y`", kind.name()))
                );
            }
        };
        Ok(Content::Joint(Box::new(Joint {
            kind,
            ends: [word_of(a), word_of(b)],
            pivot,
            properties: self.properties()?,
        })))
    }

    fn range(&self) -> Result<Content, SyntaxError> {
        self.no_keys()?;
        let [name, key, min, max] = self.words else {
            return Err(
                self.error("`@vary` needs a name, a key and two numbers, as in `@vary basket x 900 1100`")
            );
        };
        let any = Quantity::new(-1e12, 1e12, "");
        let ends = [self.number(min, "MIN", any)?, self.number(max, "MAX", any)?];
        if ends[0] > ends[1] {
            let message = "a range is `MIN MAX`, with the lower first";
            return Err(SyntaxError::at(min.span.start, message).with_code(Code::BadRange));
        }
        Ok(Content::Range(Range { name: word_of(name), key: word_of(key), ends }))
    }

    fn solution(&self) -> Result<Content, SyntaxError> {
        self.no_keys()?;
        let read_move = |token: &Token| {
            let parsed = token.value.to_word().unwrap_or_default().parse::<Move>();
            parsed.map_err(|error| SyntaxError::at(token.span.start, error.to_string()))
        };
        self.words.iter().map(read_move).collect::<Result<_, _>>().map(Content::Solution)
    }
}
