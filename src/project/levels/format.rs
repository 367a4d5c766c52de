//! The formats of a level's file, and telling them apart.

use std::path::Path;

use crate::interop::science_birds::{self, Fork};
use crate::interop::tiled;
use crate::runtime::level::{Content, Level, ReadError};
use crate::runtime::syntax::{Code, first_conflict, is_space, is_word, number};
use crate::storage::{FileError, built_in_catalog, has_extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    ScienceBirds,
    Tiled,
    Json,
    Picture,
}

impl Format {
    const ALL: [Self; 5] = [Self::Text, Self::ScienceBirds, Self::Tiled, Self::Json, Self::Picture];

    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|format| format.extensions().iter().any(|extension| has_extension(path, extension)))
    }

    /// Tiled also saves its maps as `.json` and `.xml`, so for those the `bytes` decide.
    pub fn of_contents(path: &Path, bytes: &[u8]) -> Option<Self> {
        match Self::of(path) {
            // A bundle has its levels as text, so the browser's player does without the other readers.
            Some(Self::Json | Self::ScienceBirds) if cfg!(not(bundled)) && tiled::is_map(bytes) => {
                Some(Self::Tiled)
            }
            format => format,
        }
    }

    /// What messages call a file of this format, if it is one that levels are imported from.
    pub fn import_noun(self) -> Option<&'static str> {
        match self {
            Self::ScienceBirds => Some("XML"),
            Self::Tiled => Some("map"),
            Self::Text | Self::Json | Self::Picture => None,
        }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["txt"],
            Self::ScienceBirds => &["xml"],
            Self::Tiled => &["tmx", "tmj"],
            Self::Json => &["json"],
            Self::Picture => &["png"],
        }
    }
}

pub const FORMATS_READ: &str =
    "Topple reads its own text levels (.txt), Science Birds levels (.xml) and Tiled maps (.tmx, .tmj, .json)";

/// How many of a level's lines are those of a level, broken or not, and how many are something else.
pub struct LineCounts {
    pub own: usize,
    pub strange: usize,
}

impl LineCounts {
    pub fn of(level: &Level) -> Self {
        let mut counts = Self { own: 0, strange: 0 };
        for (_, statement) in level.statements() {
            match statement.content() {
                Content::Comment => {}
                Content::Unparsed { problem, .. } if problem.code == Code::MergeConflict => {}
                Content::Unparsed { .. } if !starts_as_statement(&statement.text()) => counts.strange += 1,
                _ => counts.own += 1,
            }
        }
        counts
    }
}

fn starts_as_statement(line: &str) -> bool {
    let mut words = line.split(|c| is_space(c) || ",;".contains(c)).filter(|word| !word.is_empty());
    let (head, second) = (words.next().unwrap_or_default().to_lowercase(), words.next().unwrap_or_default());
    let may_be_own_prefab = is_word(&head) && !head.contains(['.', '/']) && number::parse(second).is_some();
    may_be_own_prefab || head.starts_with('@') || head == "birds" || built_in_catalog().prefab(&head).is_ok()
}

/// Whether what was read as a text level is a file of another format. A `.txt` is given the benefit of
/// the doubt, unless it opens as JSON, XML, RON or PDF do.
fn is_foreign(level: &Level, format: Option<Format>) -> bool {
    let mut lines =
        level.statements().map(|(_, line)| line).filter(|line| *line.content() != Content::Comment);
    let opens_as_other = lines.next().is_some_and(|first| {
        let text = first.text();
        text.trim_start().starts_with(['{', '[', '<', '(', '%']) && first_conflict(&text).is_none()
    });
    (opens_as_other || format != Some(Format::Text)) && {
        let LineCounts { own, strange } = LineCounts::of(level);
        let may_be_text = format == Some(Format::Text) || (format.is_none() && !opens_as_other);
        strange > own && (own == 0 || !may_be_text)
    }
}

/// Reads any format that needs no other file. A file whose extension names no `format` may be a text level.
pub fn parse_as(
    format: Option<Format>,
    path: &Path,
    bytes: &[u8],
    fork: Option<Fork>,
) -> Result<Level, FileError> {
    let in_file = |ReadError(problem)| FileError { path: path.to_owned(), problem };
    let refusal = |what: &str| FileError::new(path, Code::UnreadableFile, format!("{what}; {FORMATS_READ}"));
    if cfg!(not(bundled)) && format == Some(Format::ScienceBirds) {
        return science_birds::read(bytes, fork).map_err(in_file);
    }
    match Level::parse(bytes) {
        Ok(level) if is_foreign(&level, format) => Err(refusal("this is not a level")),
        Err(ReadError(problem)) if problem.code == Code::UnreadableFile && problem.line.is_none() => {
            Err(refusal(&problem.message))
        }
        level => level.map_err(in_file),
    }
}
