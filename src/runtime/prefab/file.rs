//! The sections and definitions of a prefab file.

use std::path::PathBuf;

use crate::runtime::syntax::{
    Code, Commas, Entry, Problem, RonText, Scanner, SyntaxError, UnlocatedProblem, Value, did_you_mean,
    excerpt, read_entries,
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

/// A named material or prefab.
pub type Definition = Entry<Vec<Entry<Value>>>;

/// A RON file of materials and prefabs that could be read.
#[derive(Clone, Debug)]
pub struct PrefabFile {
    pub path: PathBuf,
    pub text: RonText,
    pub(super) sections: Vec<Entry<(Section, Vec<Definition>)>>,
}

impl PrefabFile {
    pub fn read(path: PathBuf, bytes: &[u8]) -> Result<Self, Problem> {
        RonText::read(bytes, Code::BadPrefab, read_section).map(|(text, sections)| Self {
            path,
            text,
            sections,
        })
    }

    pub fn definitions(&self, section: Section) -> impl Iterator<Item = &Definition> {
        self.sections.iter().filter(move |entry| entry.value.0 == section).flat_map(|entry| &entry.value.1)
    }

    pub fn problem_at(&self, offset: usize, problem: UnlocatedProblem) -> (PathBuf, Problem) {
        (self.path.clone(), self.text.locate(offset, problem))
    }
}

fn read_section(
    scanner: &mut Scanner<'_>,
    key: &str,
    key_offset: usize,
) -> Result<(Section, Vec<Definition>), SyntaxError> {
    let Some(section) = Section::ALL.into_iter().find(|section| section.key() == key) else {
        let hint = did_you_mean(key, Section::ALL.map(Section::key));
        let message = format!(
            "a prefab file holds `prefabs`, `materials`, `fields` and `tilesets`, not {}{hint}",
            excerpt(key)
        );
        return Err(SyntaxError::at(key_offset, message));
    };
    let read_fields = |scanner: &mut Scanner<'_>, _: &str, _| {
        read_entries(scanner, |scanner, _, _| scanner.spelled_value(Commas::Decimal))
    };
    Ok((section, read_entries(scanner, read_fields)?))
}
