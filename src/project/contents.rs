//! What a file is, by what it holds. A name can be any.

use std::io::Read as _;
use std::path::Path;

use super::{Format, LevelSource, OutputKind, read_limited};
use crate::runtime::level::{Content, Level};
use crate::runtime::syntax::{Code, decode_text, first_conflict, is_space, is_word, number};
use crate::storage::{Storage, built_in_catalog, has_extension, resolved};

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
pub(super) fn is_foreign(level: &Level, format: Option<Format>) -> bool {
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

/// What the file at `path` is, if there is one.
pub(super) fn kind_on_disk(path: &Path) -> Option<OutputKind> {
    let target = resolved(path.is_file().then_some(path)?);
    let is_named = |extension| has_extension(path, extension) || has_extension(&target, extension);
    if ["tmx", "tmj", "tsx", "tsj"].into_iter().any(is_named) || LevelSource::on_disk(target.clone()).is_map()
    {
        return Some(OutputKind::Level);
    }
    #[cfg(feature = "cli")]
    if super::is_playtest(&target) && !is_named("zip") {
        return Some(OutputKind::Playtest);
    }
    let by_name = [
        ("txt", OutputKind::Level),
        ("xml", OutputKind::Level),
        ("ron", OutputKind::Definitions),
        ("replay", OutputKind::Replay),
    ];
    let by_name = by_name.into_iter().find_map(|(extension, kind)| is_named(extension).then_some(kind));
    // What Topple derives can be large, and is told by its first bytes.
    let mut head = [0; 4];
    let has_head = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    if has_head && (head == *b"\x89PNG" || (head[0] == b'{' && by_name.is_none())) {
        return Some(OutputKind::Derived);
    }

    if has_head && head.eq_ignore_ascii_case(b"<!do") && is_named("html") {
        return Some(OutputKind::Derived);
    }
    let Ok(bytes) = read_limited(&Storage::Disk, path) else {
        return by_name.or(Some(OutputKind::Derived));
    };
    let text = decode_text(&bytes).unwrap_or_default();
    let is_level = || {
        Level::parse(&bytes).map_or(is_named("txt") && !text.is_empty(), |level| {
            match LineCounts::of(&level) {
                LineCounts { own, strange } if is_named("txt") => {
                    own > 0 || (strange == 0 && !text.trim().is_empty())
                }
                LineCounts { own, strange } => own > strange,
            }
        })
    };
    Some(if text.contains("level_hash:") && text.contains("actions:") {
        OutputKind::Replay
    } else if is_named("ron") {
        OutputKind::Definitions
    } else if text.contains("<Level") || text.contains("<GameObjects") || is_level() {
        OutputKind::Level
    } else {
        OutputKind::Derived
    })
}
