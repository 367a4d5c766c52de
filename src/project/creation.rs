//! Starting a project.

use std::path::{Path, PathBuf};

use super::project_file::{PROJECT_FILE, new_project_file};
use super::{FileError, OutputKind, write_output};
use crate::runtime::level::Level;
use crate::runtime::syntax::Code;
use crate::storage::{ASSETS, LEVELS, PREFABS, resolved};

const OWN_PREFABS: &str = r#"// This project's prefabs and materials. The editor writes here, and keeps your comments.
(
    prefabs: {
        "long-plank": (extends: "wood-plank", size: (300, 20)),
    },
)
"#;

/// Returns the path of its `first` level. `folder` may be missing, and must hold no project.
pub fn create_project(folder: &Path, first: &Level) -> Result<PathBuf, FileError> {
    let folders = [LEVELS, PREFABS, ASSETS].map(|name| folder.join(name));
    let is_empty = |folder: &Path| folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if let Some(taken) = folders.iter().find(|folder| folder.symlink_metadata().is_ok() && !is_empty(folder))
    {
        return Err(FileError::new(
            taken,
            Code::UnreadableFile,
            "it is there already, so nothing was written",
        ));
    }
    for folder in &folders {
        std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, "create", &error))?;
    }
    let level = folders[0].join("level1.txt");
    write_output(&level, OutputKind::Level, &first.to_bytes())?;
    // Half a project would be refused at the next try.
    write_output(&folders[1].join(PROJECT_FILE), OutputKind::Definitions, OWN_PREFABS.as_bytes())
        .inspect_err(|_| drop(std::fs::remove_file(&level)))?;
    let game = folder.join(PROJECT_FILE);
    if game.symlink_metadata().is_err() {
        let title = resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        write_output(&game, OutputKind::Definitions, new_project_file(&title).as_bytes())?;
    }
    Ok(level)
}
