//! Starting a project.

use std::path::{Path, PathBuf};

use super::project_file::{PROJECT_FILE, new_project_file};
use super::{FileKind, write_output};
use crate::runtime::level::Level;
use crate::runtime::syntax::Code;
use crate::storage::{ASSETS, FileError, LEVELS, PREFABS, Storage};

const OWN_PREFABS: &str = r#"// This project's prefabs and materials. The editor writes here, and keeps your comments.
(
    prefabs: {
        "long-plank": (extends: "wood-plank", size: (300, 20)),
    },
)
"#;

/// Returns the path of its `first` level. `folder` may be missing, and must hold no project. With no
/// `title`, the game is called as the folder is.
pub fn create_project(
    storage: &Storage,
    folder: &Path,
    title: Option<&str>,
    first: &Level,
) -> Result<PathBuf, FileError> {
    let folders = [LEVELS, PREFABS, ASSETS].map(|name| folder.join(name));
    let is_empty = |folder: &Path| storage.list(folder).is_ok_and(|entries| entries.is_empty());
    if let Some(taken) = folders.iter().find(|folder| storage.is_taken(folder) && !is_empty(folder)) {
        return Err(FileError::new(
            taken,
            Code::UnreadableFile,
            "it is there already, so nothing was written",
        ));
    }
    for folder in &folders {
        storage.create_folder(folder)?;
    }
    let level = folders[0].join("level1.txt");
    write_output(storage, &level, FileKind::Level, &first.to_bytes())?;
    // Half a project would be refused at the next try.
    write_output(storage, &folders[1].join(PROJECT_FILE), FileKind::Definitions, OWN_PREFABS.as_bytes())
        .inspect_err(|_| storage.remove(&level).unwrap_or_else(FileError::log))?;
    let game = folder.join(PROJECT_FILE);
    if !storage.is_taken(&game) {
        let name = storage.resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        write_output(
            storage,
            &game,
            FileKind::Definitions,
            new_project_file(title.unwrap_or(&name)).as_bytes(),
        )?;
    }
    Ok(level)
}
