//! The tags of a file in order, whatever their nesting: almost no published file is well-formed.

use std::cell::Cell;

use quick_xml::events::{BytesStart, Event};

use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, excerpt, is_space};

/// As many objects as a level may have, and room for the rest.
const MAX_ELEMENTS: usize = 502_000;
const MAX_ATTRIBUTES: usize = 64;

pub struct Element {
    pub name: String,
    pub line: u32,
    attributes: Vec<Attribute>,
    /// What follows it, up to the next tag.
    pub text: String,
}

struct Attribute {
    key: String,
    value: String,
    is_read: Cell<bool>,
}

impl Element {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Of two with one key, the first.
    pub fn get(&self, key: &str) -> Option<&str> {
        let attribute = self.attributes.iter().find(|attribute| attribute.key.eq_ignore_ascii_case(key))?;
        attribute.is_read.set(true);
        Some(&attribute.value)
    }

    /// The keys that [`Self::get`] has not been asked for.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.attributes
            .iter()
            .filter(|attribute| !attribute.is_read.get())
            .map(|attribute| attribute.key.as_str())
    }

    pub fn is_repeated(&self, key: &str) -> bool {
        self.attributes.iter().filter(|attribute| attribute.key.eq_ignore_ascii_case(key)).count() > 1
    }
}

/// Also returns what could not be read. Fails only past the limit.
pub fn scan(text: &str) -> Result<(Vec<Element>, Vec<Problem>), Problem> {
    let plain = |c: char| match c {
        '“' | '”' | '„' => '"',
        '\r' | '\n' => '\n',
        _ if is_space(c) => ' ',
        _ => c,
    };
    let text: String = text.replace("\r\n", "\n").chars().map(plain).collect();
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut elements, mut problems, mut line, mut counted) = (Vec::<Element>::new(), Vec::new(), 1, 0);
    // Where a file that is cut short between two tags shows it.
    let mut open_list = None;
    loop {
        let start = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count() as u32;
        counted = start;
        let unreadable = |message: String| UnlocatedProblem::new(Code::BadLine, message).at(line, 1);
        match reader.read_event() {
            Ok(ref event @ (Event::Start(ref tag) | Event::Empty(ref tag))) => {
                let is_open = matches!(event, Event::Start(_));
                match element(tag, line) {
                    Ok(element) => {
                        open_list = open_list.or((is_open && element.is("GameObjects")).then_some(line));
                        elements.push(element);
                    }
                    Err(cause) => problems.push(unreadable(format!(
                        "the tag {} {cause}",
                        excerpt(&String::from_utf8_lossy(tag))
                    ))),
                }
            }
            Ok(Event::End(tag)) if tag.name().as_ref().eq_ignore_ascii_case(b"GameObjects") => {
                open_list = None
            }
            Ok(Event::Text(words)) => add_text(&mut elements, &words),
            Ok(Event::CData(words)) => add_text(&mut elements, &words),
            Ok(Event::Eof) => {
                let message = "`GameObjects` is never closed, so the file may be cut short";
                problems
                    .extend(open_list.map(|line| UnlocatedProblem::new(Code::Skipped, message).at(line, 1)));
                return Ok((elements, problems));
            }
            Ok(_) => {}
            Err(error) => {
                problems.push(unreadable(format!(
                    "the rest of the file cannot be read: {}",
                    excerpt(&error.to_string())
                )));
                return Ok((elements, problems));
            }
        }
        if elements.len() + problems.len() > MAX_ELEMENTS {
            return Err(UnlocatedProblem::new(
                Code::Limit,
                "the level has more objects than the limit of 500,000",
            )
            .at(line, 1));
        }
    }
}

fn add_text(elements: &mut [Element], words: &[u8]) {
    if let Some(last) = elements.last_mut().filter(|last| last.text.is_empty()) {
        last.text = String::from_utf8_lossy(words.trim_ascii()).into_owned();
    }
}

fn element(tag: &BytesStart<'_>, line: u32) -> Result<Element, &'static str> {
    let words = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attributes = Vec::new();
    for attribute in tag.html_attributes().with_checks(false) {
        let attribute = attribute.map_err(|_| "has an attribute that is not `name=\"value\"`")?;
        // With a `>` missing, the next element would pass for attributes.
        if attribute.key.as_ref().contains(&b'<') {
            return Err("lacks its `>`");
        } else if attributes.len() == MAX_ATTRIBUTES {
            return Err("has more attributes than the limit of 64");
        }
        // A space that is escaped is meant, and stays.
        let value = words(attribute.value.trim_ascii());
        let value = quick_xml::escape::unescape(&value).map_or_else(|_| value.clone(), String::from);
        attributes.push(Attribute { key: words(attribute.key.as_ref()), value, is_read: Cell::new(false) });
    }
    Ok(Element { name: words(tag.name().as_ref()), line, attributes, text: String::new() })
}
