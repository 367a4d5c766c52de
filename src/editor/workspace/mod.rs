//! What is open: levels in tabs, their projects, and the notices about them.

mod files;
mod home;
mod import_export;
mod level_files;
mod notices;
mod open_project;
mod playtests;
mod prefabs;
mod reload;
mod tab;
mod undo;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use files::Unsaved;
pub use notices::{NoticeAction, Notices, Tone, Topic};
pub use open_project::{Card, OpenProject, ProjectVersion};
pub use prefabs::PrefabChange;
pub use tab::{PlayOptions, Tab, TabId};

use crate::document::{DefinitionId, Document};
use crate::project::{LevelFile, Project, template};
use crate::runtime::level::Level;
use crate::storage::Storage;

pub struct Workspace {
    /// Where levels are opened from and saved to.
    pub storage: Storage,
    /// In a browser, the one project that every level belongs to.
    pub home: Option<PathBuf>,
    projects: Vec<OpenProject>,
    /// Never empty, once something has been taken in.
    pub tabs: Vec<Tab>,
    active: usize,
    /// The level browser fills the window, in place of the active tab.
    pub is_browsing: bool,
    pub notices: Notices,
}

impl Workspace {
    pub fn new(storage: Storage, home: Option<PathBuf>) -> Self {
        Self {
            storage,
            home,
            projects: Vec::new(),
            tabs: Vec::new(),
            active: 0,
            is_browsing: false,
            notices: Notices::default(),
        }
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    /// The active tab's.
    pub fn project(&self) -> &OpenProject {
        self.project_of(self.tab())
    }

    /// Changes whenever one of the active project's levels or files does.
    fn state_of_levels(&self) -> u64 {
        self.tabs.iter().map(|tab| tab.document.revision()).sum::<u64>() ^ (self.project().generation << 40)
    }

    /// Changes with each step that is made, undone or redone in a level.
    fn newest_edit(&self) -> u64 {
        self.tabs.iter().map(|tab| tab.document.history().position()).sum()
    }

    pub fn project_of(&self, tab: &Tab) -> &OpenProject {
        &self.projects[tab.project]
    }

    pub fn projects(&self) -> impl Iterator<Item = &Project> {
        self.projects.iter().map(|open| &open.project)
    }

    /// Gives each tab the prefabs that its project has now, and the project the pictures of the active
    /// tab's folder. Returns whether any tab had older prefabs.
    pub fn update_catalogs(&mut self) -> bool {
        let (tab, open) = self.tab_and_project();
        open.show_level(tab.path());
        let mut has_changed = false;
        for tab in &mut self.tabs {
            let catalog = &self.projects[tab.project].project.catalog;
            if !Arc::ptr_eq(tab.document.catalog(), catalog) {
                if tab.document.note_columns_before(catalog) {
                    let text = format!(
                        "A tileset of {} has other columns now, so its tiles may show other pictures.",
                        tab.name()
                    );
                    let actions = [NoticeAction::Renumber(tab.id)];
                    self.notices.post(Topic::Tiles(tab.id), Tone::Warning, text, &actions);
                }
                tab.document.set_catalog(catalog.clone());
                has_changed = true;
            }
        }
        has_changed
    }

    pub fn tab_with(&self, id: TabId) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id == id)
    }

    pub fn tab_and_project(&mut self) -> (&mut Tab, &mut OpenProject) {
        let tab = &mut self.tabs[self.active];
        let project = &mut self.projects[tab.project];
        (tab, project)
    }

    fn index_of(&self, id: TabId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    /// The tab that has the file at `path` open.
    pub fn tab_of(&self, path: &Path) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.path().is_some_and(|own| self.storage.is_same_file(own, path)))
    }

    /// The level at `path` with its unsaved changes, if it is open.
    pub fn level_in_tab(&self, path: &Path) -> Option<&Level> {
        self.tab_of(path).map(|tab| tab.document.level())
    }

    pub fn activate(&mut self, id: TabId) {
        self.end_gestures();
        self.active = self.index_of(id).unwrap_or(self.active);
        self.is_browsing = false;
    }

    pub fn activate_next(&mut self) {
        self.activate(self.tabs[(self.active + 1) % self.tabs.len()].id);
    }

    /// Aborts a drag, and commits a value that was being typed.
    pub fn end_gestures(&mut self) {
        if let Some(tab) = self.tabs.get_mut(self.active) {
            tab.tool.put_down(&mut tab.document);
            self.commit_edits();
        }
    }

    fn commit_edits(&mut self) {
        self.commit_look();
        let tab = self.tab_mut();
        tab.document.commit();
        let label =
            format!("Change {}", tab.subject.as_ref().map_or("the prefabs".into(), DefinitionId::described));
        self.change_prefabs(|editor, project| editor.commit(project, &label));
    }

    /// The index of the project at `root`, which is loaded if it is not open yet.
    fn project_at(&mut self, root: Option<PathBuf>) -> usize {
        let root = self.home.clone().or(root);
        self.projects.iter().position(|open| open.project.root() == root.as_deref()).unwrap_or_else(|| {
            self.projects.push(OpenProject::new(Project::at(&self.storage, root)));
            self.report_project_problems(self.projects.len() - 1);
            self.projects.len() - 1
        })
    }

    /// Adds a tab and shows it. It takes the place of an untitled one that was never touched.
    fn add_tab(&mut self, name: String, file: Option<LevelFile>, level: Level, project: usize) {
        self.end_gestures();
        if file.is_some() {
            self.tabs.retain(|tab| {
                tab.file.is_some()
                    || tab.imported_from.is_some()
                    || tab.document.history().length() > 0
                    || tab.document.is_modified()
            });
        }
        self.tabs.push(Tab::new(name, file, level, project, self.projects[project].project.catalog.clone()));
        self.active = self.tabs.len() - 1;
        self.is_browsing = false;
    }

    /// Closes tabs, saved or not. An untitled one takes the place of the last.
    pub fn remove_tabs(&mut self, ids: &[TabId]) {
        let (active, project) = (self.tab().id, self.tab().project);
        for id in ids {
            self.notices.withdraw(Topic::File(*id));
        }
        self.tabs.retain(|tab| !ids.contains(&tab.id));
        if self.tabs.is_empty() {
            self.add_untitled(project);
        }
        self.active = self.index_of(active).unwrap_or(self.active.min(self.tabs.len() - 1));
    }

    pub fn new_level(&mut self, template_name: &str) {
        let project = &self.project().project;
        let blank = Document::new(template(template_name), project.catalog.clone());
        // The project's own birds or ground would spoil a stored solution.
        let level = match blank.level().solution() {
            Some(_) => blank.level().clone(),
            None => blank.what_if(|blank| blank.copy_art_settings(&self.tab().document, project)),
        };
        self.add_unnamed(self.tab().project, level);
    }

    pub fn new_level_like_this(&mut self) {
        self.add_unnamed(self.tab().project, self.tab().document.blank_copy());
    }

    fn add_untitled(&mut self, project: usize) {
        self.add_unnamed(project, template("slingshot"));
    }

    fn add_unnamed(&mut self, project: usize, level: Level) {
        let mut names =
            std::iter::once("Untitled".to_owned()).chain((2..).map(|number| format!("Untitled {number}")));
        let name = names.find(|name| self.tabs.iter().all(|tab| tab.name() != *name)).unwrap_or_default();
        self.add_tab(name, None, level, project);
    }
}
