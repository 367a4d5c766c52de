//! Reads single values: RON, plus the liberties that people and spreadsheets take with it.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::value::ESCAPED_ZERO;
use super::{Code, Name, Value, excerpt, lowercase_name, number};

const MAX_NESTING: usize = 32;
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’'];

/// Why text could not be read, and where in it.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// In bytes.
    pub offset: usize,
    pub code: Code,
    pub message: String,
}

impl SyntaxError {
    pub fn at(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, code: Code::BadLine, message: message.into() }
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }
}

/// What a comma between two digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commas {
    Separate,
    Decimal,
}

/// White space, with the invisible characters that come along when text is pasted.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}' | '\u{1A}')
}

/// A cursor in text.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    pub offset: usize,
    /// Whatever is valid RON reads as RON. A level has fewer escapes and spellings of numbers.
    is_ron: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, is_ron: false }
    }

    pub fn of_ron(text: &'a str) -> Self {
        Self { is_ron: true, ..Self::new(text) }
    }

    /// Reads text that is one value and nothing else.
    pub fn whole_value(text: &'a str) -> Result<Value, SyntaxError> {
        let mut scanner = Self::new(text);
        scanner.skip_space_and_comments();
        let value = scanner.value(Commas::Decimal)?;
        scanner.skip_space_and_comments();
        if scanner.peek().is_some() { Err(scanner.unexpected()) } else { Ok(value) }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.offset += if found { wanted.len_utf8() } else { 0 };
        found
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }

    pub fn at_quote(&self) -> bool {
        self.peek().is_some_and(|c| DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c))
            || (self.is_ron
                && self
                    .rest()
                    .strip_prefix('r')
                    .is_some_and(|raw| raw.trim_start_matches('#').starts_with('"')))
    }

    fn unexpected(&self) -> SyntaxError {
        self.expected("a value")
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        let message = match self.rest().split(['\n', '\r']).next().unwrap_or_default() {
            "" => format!("{what} is missing"),
            found if found.starts_with("/*") => "this comment is never closed by `*/`".into(),
            found => format!("expected {what}, but found {}", excerpt(found)),
        };
        SyntaxError::at(self.offset, message)
    }

    pub fn value(&mut self, commas: Commas) -> Result<Value, SyntaxError> {
        self.nested_value(commas, 0)
    }

    /// The value of a key, which may turn out to be text: `007` keeps its spelling.
    pub fn spelled_value(&mut self, commas: Commas) -> Result<Value, SyntaxError> {
        let start = self.offset;
        let value = self.value(commas)?;
        let spelling = &self.text[start..self.offset];
        let is_respelled = matches!(value, Value::Number(_) | Value::Flag(_) | Value::None)
            && !spelling.contains([',', '('])
            && *spelling != if self.is_ron { format!("{value:#}") } else { value.to_string() };
        Ok(if is_respelled { Value::Spelled(Box::new(value), spelling.into()) } else { value })
    }

    fn nested_value(&mut self, commas: Commas, depth: usize) -> Result<Value, SyntaxError> {
        if self.at_quote() {
            return Ok(Value::Text(self.quoted()?.into()));
        }
        if matches!(self.peek(), Some('(' | '[' | '{')) {
            return self.bracketed(depth + 1);
        }
        let start = self.offset;
        let word = self.word(commas, depth > 0);
        if self.is_ron && word == "Some" && self.rest().trim_start().starts_with('(') {
            self.skip_space_and_comments();
        }
        match word {
            "" => Err(self.unexpected()),
            // RON lets a name stand before brackets, as in `Some(3)`.
            name if self.peek() == Some('(') && name.starts_with(char::is_alphabetic) => {
                let value = self.bracketed(depth + 1)?;
                Ok(if let ("Some", [inner]) = (name, value.items()) { inner.clone() } else { value })
            }
            word if commas == Commas::Decimal
                && number::could_group_thousands(word)
                && !self.text.contains(';') =>
            {
                let (whole, decimal) = (word.replace(',', ""), word.replace(',', "."));
                let message = format!("`{word}` has two readings; write `{whole}` or `{decimal}`");
                Err(SyntaxError::at(start, message).with_code(Code::AmbiguousLine))
            }
            word => Ok(number::parse(word)
                .or_else(|| self.is_ron.then(|| number::parse_ron(word))?)
                .map(Value::Number)
                .or_else(|| Value::keyword(word))
                .unwrap_or_else(|| Value::text(word))),
        }
    }

    /// A run of characters up to the next separator.
    pub fn word(&mut self, commas: Commas, in_brackets: bool) -> &'a str {
        let start = self.offset;
        // A colour starts with `#`; anywhere else it starts a comment.
        self.eat('#');
        loop {
            let part = self.take_while(|c| match c {
                ',' | ';' | '=' | '#' | '(' | ')' | '[' | ']' | '{' | '}' | '"' => false,
                ':' => !in_brackets,
                _ => !is_space(c),
            });
            let is_digit = |c: char| c.is_ascii_digit();
            let decimal_comma = commas == Commas::Decimal
                && part.ends_with(is_digit)
                && self.rest().strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit));
            if !(decimal_comma && self.eat(',')) {
                let word = &self.text[start..self.offset];
                if self.is_ron
                    && let Some(comment) = ["//", "/*"].iter().filter_map(|mark| word.find(mark)).min()
                    // The slashes of `http://` start no comment.
                    && !word[..comment].ends_with(':')
                {
                    self.offset = start + comment;
                }
                return &self.text[start..self.offset];
            }
        }
    }

    /// A string in straight or curly quotes, escaped by backslashes or by doubling the quote.
    pub fn quoted(&mut self) -> Result<String, SyntaxError> {
        if let Some(text) = self.valid_ron() {
            return Ok(text);
        }
        let start = self.offset;
        let opening = self.peek().unwrap_or('"');
        self.eat(opening);
        let closing = match opening {
            '"' if self.rest().chars().find(|c| "\"\n\r".contains(*c)) == Some('"') => &['"'],
            _ if SINGLE_QUOTES.contains(&opening) => SINGLE_QUOTES,
            _ => DOUBLE_QUOTES,
        };
        let mut text = String::new();
        while let Some(c) = self.peek().filter(|c| !matches!(c, '\n' | '\r')) {
            if self.rest().starts_with(ESCAPED_ZERO) {
                self.offset += ESCAPED_ZERO.len();
                text.push('\0');
                continue;
            }
            self.eat(c);
            text.push(match c {
                '"' if opening == '"' && self.eat('"') => '"',
                _ if closing.contains(&c) => return Ok(text),
                '\\' if self.eat('"') => '"',
                '\\' if self.eat('n') => '\n',
                '\\' if self.eat('r') => '\r',
                '\\' if self.eat('\\') => '\\',
                _ => c,
            });
        }
        Err(SyntaxError::at(start, "this quote is never closed"))
    }

    /// Steps over a value that means nothing to Topple.
    pub fn skip_value(&mut self) -> Result<(), SyntaxError> {
        self.valid_ron::<IgnoredAny>().map_or_else(|| self.value(Commas::Separate).map(drop), |_| Ok(()))
    }

    /// What is valid RON and ends where a value can. A string with a missing quote does not.
    fn valid_ron<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut reader = self.is_ron.then(|| ron::Deserializer::from_str(self.rest()).ok())??;
        let value = T::deserialize(&mut reader).ok()?;
        let end = self.text.len() - reader.remainder().len();
        let mut ahead = Self { offset: end, ..*self };
        ahead.skip_space_and_comments();
        ahead.peek().is_some_and(|c| ",:)]}".contains(c)).then(|| {
            self.offset = end;
            value
        })
    }

    fn bracketed(&mut self, depth: usize) -> Result<Value, SyntaxError> {
        let start = self.offset;
        if depth > MAX_NESTING {
            let message = format!("brackets are nested deeper than the limit of {MAX_NESTING}");
            return Err(SyntaxError::at(start, message).with_code(Code::Limit));
        }
        let is_list = self.peek() == Some('[');
        // Where semicolons separate, as in `(300,5;20)`, commas are decimal.
        let commas =
            if next_mark(&self.rest()[1..]) == Some(';') { Commas::Decimal } else { Commas::Separate };
        let mut items = Vec::new();
        let mut entries: Vec<(Name, Value)> = Vec::new();
        self.each_item(|scanner| {
            let item = scanner.nested_value(commas, depth)?;
            if scanner.eat_colon() {
                let key = item.to_word().ok_or_else(|| scanner.unexpected())?;
                entries.push((lowercase_name(&key), scanner.nested_value(commas, depth)?));
            } else {
                items.push(item);
            }
            Ok(())
        })?;
        match (entries.is_empty(), items.is_empty()) {
            (true, _) => Ok(if is_list { Value::List(items) } else { Value::Tuple(items) }),
            (false, true) => Ok(Value::Record(entries)),
            (false, false) => Err(SyntaxError::at(start, "these brackets mix named and unnamed values")),
        }
    }

    /// Steps through the brackets at the cursor, calling `read` at the start of each item.
    pub fn each_item(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<(), SyntaxError>,
    ) -> Result<(), SyntaxError> {
        let start = self.offset;
        let Some((opening, closing)) = BRACKETS.into_iter().find(|pair| self.eat(pair.0)) else {
            return Err(self.expected("`(`"));
        };
        loop {
            self.skip_space_and_comments();
            if self.eat(closing) {
                return Ok(());
            }
            if matches!(self.peek(), None | Some(')' | ']' | '}')) {
                return Err(SyntaxError::at(
                    start,
                    format!("this `{opening}` is never closed by `{closing}`"),
                ));
            }
            read(self)?;
            self.skip_space_and_comments();
            if !self.eat(',') {
                self.eat(';');
            }
        }
    }

    /// Steps over a `:` and the space around it, if one comes next.
    pub fn eat_colon(&mut self) -> bool {
        self.skip_space_and_comments();
        let found = self.eat(':');
        self.skip_space_and_comments();
        found
    }

    pub fn skip_space_and_comments(&mut self) {
        self.take_while(is_space);
        while self.comment().is_some() {
            self.take_while(is_space);
        }
    }

    /// Steps over the comment at the cursor, if there is a whole one.
    pub fn comment(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let length = match rest.get(..2)? {
            // RON's `#![enable(…)]` changes nothing here.
            "#!" if rest.starts_with("#![")
                && let Some(end) = rest.find(']') =>
            {
                end + 1
            }
            "//" | "#!" | "# " => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            "/*" => block_comment_length(rest)?,
            _ => return None,
        };
        self.offset += length;
        Some(&rest[..length])
    }
}

/// The first bracket or semicolon that is not in a string.
fn next_mark(text: &str) -> Option<char> {
    let (mut chars, mut is_in_string) = (text.chars(), false);
    while let Some(c) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if c == '"' {
            is_in_string = !is_in_string;
        } else if !is_in_string && ";()[]{}".contains(c) {
            return Some(c);
        }
    }
    None
}

/// Comments nest, as in RON. One whose inner `/*` is never closed ends at its first `*/`.
fn block_comment_length(text: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    while at < bytes.len() && depth <= MAX_NESTING {
        match &bytes[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] if depth == 1 => return Some(at + 2),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    text[2..].find("*/").map(|end| end + 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        Scanner::whole_value(text).map_or_else(|error| error.message, |value| value.to_string())
    }

    #[test]
    fn ron_and_its_untidy_cousins_read_alike() {
        for text in
            ["(300.5,20)", "( 300.5 , 20, )", "(300,5;20)", "Size(300.5, /* high */ 20)", "Some((300.5 20))"]
        {
            assert_eq!(read(text), "(300.5,20)", "{text}");
        }
        assert_eq!(read("“A hut”"), "\"A hut\"");
        assert_eq!(read(r#""say \"hi\"""#), r#""say \"hi\"""#);
        assert_eq!(read("{\"A\": [1, None]}"), "(a:[1,none])");
    }

    #[test]
    fn valid_ron_reads_as_ron() {
        let read = |text: &str| {
            Scanner::of_ron(&format!("[{text}]")).value(Commas::Decimal).unwrap().items().to_vec()
        };
        for text in
            ["1_000", "0x3E8", "1_000.0", "1e3", "1000f32", "Some (1000)", "1000// x\n", "/* /* */ */ 1000"]
        {
            assert_eq!(read(text), [Value::Number(1000.0)], "{text}");
        }
        for text in [r#""a\tb""#, r#""a\u{9}b""#, r#""a\x09b""#, "r#\"a\tb\"#"] {
            assert_eq!(read(text), [Value::text("a\tb")], "{text}");
        }
        assert_eq!(read("\"a\nb\", \"art\\pig.png\""), [Value::text("a\nb"), Value::text(r"art\pig.png")]);
    }

    #[test]
    fn deep_nesting_names_the_limit() {
        assert!(read(&"[".repeat(100_000)).contains("limit of 32"));
        assert_eq!(read("(1,2"), "this `(` is never closed by `)`");
    }
}
