//! Tests of the whole: the built program, the sources and the docs. They share one binary, since
//! each costs a link.

#![allow(clippy::unwrap_used, clippy::disallowed_methods, clippy::disallowed_types)]

mod architecture;
mod causes;
mod command_line;
#[cfg(all(target_os = "linux", feature = "editor"))]
mod disasters;
mod exchange;
mod frozen;
mod hostile;
mod media;
mod outputs;
mod people;
mod pictures;
mod playtests;
mod projects;
mod puzzles;
mod readers;
mod readme;
mod shipping;
mod solving;
mod tiled;
mod tiled_shown;
mod tuning;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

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

/// Every file below `folder`, with its bytes.
fn snapshot(folder: impl AsRef<Path>) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    files.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topple"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env(
            "TOPPLE_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cache-{}", std::process::id())),
        )
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

fn topple(folder: impl AsRef<Path>, arguments: &str) -> Run {
    Run::of(&mut command(folder.as_ref(), arguments))
}
