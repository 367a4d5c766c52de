use std::path::{Path, PathBuf};

use super::{FileError, OutputKind, read_limited, write_output};
use crate::playback::Replay;
use crate::storage::{Storage, resolved, with_slashes};

pub fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("replay") || extension.eq_ignore_ascii_case("ron")
    })
}

pub fn read_replay(path: &Path) -> Result<Replay, FileError> {
    Replay::parse(&read_limited(&Storage::Disk, path)?)
        .map_err(|problem| FileError { path: path.to_owned(), problem })
}

/// The level that the replay at `path` names, or else the one of its own name, if that is there.
pub fn level_of_replay(path: &Path, replay: &Replay) -> Option<PathBuf> {
    [path.with_file_name(replay.level.replace('\\', "/")), path.with_extension("txt")]
        .into_iter()
        .find(|level| level.is_file())
}

/// Writes `replay`, naming `level` by a relative path, so that the two can move together.
pub fn save_replay(path: &Path, mut replay: Replay, level: Option<&Path>) -> Result<(), FileError> {
    let folder = resolved(&path.with_file_name("."));
    let relative = |level: &Path| {
        let (ups, rest) = folder
            .ancestors()
            .enumerate()
            .find_map(|(ups, shared)| Some((ups, level.strip_prefix(shared).ok()?)))?;
        Some("../".repeat(ups) + &with_slashes(rest))
    };
    replay.level = level.and_then(relative).unwrap_or_default();
    write_output(path, OutputKind::Replay, replay.to_text().as_bytes())
}
