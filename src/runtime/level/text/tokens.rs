//! Cuts one line into its fields, whatever separates them.

use std::ops::Range;

use super::rule::{is_text_next, starts_rule};
use crate::runtime::syntax::{
    Commas, Name, Scanner, SyntaxError, Value, excerpt, is_space, lowercase_name, number,
};

/// A word, a number, or a `key=value`.
#[derive(Clone, Debug)]
pub struct Token {
    pub span: Range<usize>,
    pub key: Option<Name>,
    pub value: Value,
    /// Where the value starts, after any key.
    pub value_start: usize,
    /// Two commas or semicolons came before it, so a spreadsheet cell was left empty.
    pub after_empty_cell: bool,
}

/// What `"far away"` is where a statement takes a name. Anywhere else it is a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    /// A spreadsheet's cell, which may hold any number of fields.
    Cell,
    Name,
}

pub fn tokenize(line: &str, commas: Commas, quotes: Quotes) -> Result<Vec<Token>, SyntaxError> {
    tokenize_within(line, commas, &|before| quotes == Quotes::Cell || !is_name_next(before))
}

/// Whether a layer's name, the id at a joint's end or a word of a rule or a range follows `tokens`.
fn is_name_next(tokens: &[Token]) -> bool {
    let head = tokens.first().and_then(|head| head.value.as_text());
    let is = |statement: &str| head.is_some_and(|head| head.eq_ignore_ascii_case(statement));
    match tokens.len() {
        _ if starts_rule(tokens) => true,
        1 => is("@layer") || is("@tiles") || is("@vary"),
        2 => is("@joint") || is("@vary"),
        3 => is("@joint"),
        _ => false,
    }
}

fn tokenize_within(
    line: &str,
    commas: Commas,
    is_cell_next: &dyn Fn(&[Token]) -> bool,
) -> Result<Vec<Token>, SyntaxError> {
    let mut scanner = Scanner::new(line);
    let mut tokens = Vec::with_capacity(4);
    loop {
        let gap = scanner.take_while(|c| is_space(c) || c == ',' || c == ';');
        let after_empty_cell =
            !tokens.is_empty() && gap.bytes().filter(|byte| b",;".contains(byte)).count() > 1;
        let start = scanner.offset;
        match scanner.peek() {
            None | Some('#') => return Ok(tokens),
            // A spreadsheet leaves the quotes of a plain cell of text as they are, and trebles those within one.
            Some('"')
                if is_cell_next(&tokens)
                    && (!is_text_next(&tokens) || line[start..].starts_with(r#"""""#)) =>
            {
                let cell = scanner.quoted()?;
                // The quotes are there to protect a comma, so one between digits is decimal.
                let commas = if number::parse(cell.trim()).is_some() { Commas::Decimal } else { commas };
                let inside = tokenize_within(&cell, commas, &|_| false)
                    .map_err(|error| SyntaxError { offset: start, ..error })?;
                let span = start..scanner.offset;
                tokens.extend(inside.into_iter().map(|token| Token {
                    span: span.clone(),
                    value_start: start,
                    after_empty_cell,
                    ..token
                }));
                if cell.trim_start().starts_with('#') {
                    return Ok(tokens);
                }
            }
            // A degree sign that stands apart from its number.
            Some(sign @ '°') if !tokens.is_empty() => scanner.offset += sign.len_utf8(),
            Some(_) => {
                let (key, value_start, value) = key_and_value(&mut scanner, commas)?;
                tokens.push(Token { span: start..scanner.offset, key, value, value_start, after_empty_cell });
            }
        }
    }
}

fn key_and_value(
    scanner: &mut Scanner<'_>,
    commas: Commas,
) -> Result<(Option<Name>, usize, Value), SyntaxError> {
    let start = scanner.offset;
    let first = scanner.value(commas)?;
    let Some(mut ahead) = past_equals(*scanner) else { return Ok((None, start, first)) };
    let key =
        lowercase_name(&first.to_word().ok_or_else(|| SyntaxError::at(start, "a key is a single word"))?);
    let missing = || SyntaxError::at(start, format!("{} has no value after its `=`", excerpt(&key)));
    let spaced = !ahead.take_while(is_space).is_empty();
    let value_start = ahead.offset;
    if matches!(ahead.peek(), None | Some(',' | ';')) || (spaced && ahead.peek() == Some('#')) {
        return Err(missing());
    }
    let value = ahead.spelled_value(commas)?;
    // In `health= points=5`, what follows is the next key.
    if spaced && past_equals(ahead).is_some() {
        return Err(missing());
    }
    *scanner = ahead;
    Ok((Some(key), value_start, value))
}

fn past_equals(mut scanner: Scanner<'_>) -> Option<Scanner<'_>> {
    scanner.take_while(is_space);
    scanner.eat('=').then_some(scanner)
}
