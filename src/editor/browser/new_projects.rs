//! What a project in a browser can start as.

use super::projects::LoadedProject;
use crate::project::{PROJECT_FILE, create_project, random_id, template};
use crate::publish::LinkedLevel;
use crate::storage::{FileError, LEVELS, PREFABS, Storage, built_in_folder};

/// What the start page calls a project with no name of its own.
pub const USUAL_NAME: &str = "My game";
/// Of a project that is made of a link.
pub const LINKED_LEVEL: &str = "levels/level1.txt";

pub fn empty(folder: &str, title: &str) -> Result<LoadedProject, FileError> {
    LoadedProject::new(folder, |storage, folder| {
        create_project(storage, folder, Some(title), &template("slingshot")).map(drop)
    })
}

/// For a first visit: a level that is worth playing at once.
pub fn inviting(folder: &str) -> Result<LoadedProject, FileError> {
    LoadedProject::new(folder, |storage, folder| {
        let level = create_project(storage, folder, Some(USUAL_NAME), &template("slingshot"))?;
        storage.write(&level, &Storage::built_in().read_limited(&built_in_folder(LEVELS).join("level1.txt"))?)
    })
}

/// A copy of the built-in levels.
pub fn examples(folder: &str) -> Result<LoadedProject, FileError> {
    let (built_in, root) = (Storage::built_in(), built_in_folder(""));
    let mut paths = built_in.paths_below(&root.join(LEVELS));
    paths.retain(|path| !path.starts_with(root.join(LEVELS).join("samples")));
    LoadedProject::new(folder, |storage, folder| {
        storage.put_entries(folder, built_in.entries_within(&root, paths))?;
        // It is to become another game, with progress and results of its own.
        let order = String::from_utf8_lossy(&built_in.read_limited(&root.join(PROJECT_FILE))?).into_owned();
        let own = order.replacen("id: \"topple\"", &format!("id: \"{}\"", random_id()), 1);
        storage.write(&folder.join(PROJECT_FILE), own.as_bytes())
    })
}

pub fn of_link(folder: &str, title: &str, linked: &LinkedLevel) -> Result<LoadedProject, FileError> {
    LoadedProject::new(folder, |storage, folder| {
        create_project(storage, folder, Some(title), &Default::default())?;
        storage.write(&folder.join(LINKED_LEVEL), linked.level.as_bytes())?;
        // The usual prefab file could replace something that the level uses.
        let prefabs = folder.join(PREFABS).join(PROJECT_FILE);
        if linked.prefabs.is_empty() {
            storage.remove(&prefabs)
        } else {
            storage.write(&prefabs, linked.prefabs.as_bytes())
        }
    })
}
