//! What is wrong with a file, in words that help its author fix it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Name;

const EXCERPT_CHARS: usize = 40;
/// How many of a file's problems are spelled out. Only these get a suggestion, which is slow to find.
pub const MAX_LISTED: usize = 100;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A doubt about the design, or something skipped. The level still runs.
    Warning,
    /// Something that cannot be read or resolved. The level does not run.
    Error,
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $meaning:literal;)*) => {
        /// The kinds of problem. Their names are a promise to scripts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            /// Each code with its meaning, for docs/problems.md.
            #[cfg(test)]
            pub const ALL: &[(Self, &str)] = &[$((Self::$variant, $meaning),)*];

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
    UnreadableFile "unreadable-file" Error "The file cannot be opened, is of another format, has a newer `@format` or is XML with no level in it; `project.ron` is malformed; or a link or folder in `prefabs/` cannot be followed";
    MergeConflict "merge-conflict" Error "Version control has left both sides of a change in the file";
    BadLine "bad-line" Error "The line is not a valid statement, or an XML tag cannot be read";
    AmbiguousLine "ambiguous-line" Error "A comma has two readings, as in `1,040`";
    Limit "limit" Error "A file, line or list is past a size limit, a level has more than 100 rules or ranges, or more than 200 solid dynamic bodies lie on one spot";
    BadValue "bad-value" Error "A value has the wrong type or is out of range, an outline crosses itself, a joint's `limits` are in the wrong order, or an `@row` names a tile that the tileset lacks";
    UnknownPrefab "unknown-prefab" Error "An object, a `birds` line, an `egg` or `spawns` names an undefined prefab";
    UnknownMaterial "unknown-material" Error "`material` names an undefined material";
    UnknownTileset "unknown-tileset" Error "`tileset` names an undefined tileset";
    UnknownName "unknown-name" Error "A rule, a range, `passes`, `zone_for` or `quarry` has a name that nothing in the level can have";
    DuplicateId "duplicate-id" Error "Two objects or joints share an `id`, or one uses `world`";
    BadJoint "bad-joint" Error "A joint names an unknown id, a tray piece, or the same id at both ends";
    BadRange "bad-range" Error "An `@vary` has a key that is no single number of what it names, an end that the key cannot take, or its ends in the wrong order";
    BadPrefab "bad-prefab" Error "A prefab file has bad syntax, an unusable name, an `id`, a field that takes a reserved key, a tileset with no `image` or too many tiles, or an `extends` that is missing, broken or circular";
    UnknownKey "unknown-key" Warning "The key is neither built in nor declared by the project";
    UnknownStatement "unknown-statement" Warning "Topple does not know this `@` statement";
    BadOrder "bad-order" Warning "A path in the order of play matches no level, could be either of two, or is repeated";
    AmbiguousProject "ambiguous-project" Warning "A level is linked from one project into another, or two `assets/` folders above it have a picture that it uses";
    Repeated "repeated" Warning "A key, a range, a `birds` line or a definition appears twice. The last one counts";
    Idle "idle" Warning "Something can have no effect, such as a joint that holds nothing dynamic, a blast on a static object that nothing can destroy, a nest that spawns nothing, or a rule whose condition can never hold";
    TooFast "too-fast" Warning "A motor, a `velocity` or a `spin` is past what a dynamic body can reach: 20,000 px/s and 2,700°/s";
    MassRatio "mass-ratio" Warning "A dynamic object starts under more than 1,000 times its mass, or 100 times in a tower of like blocks, and may give way";
    Skipped "skipped" Warning "An import or export leaves something out, the XML may be cut short, or a link or folder among the levels or pictures cannot be followed";
    Replaced "replaced" Warning "An import or export puts the nearest thing that it has in the place of another";
    BadSprite "bad-sprite" Warning "A picture is missing, cannot be drawn in full, or does not fit its region or tiles";
    BadSound "bad-sound" Warning "A sound file cannot be played or is hidden by another of its name, or a `sound` names none";
    BadFont "bad-font" Warning "The game's font is missing, or cannot be used";
    TilesetChanged "tileset-changed" Warning "The tileset has other columns than when the tiles were painted";
    NoPigs "no-pigs" Warning "A slingshot level has no pigs and no `@win`";
    NoGoal "no-goal" Warning "A puzzle has no `@win`";
    NoMove "no-move" Warning "A puzzle has nothing to shoot, place, tap or cut, or `max_moves` allows none of it";
    BadSwitch "bad-switch" Warning "A switch cannot act on its target, as when it starts something that has no path, belt, motor or zone";
    LostAtOnce "lost-at-once" Warning "With no move, the level is lost within 2 s, or as soon as it starts after the moves";
    NoBirds "no-birds" Warning "A slingshot level has no birds and no other move, so it is decided once the world has settled";
    MissingPiece "missing-piece" Warning "An air hockey, chase or runner level lacks a piece that its rules need. If the game cannot start, the level plays as a sandbox and counts as lost";
    Overlap "overlap" Warning "Two objects that are not joined overlap by more than 1 px, and at least one is dynamic";
    Underground "underground" Warning "A dynamic object is more than 1 px into the ground or solid tiles, or any other is wholly under the ground. Objects of a `fixed` material are exempt";
    OutOfBounds "out-of-bounds" Warning "An object that is not static starts outside the bounds, and is destroyed at once";
    Floating "floating" Warning "A dynamic object under gravity has no joint and nothing within 1 px, and neither steers nor starts `asleep`";
    BlockedSlingshot "blocked-slingshot" Warning "An object is within 50 px of where the bird rests";
    LongPull "long-pull" Warning "A full pull at 45° or less starts the bird under the ground or out of bounds";
    BlockedStart "blocked-start" Warning "In a chase, a solid object is where the bug starts each life";
    IndestructiblePig "indestructible-pig" Warning "A pig has `health=none` and no fuse, cannot leave the bounds, and the level has no hazard";
    Falls "falls" Warning "An object strays more than 5 px with no shot. One warning stands for a whole collapse, at its likely cause";
    Breaks "breaks" Warning "As `falls`, where an object is destroyed";
    WinsItself "wins-itself" Warning "The level is won with no move. One that keeps moving is watched for up to 2 minutes";
    StaleSolution "stale-solution" Warning "The moves of `@solution` no longer win, or one is refused";
    Shortcut "shortcut" Warning "The solver found a forgiving win with fewer moves than `@solution`, and as many stars. `check` needs `--solve` for this";
    MoreProblems "more-problems" Warning "Counts the problems past the first 100. It is an error if any of them is";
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
