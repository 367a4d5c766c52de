//! What a file is, by what it holds. A name can be any.

use std::io::Read as _;
use std::path::Path;

use super::{Format, OutputKind, read_limited};
use crate::runtime::level::{Content, Level};
use crate::runtime::syntax::{Code, decode_text, first_conflict, is_space};
use crate::storage::{Storage, built_in_catalog, has_extension, resolved};

pub const FORMATS_READ: &str = "Topple reads its own text levels (.txt) and Science Birds levels (.xml)";

/// How many of a level's lines are those of a level, broken or not, and how many are something else.
pub struct Census {
    pub own: usize,
    pub strange: usize,
}

impl Census {
    pub fn of(level: &Level) -> Self {
        let mut census = Self { own: 0, strange: 0 };
        for (_, statement) in level.statements() {
            match statement.content() {
                Content::Comment => {}
                Content::Unparsed { problem, .. } if problem.code == Code::MergeConflict => {}
                Content::Unparsed { .. } if !starts_as_statement(&statement.text()) => census.strange += 1,
                _ => census.own += 1,
            }
        }
        census
    }
}

fn starts_as_statement(line: &str) -> bool {
    let head =
        line.split(|c| is_space(c) || ",;".contains(c)).find(|word| !word.is_empty()).unwrap_or_default();
    let head = head.to_lowercase();
    head.starts_with('@') || head == "birds" || built_in_catalog().prefab(&head).is_ok()
}

/// Whether what was read as a text level is a file of another format. A `.txt` is given the benefit of
/// the doubt, unless it opens as JSON, XML, RON or PDF do.
pub(super) fn is_foreign(level: &Level, format: Option<Format>) -> bool {
    let mut lines =
        level.statements().map(|(_, line)| line).filter(|line| *line.content() != Content::Comment);
    let opens_as_other = lines.next().is_some_and(|first| {
        let text = first.text();
        text.trim_start().starts_with(['{', '[', '<', '(', '%']) && first_conflict(&text).is_none()
    });
    (opens_as_other || format != Some(Format::Text)) && {
        let Census { own, strange } = Census::of(level);
        strange > own && (opens_as_other || own == 0 || format.is_some())
    }
}

/// What the file at `path` is, if there is one.
pub(super) fn kind_on_disk(path: &Path) -> Option<OutputKind> {
    let mut head = Vec::new();
    std::fs::File::open(path.is_file().then_some(path)?)
        .and_then(|file| file.take(4).read_to_end(&mut head))
        .ok()?;
    let target = resolved(path);
    let is_named = |extension| has_extension(path, extension) || has_extension(&target, extension);
    // What Topple derives can be large, and is told by its first bytes.
    if !is_named("ron") && (head.starts_with(b"\x89PNG") || head.starts_with(b"{")) {
        return Some(OutputKind::Derived);
    }
    let Ok(bytes) = read_limited(&Storage::Disk, path) else {
        return Some(if is_named("txt") { OutputKind::Level } else { OutputKind::Derived });
    };
    let text = decode_text(&bytes).unwrap_or_default();
    let is_level = || {
        Level::parse(&bytes).map_or(is_named("txt") && !text.is_empty(), |level| match Census::of(&level) {
            Census { own, strange } if is_named("txt") => {
                own > 0 || (strange == 0 && !text.trim().is_empty())
            }
            Census { own, strange } => own > strange,
        })
    };
    Some(if text.contains("level_hash") && text.contains("actions") {
        OutputKind::Replay
    } else if is_named("ron") {
        OutputKind::Definitions
    } else if text.contains("<Level") || text.contains("<GameObjects") || is_level() {
        OutputKind::Level
    } else {
        OutputKind::Derived
    })
}
