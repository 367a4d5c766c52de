//! What is wrong with a file, in words that help its author fix it.

use std::fmt;

use serde::Serialize;

use super::Name;

const EXCERPT_CHARS: usize = 40;
/// How many of a file's problems are spelled out. Only these get a suggestion, which is slow to find.
pub const MAX_LISTED: usize = 100;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A doubt about the design, or something skipped. The level still runs.
    Warning,
    /// Something that cannot be read or resolved. The level does not run.
    Error,
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// The kinds of problem. Their names are a promise to scripts, and docs/problems.md lists them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    UnreadableFile "unreadable-file" Error,
        MergeConflict "merge-conflict" Error,
    BadLine "bad-line" Error,
    AmbiguousLine "ambiguous-line" Error,
    Limit "limit" Error,
    BadValue "bad-value" Error,
    UnknownPrefab "unknown-prefab" Error,
    UnknownMaterial "unknown-material" Error,
    UnknownTileset "unknown-tileset" Error,
    DuplicateId "duplicate-id" Error,
    BadJoint "bad-joint" Error,
    BadPrefab "bad-prefab" Error,
    UnknownKey "unknown-key" Warning,
        UnknownStatement "unknown-statement" Warning,
    BadOrder "bad-order" Warning,
    AmbiguousProject "ambiguous-project" Warning,
    Repeated "repeated" Warning,
    Idle "idle" Warning,
    TooFast "too-fast" Warning,
    MassRatio "mass-ratio" Warning,
    Skipped "skipped" Warning,
    Replaced "replaced" Warning,
    BadSprite "bad-sprite" Warning,
    BadSound "bad-sound" Warning,
    TilesetChanged "tileset-changed" Warning,
    NoPigs "no-pigs" Warning,
    NoBirds "no-birds" Warning,
    MissingPiece "missing-piece" Warning,
    Overlap "overlap" Warning,
    Underground "underground" Warning,
    OutOfBounds "out-of-bounds" Warning,
    Floating "floating" Warning,
    BlockedSlingshot "blocked-slingshot" Warning,
    LongPull "long-pull" Warning,
    BlockedStart "blocked-start" Warning,
    IndestructiblePig "indestructible-pig" Warning,
    Falls "falls" Warning,
    Breaks "breaks" Warning,
    WinsItself "wins-itself" Warning,
    StaleSolution "stale-solution" Warning,
    Shortcut "shortcut" Warning,
    MoreProblems "more-problems" Warning,
}

/// A problem that has no line or column yet.
#[derive(Clone, Debug, PartialEq)]
pub struct UnlocatedProblem {
    pub code: Code,
    pub message: String,
    /// The name that was not found, for whoever reports the problem to suggest another.
    pub unknown_name: Option<Name>,
}

impl UnlocatedProblem {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), unknown_name: None }
    }

    pub fn at(self, line: u32, column: u32) -> Problem {
        Problem { line: Some(line), column: Some(column), ..self.of_whole_file() }
    }

    /// At the start of `line`, or with none, of the whole file.
    pub fn on_line(self, line: Option<u32>) -> Problem {
        Problem { line, column: line.and(Some(1)), ..self.of_whole_file() }
    }

    /// As a problem of the file as a whole.
    pub fn of_whole_file(self) -> Problem {
        let Self { code, message, .. } = self;
        Problem { severity: code.severity(), code, line: None, column: None, message }
    }
}

/// Something wrong with a level or a prefab file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether the level still runs.
    pub severity: Severity,
    pub(crate) code: Code,
    /// From 1; `None` for a problem of the whole file.
    pub line: Option<u32>,
    /// In characters, from 1.
    pub column: Option<u32>,
    /// The cause and, where one is known, the remedy.
    pub message: String,
}

impl Problem {
    /// The kind of problem, such as `unknown-prefab`.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// As `file:line:column: message`, which editors and terminals can follow.
    pub(crate) fn in_file(&self, file: impl fmt::Display) -> String {
        let gap = if self.line.is_some() { "" } else { " " };
        printable(&format!("{file}:{gap}{self}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "{line}:{}: ", self.column.unwrap_or(1))?;
        }
        let label = if self.is_error() { "" } else { "warning: " };
        write!(f, "{label}{}", self.message)
    }
}

/// The first hundred problems, and then one that sums up the rest.
pub fn capped(problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
    let mut problems = problems.into_iter();
    let mut listed: Vec<_> = problems.by_ref().take(MAX_LISTED).collect();
    let (count, errors) =
        problems.fold((0, 0), |(count, errors), problem| (count + 1, errors + u32::from(problem.is_error())));
    if count > 0 {
        let summary = UnlocatedProblem::new(
            Code::MoreProblems,
            format!("and {count} more problems, {errors} of them errors"),
        );
        let severity = if errors > 0 { Severity::Error } else { Severity::Warning };
        listed.push(Problem { severity, ..summary.of_whole_file() });
    }
    listed
}

/// A short stretch of a user's text, in backticks.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    let short: String = text.chars().take(EXCERPT_CHARS).collect();
    format!("`{}{}`", printable(&short), if short.len() < text.len() { "…" } else { "" })
}

/// `text` with its control characters spelled out, so that a file cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// "; did you mean `x`?" for the closest of `known`, or nothing if none is close.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let tolerance = (word.chars().count() / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(word.len()) <= tolerance)
        .map(|name| (strsim::osa_distance(word, name), name))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}
