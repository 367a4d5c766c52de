//! What the level browser does to a project's files: ordering, adding, copying, renaming and deleting.

use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::Workspace;
use crate::analysis::numbered_names;
use crate::project::{Curve, LevelFile, LevelSource, ProjectEdit, is_in_trash};
use crate::runtime::syntax::counted;

const BUILT_IN: &str = "The built-in levels cannot be changed. Save one in a folder of your own first.";

impl Workspace {
    /// Changes the active project's `project.ron`, as one undo step. Returns whether that worked.
    pub fn edit_project(&mut self, edit: ProjectEdit) -> bool {
        self.change_levels(|workspace| workspace.try_edit_project(edit))
    }

    fn try_edit_project(&mut self, edit: ProjectEdit) -> anyhow::Result<()> {
        self.commit_edits();
        let index = self.tab().project;
        let open = &self.projects[index];
        let (root, campaign) = (open.project.root().context(BUILT_IN)?, open.campaign());
        let text = open.project.edited_project_file(root, campaign, &edit)?;
        let campaign = campaign.clone();
        // The edit was made to the file as it is now, so what another program did to it is a step before this one.
        self.follow_project(index);
        let open = &mut self.projects[index];
        let moved = open.prefab_editor.history.change_project_file(&open.project, &campaign, edit, text)?;
        self.follow_moves(&moved);
        self.follow_project(index);
        Ok(())
    }

    /// Keeps each level's tab with its file. That of a deleted level closes, unless it has unsaved changes.
    pub(super) fn follow_moves(&mut self, moved: &[[PathBuf; 2]]) {
        let (project, was_browsing, mut closed) = (self.tab().project, self.is_browsing, Vec::new());
        for tab in &mut self.tabs {
            let Some([_, to]) = moved.iter().find(|[from, _]| tab.path() == Some(from)) else { continue };
            match &mut tab.file {
                Some(file) if !is_in_trash(to) => file.moved_to(to.clone()),
                _ => closed.extend((!tab.document.is_modified()).then_some(tab.id)),
            }
        }
        if closed.contains(&self.tab().id) {
            // The project stays in view, where this can be undone.
            match self.tabs.iter().position(|tab| tab.project == project && !closed.contains(&tab.id)) {
                Some(other) => self.active = other,
                None => self.add_untitled(project),
            }
        }
        self.remove_tabs(&closed);
        self.is_browsing = was_browsing;
        self.note_lost_files();
    }

    /// `levels` are places in the order of play.
    pub fn delete_levels(&mut self, levels: Vec<usize>) {
        let words = counted(levels.len(), "level");
        if self.edit_project(ProjectEdit::DeleteLevels(levels)) {
            self.notices.tell(format!("Deleted {words}. Undo, or Deleted above, brings a level back."));
        }
    }

    /// Saves what the look's page has changed so far, as one step.
    pub fn commit_look(&mut self) {
        let changes = std::mem::take(&mut self.tab_and_project().1.look_draft);
        if !changes.is_empty() {
            self.edit_project(ProjectEdit::Look(changes));
        }
    }

    /// Under another name, if its own has been taken since.
    pub fn restore_level(&mut self, [from, home]: [PathBuf; 2]) {
        let to = if self.storage.exists(&home) { self.free_path_after(&home) } else { home };
        if self.edit_project(ProjectEdit::RestoreLevel([from, to.clone()])) {
            let level = self.project().campaign().levels.iter().find(|level| level.source.path() == to);
            let words =
                level.map(|level| format!("Brought back {}, in {}.", level.source.name(), level.world));
            self.notices.tell(words.unwrap_or_else(|| format!("Brought back {}.", to.display())));
        }
    }

    /// Changes the files of the active project, and reports a failure.
    fn change_levels(&mut self, change: impl FnOnce(&mut Self) -> anyhow::Result<()>) -> bool {
        let changed = change(self).map_err(|message| self.notices.error(message));
        self.tab_and_project().1.forget_levels();
        changed.is_ok()
    }

    /// From the easiest, within each world. A level with no rating keeps its place.
    pub fn sort_levels(&mut self) {
        let open = self.project();
        let levels = &open.campaign().levels;
        let difficulty =
            |place: usize| Some(open.analysis.verdicts.get(levels[place].source.path())?.difficulty()?.value);
        let mut places: Vec<usize> = (0..levels.len()).collect();
        for world in places.chunk_by_mut(|a, b| levels[*a].world == levels[*b].world) {
            let mut rated: Vec<_> =
                world.iter().filter_map(|place| Some((difficulty(*place)?, *place))).collect();
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            let slots = world.iter_mut().filter(|place| difficulty(**place).is_some());
            for (slot, (_, place)) in slots.zip(rated) {
                *slot = place;
            }
        }
        self.edit_project(ProjectEdit::Order(places));
    }

    pub fn set_curve(&mut self, curve: Curve) {
        if self.project().project.root().is_some() {
            self.edit_project(ProjectEdit::Curve(curve));
        } else {
            self.tab_and_project().1.curve = curve.into();
        }
    }

    /// Copies a level as it is now, unsaved changes included.
    pub fn duplicate_level(&mut self, source: &LevelSource) {
        self.change_levels(|workspace| {
            let original = source.file().context(BUILT_IN)?;
            let open = workspace.level_in_tab(original).cloned();
            let level = open.map_or_else(|| source.open().map(|(_, level)| level), Ok)?;
            let folder = workspace.folder_beside(original);
            let path = workspace.free_path_after(&folder.join(format!("{}.txt", source.name())));
            LevelFile::save(&workspace.storage, &path, &level)?;
            Ok(())
        });
    }

    /// The first N for which `folder` has no `levelN.txt`.
    pub fn free_level_number(&self, folder: &Path) -> usize {
        (1..).find(|number| !self.storage.exists(&folder.join(format!("level{number}.txt")))).unwrap_or(1)
    }

    /// The first of `name-2`, `name-3` and so on that no file has.
    pub(super) fn free_path_after(&self, path: &Path) -> PathBuf {
        let (stem, extension) =
            (path.file_stem().unwrap_or_default().display(), path.extension().unwrap_or_default());
        let numbered =
            |number: u32| path.with_file_name(format!("{stem}-{number}")).with_added_extension(extension);
        (2..).map(numbered).find(|path| !self.storage.exists(path)).unwrap_or_default()
    }

    /// Beside a level that lies outside `levels/`, a new one would be no level of the project.
    fn folder_beside(&self, level: &Path) -> PathBuf {
        let home = self.project().project.levels_folder().filter(|home| !level.starts_with(home));
        home.unwrap_or_else(|| level.parent().unwrap_or(Path::new("")).into())
    }

    /// Adds those of the active tab's variations that are wanted to its world, as one undo step.
    pub fn keep_variations(&mut self) {
        let (tab, name) = (self.tab(), self.tab().name());
        let kept = tab.analysis.variations.kept();
        let Some(original) = tab.path().filter(|_| self.project().project.root().is_some()) else {
            let project = tab.project;
            self.tab_mut().analysis.variations.put_away();
            for (variant, (number, file)) in kept.iter().zip(numbered_names(&name, 1, kept.len())) {
                self.add_tab(file.trim_end_matches(".txt").into(), None, variant.numbered(number), project);
                self.tab_mut().document.mark_unsaved();
            }
            return self.notices.tell(format!("{name} is in no folder of yours, so its variations are open in tabs. Save those that you want."));
        };
        let folder = self.folder_beside(original);
        let is_free = |first: &usize| {
            numbered_names(&name, *first, kept.len())
                .all(|(_, file)| !self.storage.exists(&folder.join(file)))
        };
        let names = numbered_names(&name, (1..).find(is_free).unwrap_or(1), kept.len());
        let files = kept
            .iter()
            .zip(names)
            .map(|(variant, (number, file))| (folder.join(file), variant.numbered(number).to_bytes()));
        let mut levels = self.project().campaign().levels.iter();
        let after = levels.position(|level| self.storage.is_same_file(level.source.path(), original));
        if self.edit_project(ProjectEdit::AddLevels { after, files: files.collect() }) {
            self.tab_mut().analysis.variations.put_away();
            self.is_browsing = true;
            self.notices.tell(format!("Added {} after {name}.", counted(kept.len(), "level")));
        }
    }

    pub fn rename_level(&mut self, source: &LevelSource, name: &str) {
        self.change_levels(|workspace| {
            let (from, name) = (source.path(), name.trim().trim_end_matches(".txt"));
            let to = from.with_file_name(name).with_added_extension(from.extension().unwrap_or_default());
            // Where letter case does not count, the level's own file is there under its new name.
            let is_own_file = workspace.storage.is_same_file(from, &to)
                && source.name().to_lowercase() == name.to_lowercase();
            if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\']) {
                anyhow::bail!("A level's name cannot be empty, start with a dot or have a slash.");
            } else if to == from {
                return Ok(());
            } else if workspace.storage.exists(&to) && !is_own_file {
                anyhow::bail!("There is already a level called {name}.");
            }
            let levels = &workspace.project().campaign().levels;
            let level =
                levels.iter().position(|level| level.source == *source).context("That level is gone.")?;
            workspace.try_edit_project(ProjectEdit::RenameLevel { level, to })
        });
    }
}
