//! Reads single values: RON, plus the liberties that people and spreadsheets take with it.

use super::{Code, Name, Value, excerpt, lowercase_name, number};

const MAX_NESTING: usize = 32;
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
const DOUBLE_QUOTES: &str = "\"“”„";
const SINGLE_QUOTES: &str = "'‘’";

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
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// Reads text that is one value and nothing else.
    #[cfg(any(feature = "editor", test, fuzzing))]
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
        self.peek().is_some_and(|c| DOUBLE_QUOTES.contains(c) || SINGLE_QUOTES.contains(c))
    }

    fn unexpected(&self) -> SyntaxError {
        self.expected("a value")
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        let message = match self.rest().split(['\n', '\r']).next().unwrap_or_default() {
            "" => format!("{what} is missing"),
            found => format!("expected {what}, but found {}", excerpt(found)),
        };
        SyntaxError::at(self.offset, message)
    }

    pub fn value(&mut self, commas: Commas) -> Result<Value, SyntaxError> {
        self.nested_value(commas, 0)
    }

    fn nested_value(&mut self, commas: Commas, depth: usize) -> Result<Value, SyntaxError> {
        if self.at_quote() {
            return Ok(Value::Text(self.quoted()?.into()));
        }
        if matches!(self.peek(), Some('(' | '[' | '{')) {
            return self.bracketed(depth + 1);
        }
        let start = self.offset;
        match self.word(commas, depth > 0) {
            "" => Err(self.unexpected()),
            // RON lets a name stand before brackets, as in `Some(3)`.
            name if self.peek() == Some('(') && name.starts_with(char::is_alphabetic) => {
                let value = self.bracketed(depth + 1)?;
                Ok(if let ("Some", [inner]) = (name, value.items()) { inner.clone() } else { value })
            }
            word if number::could_group_thousands(word) && !self.text.contains(';') => {
                let (whole, decimal) = (word.replace(',', ""), word.replace(',', "."));
                let message = format!("`{word}` has two readings; write `{whole}` or `{decimal}`");
                Err(SyntaxError::at(start, message).with_code(Code::AmbiguousLine))
            }
            word => Ok(number::parse(word)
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
                return &self.text[start..self.offset];
            }
        }
    }

    /// A string in straight or curly quotes, escaped by backslashes or by doubling the quote.
    pub fn quoted(&mut self) -> Result<String, SyntaxError> {
        let start = self.offset;
        let opening = self.peek().unwrap_or('"');
        self.eat(opening);
        let closing = match opening {
            '"' if self.rest().chars().find(|c| "\"\n\r".contains(*c)) == Some('"') => "\"",
            _ if SINGLE_QUOTES.contains(opening) => SINGLE_QUOTES,
            _ => DOUBLE_QUOTES,
        };
        let mut text = String::new();
        while let Some(c) = self.peek().filter(|c| !matches!(c, '\n' | '\r')) {
            self.eat(c);
            text.push(match c {
                '"' if opening == '"' && self.eat('"') => '"',
                _ if closing.contains(c) => return Ok(text),
                '\\' if self.eat('"') => '"',
                '\\' if self.eat('n') => '\n',
                '\\' if self.eat('r') => '\r',
                '\\' if self.eat('\\') => '\\',
                _ => c,
            });
        }
        Err(SyntaxError::at(start, "this quote is never closed"))
    }

    fn bracketed(&mut self, depth: usize) -> Result<Value, SyntaxError> {
        let start = self.offset;
        if depth > MAX_NESTING {
            let message = format!("brackets are nested deeper than the limit of {MAX_NESTING}");
            return Err(SyntaxError::at(start, message).with_code(Code::Limit));
        }
        let is_list = self.peek() == Some('[');
        // Where semicolons separate, as in `(300,5;20)`, commas are decimal.
        let next_mark = self.rest().chars().skip(1).find(|c| ";()[]{}".contains(*c));
        let commas = if next_mark == Some(';') { Commas::Decimal } else { Commas::Separate };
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
            let _ = self.eat(',') || self.eat(';');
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
        loop {
            self.take_while(is_space);
            let rest = self.rest();
            match rest.get(..2) {
                // RON's `#![enable(…)]` changes nothing here.
                Some("//" | "#!" | "# ") => _ = self.take_while(|c| c != '\n' && c != '\r'),
                Some("/*") => self.offset += rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                _ => return,
            }
        }
    }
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
    fn deep_nesting_names_the_limit() {
        assert!(read(&"[".repeat(100_000)).contains("limit of 32"));
        assert_eq!(read("(1,2"), "this `(` is never closed by `)`");
    }
}
