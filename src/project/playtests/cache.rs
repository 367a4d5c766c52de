//! The runs that have been replayed. They can all be made again, so no failure here matters.

use std::path::{Path, PathBuf};

use crate::playback::SIMULATION;
use crate::playtests::{Run, Runs};
use crate::project::write_safely;
use crate::storage::PLAYTESTS;

/// Another release, or another simulation, has a file of its own.
fn path_in(root: &Path) -> PathBuf {
    root.join(PLAYTESTS).join(".cache").join(format!("runs-{}-{SIMULATION}.json", env!("CARGO_PKG_VERSION")))
}

pub fn load(root: &Path) -> Runs {
    let stored: Option<Vec<(u64, Run)>> =
        std::fs::read(path_in(root)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    stored.into_iter().flatten().map(|(hash, run)| (hash, run.into())).collect()
}

/// A project with no `playtests/` is left as it is.
pub fn store(root: &Path, runs: &Runs) {
    let path = path_in(root);
    let _ = std::fs::create_dir(path.with_file_name(""));
    let _ = write_safely(&path.with_file_name(".gitignore"), b"*\n");
    let _ = serde_json::to_vec(&runs.iter().map(|(hash, run)| (hash, &**run)).collect::<Vec<_>>())
        .map(|bytes| write_safely(&path, &bytes));
}
