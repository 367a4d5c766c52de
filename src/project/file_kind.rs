//! What a file is, by what it holds. A name can be any.

use std::path::Path;

use super::{Format, LevelSource, LineCounts};
use crate::playback::playtest::{MAX_BYTES, has_results_name, results_within};
use crate::runtime::level::Level;
use crate::runtime::syntax::{decode_text, decode_unicode};
use crate::storage::{Storage, has_extension};

/// A file that starts with this much of a level is one.
const TELLING_BYTES: usize = 64 << 10;

/// A file of any kind but [`Self::Derived`] is someone's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Level,
    Replay,
    Playtest,
    /// A prefab file, or `project.ron`.
    Definitions,
    /// A picture, a table or JSON, which can be made again.
    Derived,
}

impl Format {
    pub fn file_kind(self) -> FileKind {
        match self {
            Self::Text | Self::ScienceBirds | Self::Tiled => FileKind::Level,
            Self::Json | Self::Picture => FileKind::Derived,
        }
    }
}

/// Whether the file at `path` is meant as a tester's results, by its name or by what it holds.
pub fn is_playtest(storage: &Storage, path: &Path) -> bool {
    let holds_them = || storage.read(path, MAX_BYTES).is_ok_and(|bytes| holds_results(&bytes));
    has_results_name(path) || has_extension(path, "zip") || (storage.is_file(path) && holds_them())
}

pub fn holds_results(bytes: &[u8]) -> bool {
    decode_unicode(bytes).is_some_and(|text| results_within(&text).is_some())
}

/// What the file at `path` is, if there is one.
pub(super) fn kind_of_file(storage: &Storage, path: &Path) -> Option<FileKind> {
    let target = storage.resolved(storage.is_file(path).then_some(path)?);
    let is_named = |extension| has_extension(path, extension) || has_extension(&target, extension);
    // A name that ends in `.xml` says too little.
    let formats = [Format::of(path), LevelSource::new(storage, &target).format()].into_iter().flatten();
    let is_import =
        formats.filter(|format| *format != Format::ScienceBirds).any(|format| format.import_noun().is_some());
    if is_import || is_named("tsx") || is_named("tsj") {
        return Some(FileKind::Level);
    }
    if is_playtest(storage, &target) && !is_named("zip") {
        return Some(FileKind::Playtest);
    }
    let by_name = [
        ("txt", FileKind::Level),
        ("xml", FileKind::Level),
        ("ron", FileKind::Definitions),
        ("replay", FileKind::Replay),
    ];
    let by_name = by_name.into_iter().find_map(|(extension, kind)| is_named(extension).then_some(kind));
    // What Topple derives can be large, and is told by its first bytes.
    let head = storage.read_start(path, 4).unwrap_or_default();
    let is_page = head.eq_ignore_ascii_case(b"<!do") && is_named("html");
    if head == b"\x89PNG" || is_page || (head.starts_with(b"{") && by_name.is_none()) {
        return Some(FileKind::Derived);
    }
    let Ok(bytes) = storage.read_limited(path) else {
        return by_name.or(Some(FileKind::Derived));
    };
    let text = decode_text(&bytes).unwrap_or_default();
    let is_level = |bytes: &[u8]| {
        Level::parse(bytes).map_or(is_named("txt") && !text.is_empty(), |level| {
            match LineCounts::of(&level) {
                LineCounts { own, strange } if is_named("txt") => {
                    own > 0 || (strange == 0 && !text.trim().is_empty())
                }
                LineCounts { own, strange } => own > strange,
            }
        })
    };
    // Parsing all of a large level would take as long as the save that asks.
    let is_level = || bytes.get(..TELLING_BYTES).is_some_and(is_level) || is_level(&bytes);
    Some(if text.contains("level_hash:") && text.contains("actions:") {
        FileKind::Replay
    } else if is_named("ron") {
        FileKind::Definitions
    } else if text.contains("<Level") || text.contains("<GameObjects") || is_level() {
        FileKind::Level
    } else {
        FileKind::Derived
    })
}
