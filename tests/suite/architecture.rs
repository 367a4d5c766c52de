use std::collections::BTreeSet;

use super::repository;

/// Each uses only those before it.
const FOLDERS: [&str; 13] = [
    "geometry", "notation", "physics", "prefab", "level", "game", "analysis", "scene", "interop", "project",
    "edit", "editor", "cli",
];
const OWNED_LIBRARIES: [(&str, &[&str]); 2] =
    [("physics", &["rapier", "parry"]), ("editor", &["egui", "eframe", "rfd"])];

/// Each source file's folder, path and text.
fn sources() -> Vec<(String, String, String)> {
    let entries = walkdir::WalkDir::new(repository("src"))
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let folder = path
            .strip_prefix(repository("src"))
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_string_lossy()
            .into_owned();
        (folder, path.display().to_string(), std::fs::read_to_string(&path).unwrap())
    };
    entries.filter(|path| path.is_file()).map(read).collect()
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let sources = sources();
    assert_eq!(sources.iter().map(|source| source.0.as_str()).collect::<BTreeSet<_>>(), FOLDERS.into());
    for (folder, path, text) in sources.iter().filter(|(_, path, _)| !path.contains("tests")) {
        let allowed = &FOLDERS[..=FOLDERS.iter().position(|known| known == folder).unwrap()];
        for used in text.split("#[cfg(test)]\nmod tests {").next().unwrap().split("crate::").skip(1) {
            let used = used.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(allowed.contains(&used), "{path} uses `crate::{used}`");
        }
    }
}

#[test]
fn only_physics_names_the_engine_and_only_the_editor_the_toolkit() {
    for (folder, path, text) in sources() {
        for (_, libraries) in OWNED_LIBRARIES.iter().filter(|(owner, _)| *owner != folder) {
            let mut words = text.split(|c: char| !c.is_alphanumeric());
            assert!(
                !words.any(|word| libraries.iter().any(|library| word.starts_with(library))),
                "{path} names one of {libraries:?}"
            );
        }
    }
}
