//! The rules of docs/dev/architecture.md, checked against the source.

use std::collections::BTreeSet;

use super::repository;

/// Each uses only those before it.
const LAYERS: [&str; 24] = [
    "runtime/geometry",
    "runtime/syntax",
    "runtime/physics",
    "runtime/prefab",
    "runtime/level",
    "runtime/game",
    "storage",
    "playback",
    "media/image",
    "media/sound",
    "media/assets",
    "scene",
    "interop",
    "project",
    "ui",
    "player",
    "level_ops",
    "analysis",
    "playtests",
    "publish",
    "document",
    "editor",
    "cli",
    "api",
];
/// A folder, and the earlier ones that it must do without all the same.
const KEPT_APART: [(&str, &[&str]); 2] = [("document", &["ui", "player"]), ("cli", &["ui", "document"])];
/// Libraries, and the only folders that may name them.
const OWNED_LIBRARIES: [(&[&str], &[&str]); 4] = [
    (&["cpal", "pulseaudio"], &["player"]),
    (&["rapier", "parry"], &["runtime/physics"]),
    (&["egui", "eframe", "rfd"], &["ui", "player", "editor"]),
    (&["include_dir", "notify::", "same_file::", "dunce::"], &["storage"]),
];
/// What would let the runtime read a file or a clock, start a thread, or know a picture.
const NOT_IN_THE_RUNTIME: [&str; 10] = [
    "std::io",
    "std::env",
    "std::time",
    "std::thread",
    "std::process",
    "rayon",
    "include_str",
    "include_bytes",
    ".svg\"",
    ".png\"",
];

struct Source {
    /// Below `src/`, so that where the checkout lies makes no difference.
    path: String,
    text: String,
}

impl Source {
    fn layer(&self) -> Option<&'static str> {
        LAYERS.into_iter().find(|layer| self.path.starts_with(&format!("{layer}/")))
    }

    /// Without its tests, which may use any folder.
    fn code(&self) -> &str {
        let is_test = self
            .path
            .trim_end_matches(".rs")
            .split('/')
            .any(|name| name == "tests" || name.ends_with("_tests"));
        if is_test { "" } else { self.text.split("\nmod tests {").next().unwrap() }
    }

    /// What its paths from `crate::` and `super::` lead to: a layer, or `None` for anything else.
    fn used_layers(&self) -> impl Iterator<Item = (Option<&'static str>, String)> {
        let path_at = |rest: &str| {
            rest.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next().unwrap().replace("::", "/")
        };
        let mut folder: Vec<_> = self.path.trim_end_matches("/mod.rs").split('/').collect();
        folder.pop();
        let relative =
            self.code().split([' ', '(', '<', '&']).filter_map(|word| word.strip_prefix("super::")).map(
                move |rest| {
                    let (path, mut base) = (path_at(rest), folder.clone());
                    base.truncate(base.len() - path.matches("super/").count());
                    format!("{}/{}", base.join("/"), path.replace("super/", ""))
                },
            );
        let paths = self.code().split("crate::").skip(1).map(path_at).chain(relative);
        paths.map(|path| {
            // What the folders of `media` share lies beside them.
            let path = path.replace("media/DecodeError", "media/image");
            (LAYERS.into_iter().find(|layer| format!("{path}/").starts_with(&format!("{layer}/"))), path)
        })
    }

    fn faults(&self) -> Vec<String> {
        let Some(layer) = self.layer() else { return Vec::new() };
        let earlier = &LAYERS[..=LAYERS.iter().position(|known| *known == layer).unwrap()];
        let is_allowed = |used: &str| {
            earlier.contains(&used)
                && !KEPT_APART.iter().any(|(user, apart)| *user == layer && apart.contains(&used))
        };
        let mut used: Vec<_> = self
            .used_layers()
            .filter(|(used, _)| !used.is_some_and(is_allowed))
            .map(|(_, path)| path)
            .collect();
        for (libraries, _) in OWNED_LIBRARIES.iter().filter(|(_, owners)| !owners.contains(&layer)) {
            used.extend(
                libraries.iter().filter(|library| self.text.contains(**library)).map(ToString::to_string),
            );
        }
        if layer.starts_with("runtime") {
            used.extend(
                NOT_IN_THE_RUNTIME
                    .iter()
                    .filter(|name| self.code().contains(**name))
                    .map(ToString::to_string),
            );
        }
        used.into_iter().map(|what| format!("{} uses {what}", self.path)).collect()
    }
}

fn sources() -> Vec<Source> {
    let root = repository("src");
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    let read = |path: std::path::PathBuf| Source {
        path: path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"),
        text: std::fs::read_to_string(&path).unwrap().replace('\r', ""),
    };
    files.map(read).collect()
}

#[test]
fn every_folder_is_a_layer_and_keeps_to_its_place() {
    let sources = sources();
    let outside: BTreeSet<_> =
        sources.iter().filter(|source| source.layer().is_none()).map(|source| &*source.path).collect();
    assert_eq!(
        outside,
        [
            "benchmarks.rs",
            "fuzzing.rs",
            "lib.rs",
            "main.rs",
            "manual_tests.rs",
            "media/error.rs",
            "media/mod.rs",
            "runtime/mod.rs",
            "testing.rs"
        ]
        .into()
    );
    assert_eq!(sources.iter().filter_map(Source::layer).collect::<BTreeSet<_>>(), LAYERS.into());
    assert_eq!(sources.iter().flat_map(Source::faults).collect::<Vec<_>>(), [""; 0]);
}

/// A method that a folder adds to another's type could be called from below, with no `use` to show it. So only the
/// public API adds any that other folders can see.
#[test]
fn a_type_has_its_methods_in_its_own_folder() {
    let sources = sources();
    let folder_of = |source: &Source| source.path.split('/').next().unwrap().to_owned();
    let mut strays = BTreeSet::new();
    for source in &sources {
        for block in source.code().split("\nimpl ").skip(1).map(|rest| rest.split("\n}").next().unwrap()) {
            let name = block.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            // A macro may define it.
            let definitions = ["struct ", "enum ", "type ", "! {\n    "]
                .map(|before| [" ", "(", "<"].map(|after| format!("{before}{name}{after}")));
            let mut own = sources.iter().filter(|other| folder_of(other) == folder_of(source));
            let is_own =
                own.any(|other| definitions.iter().flatten().any(|text| other.code().contains(text)));
            if !is_own && (block.contains("pub fn") || block.contains("pub(crate) fn")) {
                strays.insert(format!("{} adds to {name}", folder_of(source)));
            }
        }
    }
    let of_api = ["Catalog", "Game", "Level", "Project"].map(|name| format!("api adds to {name}"));
    assert_eq!(strays, of_api.into());
}

#[test]
fn each_kind_of_breach_is_caught() {
    let faults = |path: &str, text: &str| Source { path: path.into(), text: text.into() }.faults().len();
    for (path, text) in [
        ("runtime/game/contests.rs", "use crate::playback::Script;"),
        ("runtime/level/mod.rs", "use super::game::Game;"),
        ("runtime/level/text/read.rs", "use super::super::super::game::Game;"),
        ("runtime/game/mod.rs", "let now = std::time::Instant::now();"),
        ("player/view.rs", "use crate::analysis::Solver;"),
        ("player/view.rs", "use crate::document::Document;"),
        ("scene/art.rs", "use crate::{Game, Project};"),
        ("document/model.rs", "use egui::Ui;"),
    ] {
        assert_eq!(faults(path, text), 1, "{path}: {text}");
    }
    assert_eq!(faults("runtime/game/tests.rs", "use crate::playback::Script;"), 0);
}
