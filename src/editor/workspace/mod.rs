//! What is open: levels in tabs, their projects, and their dealings with the disk.

mod chooser;
mod closing;
mod exchange;
mod files;
mod library;
mod notices;
mod open_project;
mod opening;
mod recovering;
mod shelving;
mod tab;
mod upkeep;

use std::path::{Path, PathBuf};

pub use chooser::{Chooser, Purpose};
pub use closing::Closing;
use egui::Context;
pub use library::Doom;
pub use notices::{Notices, Remedy, Tone, Topic};
pub use open_project::{Card, OpenProject};
pub use opening::Opening;
pub use tab::{Tab, TabId};

use super::play::Take;
use crate::playback::Replay;
use crate::project::{LevelFile, Orphan, Project, Recovery, UserFolders, Watcher, template};
use crate::runtime::level::{Level, RuleSetName};

/// What differs between a desktop and a test.
pub struct Surroundings {
    pub folders: UserFolders,
    pub has_system_dialogs: bool,
}

pub struct Workspace {
    context: Context,
    has_system_dialogs: bool,
    projects: Vec<OpenProject>,
    /// Never empty.
    pub tabs: Vec<Tab>,
    active: usize,
    /// The level browser fills the window, in place of the active tab.
    pub is_browsing: bool,
    pub notices: Notices,
    pub chooser: Option<Chooser>,
    pub closing: Option<Closing>,
    pub may_quit: bool,
    /// Files opened or saved since the list of recent ones was last brought up to date.
    pub just_used: Vec<PathBuf>,
    /// A game that something has asked for, to start on the active tab when this frame ends.
    pub wanted_take: Option<Take>,
    /// The replay that a path is being chosen for.
    pub replay_to_save: Option<Replay>,
    watcher: Watcher,
    recovery: Recovery,
    orphans: Vec<Orphan>,
}

impl Workspace {
    pub fn new(context: &Context, opening: Opening, surroundings: &Surroundings) -> Self {
        let waker = context.clone();
        let mut workspace = Self {
            context: context.clone(),
            has_system_dialogs: surroundings.has_system_dialogs,
            projects: Vec::new(),
            tabs: Vec::new(),
            active: 0,
            is_browsing: false,
            notices: Notices::default(),
            chooser: None,
            closing: None,
            may_quit: false,
            just_used: Vec::new(),
            wanted_take: None,
            replay_to_save: None,
            watcher: Watcher::new(move || waker.request_repaint()),
            recovery: Recovery::start(surroundings.folders.recovery.clone()),
            orphans: Orphan::find_all(&surroundings.folders.recovery),
        };
        workspace.take_in(opening);
        workspace.offer_recovery();
        workspace
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    /// The active tab's.
    pub fn project(&self) -> &OpenProject {
        &self.projects[self.tab().project]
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
        let path = path.canonicalize().ok()?;
        self.tabs.iter().find(|tab| tab.path() == Some(&path))
    }

    pub fn activate(&mut self, id: TabId) {
        self.end_gestures();
        self.active = self.index_of(id).unwrap_or(self.active);
        self.is_browsing = false;
    }

    pub fn activate_next(&mut self) {
        self.activate(self.tabs[(self.active + 1) % self.tabs.len()].id);
    }

    /// Gives up a drag, and keeps what was being typed.
    pub fn end_gestures(&mut self) {
        if let Some(tab) = self.tabs.get_mut(self.active) {
            tab.tool.cancel(&mut tab.document);
            tab.document.commit();
            self.change_library(|editor, project| editor.commit(project));
        }
    }

    /// The index of the project at `root`, which is loaded if it is not open yet.
    fn project_at(&mut self, root: Option<PathBuf>) -> usize {
        self.projects.iter().position(|open| open.project.root() == root.as_deref()).unwrap_or_else(|| {
            self.projects.push(OpenProject::new(Project::at(root)));
            self.report_project_problems(self.projects.len() - 1);
            self.projects.len() - 1
        })
    }

    /// Adds a tab and shows it. It takes the place of an untitled one that was never touched.
    fn add_tab(&mut self, name: String, file: Option<LevelFile>, level: Level, project: usize) {
        self.end_gestures();
        if file.is_some() {
            self.tabs.retain(|tab| {
                tab.file.is_some() || tab.document.history().length() > 0 || tab.document.is_modified()
            });
        }
        self.just_used.extend(file.as_ref().map(|file| file.path().to_owned()));
        self.tabs.push(Tab::new(name, file, level, project, self.projects[project].project.catalog.clone()));
        self.active = self.tabs.len() - 1;
        self.is_browsing = false;
        self.watch();
    }

    pub fn new_level(&mut self, rules: RuleSetName) {
        self.add_from_template(self.tab().project, rules);
    }

    fn add_untitled(&mut self, project: usize) {
        self.add_from_template(project, RuleSetName::Slingshot);
    }

    fn add_from_template(&mut self, project: usize, rules: RuleSetName) {
        let mut names =
            std::iter::once("Untitled".to_owned()).chain((2..).map(|number| format!("Untitled {number}")));
        let name = names.find(|name| self.tabs.iter().all(|tab| tab.name() != *name)).unwrap_or_default();
        self.add_tab(name, None, template(rules), project);
    }
}
