//! What the level browser does to a project's files: ordering, copying and renaming.

use std::path::{Path, PathBuf};

use super::Workspace;
use crate::project::{
    Curve, LevelFile, LevelSource, rename_level, rename_world, store_curve, store_order, store_title,
    store_unlocking, store_world_of,
};
use crate::storage::is_same_file;

/// A change to the game around the levels.
pub enum GameEdit {
    Title(String),
    UnlocksInOrder(bool),
    MoveToWorld(LevelSource, String),
    RenameWorld { old: String, new: String },
}

impl Workspace {
    pub fn edit_game(&mut self, edit: GameEdit) {
        self.change_levels(|workspace, root| {
            let campaign = workspace.project().campaign();
            let stored = match edit {
                GameEdit::Title(title) => store_title(root, &title),
                GameEdit::UnlocksInOrder(is_in_order) => store_unlocking(root, is_in_order),
                GameEdit::MoveToWorld(source, world) => campaign
                    .levels
                    .iter()
                    .filter(|level| level.source == source)
                    .try_for_each(|level| store_world_of(root, level, &world)),
                GameEdit::RenameWorld { old, new } => rename_world(root, campaign, &old, &new),
            };
            stored.map_err(|error| error.to_string())
        });
    }

    /// Changes the files of the active project, and reports a failure.
    fn change_levels(&mut self, change: impl FnOnce(&mut Self, &Path) -> Result<(), String>) {
        let root = self.project().project.root().map(Path::to_owned);
        let root = root.ok_or_else(|| {
            "The built-in levels cannot be changed. Save one in a folder of your own first.".to_owned()
        });
        root.and_then(|root| change(self, &root)).unwrap_or_else(|message| self.notices.error(message));
        self.tab_and_project().1.forget_levels();
    }

    /// Moves the level at `from` in the order of play, to before the one that is at `to` now.
    pub fn reorder_level(&mut self, from: usize, to: usize) {
        self.change_levels(|workspace, root| {
            let mut paths: Vec<&Path> =
                workspace.project().cards().iter().map(|card| card.source.path()).collect();
            if from < paths.len() && to <= paths.len() {
                let moved = paths.remove(from);
                paths.insert(to - usize::from(to > from), moved);
            }
            store_order(root, paths).map_err(|error| error.to_string())
        });
    }

    /// From the easiest. A level with no rating keeps its place.
    pub fn sort_levels(&mut self) {
        self.change_levels(|workspace, root| {
            let open = workspace.project();
            let difficulty = |path: &Path| Some(open.analysis.verdicts.get(path)?.difficulty()?.value);
            let paths = open.cards().iter().map(|card| card.source.path());
            let mut rated: Vec<_> =
                paths.clone().filter_map(|path| Some((difficulty(path)?, path))).collect();
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut sorted = rated.into_iter().map(|(_, path)| path);
            store_order(root, paths.map(|path| difficulty(path).and_then(|_| sorted.next()).unwrap_or(path)))
                .map_err(|error| error.to_string())
        });
    }

    pub fn set_curve(&mut self, curve: Curve) {
        let open = self.tab_and_project().1;
        let stored = open.project.root().map(|root| store_curve(root, &curve));
        open.curve = curve.into();
        if let Some(Err(error)) = stored {
            self.notices.error(error);
        }
    }

    /// Copies a level as it is now, unsaved changes included.
    pub fn duplicate_level(&mut self, source: &LevelSource) {
        self.change_levels(|workspace, _| {
            let open = workspace.tab_of(source.path()).map(|tab| tab.document.level().clone());
            let level = open
                .map_or_else(|| source.open().map(|(_, level)| level), Ok)
                .map_err(|error| error.to_string())?;
            let numbered =
                |number: u32| source.path().with_file_name(format!("{}-{number}.txt", source.name()));
            let path: PathBuf = (2..).map(numbered).find(|path| !path.exists()).unwrap_or_default();
            LevelFile::save(&path, &level).map(drop).map_err(|error| error.to_string())
        });
    }

    pub fn rename_level(&mut self, source: &LevelSource, name: &str) {
        self.change_levels(|workspace, root| {
            let (from, name) = (source.path(), name.trim().trim_end_matches(".txt"));
            let to =
                from.with_file_name(format!("{name}.{}", if source.is_import() { "xml" } else { "txt" }));
            if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\']) {
                return Err("A level's name cannot be empty, start with a dot or have a slash.".into());
            } else if to == from {
                return Ok(());
                // Where letter case does not count, the level's own file is there under its new name.
            } else if to.exists()
                && !(is_same_file(from, &to) && source.name().to_lowercase() == name.to_lowercase())
            {
                return Err(format!("There is already a level called {name}."));
            }
            let open = workspace.tab_of(from).and_then(|tab| workspace.index_of(tab.id));
            let renamed = rename_level(root, from, &to);
            if let Some(file) =
                open.and_then(|index| workspace.tabs[index].file.as_mut()).filter(|_| to.exists())
            {
                file.moved_to(to);
            }
            renamed.map_err(|error| error.to_string())
        });
    }
}
