//! The text of a prefab file, read with the place of every part so that problems can point there.

use std::ops::Range;
use std::path::PathBuf;

use crate::runtime::syntax::{
    Code, Commas, Name, Problem, Scanner, SyntaxError, UnlocatedProblem, Value, decode_text, did_you_mean,
    excerpt, lowercase_name,
};

/// A list of definitions in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Materials,
    Prefabs,
    Fields,
    Tilesets,
}

impl Section {
    const ALL: [Self; 4] = [Self::Materials, Self::Prefabs, Self::Fields, Self::Tilesets];

    pub fn key(self) -> &'static str {
        match self {
            Self::Materials => "materials",
            Self::Prefabs => "prefabs",
            Self::Fields => "fields",
            Self::Tilesets => "tilesets",
        }
    }
}

/// One `key: value` of a file.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub key: Name,
    pub key_span: Range<usize>,
    pub value: T,
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor reads it"))]
    pub value_span: Range<usize>,
}

/// A named material or prefab.
pub type Definition = Entry<Vec<Entry<Value>>>;

type Sections = Vec<Entry<(Section, Vec<Definition>)>>;

/// A RON file of materials and prefabs that could be read.
#[derive(Clone, Debug)]
pub struct PrefabFile {
    pub path: PathBuf,
    pub text: String,
    pub(super) sections: Sections,
    /// Just past the outermost bracket; `None` in a file of only comments.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor reads it"))]
    pub(super) end: Option<usize>,
}

impl PrefabFile {
    pub fn read(path: PathBuf, bytes: &[u8]) -> Result<Self, Problem> {
        let text = decode_text(bytes).map_err(|error| {
            UnlocatedProblem::new(Code::UnreadableFile, error.to_string()).of_whole_file()
        })?;
        match read_sections(&text) {
            Ok((sections, end)) => Ok(Self { path, text, sections, end }),
            Err(error) => {
                Err(locate(&text, error.offset, UnlocatedProblem::new(Code::BadPrefab, error.message)))
            }
        }
    }

    pub fn definitions(&self, section: Section) -> impl Iterator<Item = &Definition> {
        self.sections.iter().filter(move |entry| entry.value.0 == section).flat_map(|entry| &entry.value.1)
    }

    pub fn problem_at(&self, offset: usize, problem: UnlocatedProblem) -> (PathBuf, Problem) {
        (self.path.clone(), locate(&self.text, offset, problem))
    }
}

fn locate(text: &str, offset: usize, problem: UnlocatedProblem) -> Problem {
    let before = &text[..offset];
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
    problem.at(breaks as u32 + 1, column as u32 + 1)
}

fn read_sections(text: &str) -> Result<(Sections, Option<usize>), SyntaxError> {
    let mut scanner = Scanner::new(text);
    scanner.skip_space_and_comments();
    if scanner.peek().is_none() {
        return Ok((Vec::new(), None));
    }
    let sections = read_entries(&mut scanner, |scanner, key, key_offset| {
        let Some(section) = Section::ALL.into_iter().find(|section| section.key() == key) else {
            let hint = did_you_mean(key, Section::ALL.map(Section::key));
            let message = format!(
                "a prefab file holds `prefabs`, `materials`, `fields` and `tilesets`, not {}{hint}",
                excerpt(key)
            );
            return Err(SyntaxError::at(key_offset, message));
        };
        let read_fields = |scanner: &mut Scanner<'_>, _: &str, _| {
            read_entries(scanner, |scanner, _, _| scanner.value(Commas::Decimal))
        };
        Ok((section, read_entries(scanner, read_fields)?))
    })?;
    let end = scanner.offset;
    scanner.skip_space_and_comments();
    if scanner.peek().is_some() {
        Err(scanner.expected("the end of the file"))
    } else {
        Ok((sections, Some(end)))
    }
}

/// Reads `(key: …, key: …)` or the same in braces, leaving each value to `read_value`.
fn read_entries<T>(
    scanner: &mut Scanner<'_>,
    read_value: impl Fn(&mut Scanner<'_>, &str, usize) -> Result<T, SyntaxError>,
) -> Result<Vec<Entry<T>>, SyntaxError> {
    // RON lets a struct's name stand before its brackets.
    let mut past_name = *scanner;
    past_name.take_while(char::is_alphanumeric);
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
