//! The runs that have been replayed. They can all be made again, so a cache that cannot be read is an empty one.

use std::path::{Path, PathBuf};

use super::{Run, Runs};
use crate::playback::SIMULATION;
use crate::storage::{FileError, PLAYTESTS, Storage};

/// Another release, or another simulation, has a file of its own.
fn path_in(root: &Path) -> PathBuf {
    root.join(PLAYTESTS).join(".cache").join(format!("runs-{}-{SIMULATION}.json", env!("CARGO_PKG_VERSION")))
}

pub fn load(storage: &Storage, root: &Path) -> Runs {
    let stored: Option<Vec<(u64, Run)>> =
        storage.read(&path_in(root), u64::MAX).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    stored.into_iter().flatten().map(|(hash, run)| (hash, run.into())).collect()
}

/// A project with no `playtests/` is left as it is.
pub fn store(storage: &Storage, root: &Path, runs: &Runs) -> Result<(), FileError> {
    if !storage.is_folder(&root.join(PLAYTESTS)) {
        return Ok(());
    }
    let (path, runs) = (path_in(root), runs.iter().map(|(hash, run)| (hash, &**run)).collect::<Vec<_>>());
    let bytes = serde_json::to_vec(&runs).map_err(|error| FileError::io(&path, "save", &error.into()))?;
    storage.write_with_folders(&path.with_file_name(".gitignore"), b"*\n")?;
    storage.write(&path, &bytes)
}
