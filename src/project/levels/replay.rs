//! A replay as a file beside its level.

use std::path::{Path, PathBuf};

use crate::playback::Replay;
use crate::project::{FileKind, write_output};
use crate::storage::{FileError, Storage, has_extension, with_slashes};

pub fn is_replay(path: &Path) -> bool {
    has_extension(path, "replay") || has_extension(path, "ron")
}

pub fn read_replay(storage: &Storage, path: &Path) -> Result<Replay, FileError> {
    Replay::parse(&storage.read_limited(path)?)
        .map_err(|problem| FileError { path: path.to_owned(), problem })
}

/// The level that the replay at `path` names, or else the one of its own name, if that is there.
pub fn level_of_replay(storage: &Storage, path: &Path, replay: &Replay) -> Option<PathBuf> {
    [path.with_file_name(replay.level.replace('\\', "/")), path.with_extension("txt")]
        .into_iter()
        .find(|level| storage.is_file(level))
}

/// Writes `replay`, naming `level` by a relative path, so that the two can move together.
pub fn save_replay(
    storage: &Storage,
    path: &Path,
    mut replay: Replay,
    level: Option<&Path>,
) -> Result<(), FileError> {
    let folder = storage.resolved(&path.with_file_name("."));
    let relative = |level: &Path| {
        let (ups, rest) = folder
            .ancestors()
            .enumerate()
            .find_map(|(ups, shared)| Some((ups, level.strip_prefix(shared).ok()?)))?;
        Some("../".repeat(ups) + &with_slashes(rest))
    };
    replay.level = level.and_then(relative).unwrap_or_default();
    write_output(storage, path, FileKind::Replay, replay.to_text().as_bytes())
}
