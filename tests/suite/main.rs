//! Tests of the whole: the built program, the sources and the docs. They share one binary, since
//! each costs a link.

#![allow(clippy::unwrap_used)]

mod architecture;
mod command_line;
#[cfg(all(target_os = "linux", feature = "editor"))]
mod disasters;

use std::path::{Path, PathBuf};

fn repository(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A folder that holds `files`.
fn project(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
