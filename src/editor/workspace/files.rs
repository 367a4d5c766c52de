//! Opening and saving levels.

use std::path::Path;

use anyhow::Context as _;

use super::{PathBuf, Tab, TabId, Topic, Workspace};
use crate::playback::Replay;
use crate::project::{LevelFile, Location, Opening, save_replay};
use crate::runtime::level::Level;

const TAB_IS_CLOSED: &str = "That level has been closed.";

/// A level with changes that no file has.
#[derive(Clone)]
pub struct Unsaved {
    pub name: String,
    pub file: Option<LevelFile>,
    pub level: Level,
}

impl Workspace {
    pub fn open_first_of(&mut self, opening: Opening) {
        // A map from elsewhere joins the project that is open.
        let is_map = opening.first.as_ref().is_some_and(|(source, ..)| source.is_map());
        let active = self.tabs.get(self.active);
        let project = match active.filter(|tab| is_map && self.project_of(tab).project.root().is_some()) {
            Some(tab) => tab.project,
            None => self.project_at(opening.root),
        };
        if opening.folder_levels.is_some() {
            self.projects[project].project.was_named = true;
            self.projects[project].forget_levels();
        }
        let Some((source, file, mut level)) = opening.first else { return self.add_untitled(project) };
        if is_map {
            let open = &mut self.projects[project];
            match source.bring_into(&open.project) {
                Ok(brought) => (level, open.project) = (brought, open.project.reread()),
                Err(error) => self.notices.error(error),
            }
        }
        let name = source.name();
        let mut fileless = self.tabs.iter().filter(|tab| tab.file.is_none());
        let same = match &file {
            Some(file) => self.tab_of(file.path()),
            None if source.is_import() => {
                fileless.find(|tab| tab.imported_from.as_deref() == Some(source.path()))
            }
            None => fileless.find(|tab| tab.name() == name),
        };
        match same.map(|tab| tab.id) {
            Some(id) => self.activate(id),
            None => {
                self.add_tab(name, file, level, project);
                if source.is_import() {
                    self.note_import(source.path());
                }
            }
        }
    }

    /// Adds a recovered level. It takes the place of an untouched tab of its file, and beside an edited
    /// one has no file.
    pub fn add_unsaved(&mut self, Unsaved { name, mut file, level }: Unsaved) {
        let project = match &file {
            Some(file) => self.project_at(Location::of(&self.storage, file.path()).root_or_folder),
            None => self.tab().project,
        };
        let twin = file.as_ref().and_then(|file| self.tab_of(file.path()));
        let twin = twin.map(|tab| (tab.id, tab.document.is_modified()));
        file.take_if(|_| twin.is_some_and(|(_, is_modified)| is_modified));
        self.add_tab(name, file, level, project);
        self.tab_mut().document.mark_unsaved();
        if let Some((id, false)) = twin {
            self.remove_tabs(&[id]);
        }
    }

    /// The tab that a dialog was opened for.
    pub(super) fn asked_for(&self, id: TabId) -> anyhow::Result<&Tab> {
        self.tab_with(id).context(TAB_IS_CLOSED)
    }

    /// Returns the file's absolute path.
    pub fn save_to(&mut self, id: TabId, path: &Path) -> anyhow::Result<PathBuf> {
        let index = self.index_of(id).context(TAB_IS_CLOSED)?;
        if self.tab_of(path).is_some_and(|other| other.id != id) {
            anyhow::bail!("{} is open in another tab. Close that one first", path.display());
        }
        if self.tabs[index].path() == Some(path)
            && let Some(folder) = path.parent()
        {
            // The folder may have been deleted with the file.
            self.storage.create_folder(folder)?;
        }
        let file = LevelFile::save(&self.storage, path, self.tabs[index].document.level())?;
        let project = if self.tabs[index].path() == Some(file.path()) {
            self.tabs[index].project
        } else {
            self.project_at(Location::of(&self.storage, file.path()).root_or_folder)
        };
        let saved = file.path().to_owned();
        self.projects[project].forget_levels();
        self.notices.withdraw(Topic::File(id));
        let tab = &mut self.tabs[index];
        (tab.file, tab.project) = (Some(file), project);
        // A browser saves an import before the designer can choose to read it in another way.
        tab.imported_from.take_if(|_| self.home.is_none());
        tab.document.mark_saved();
        Ok(saved)
    }

    pub fn save_replay(&mut self, id: TabId, replay: Replay, path: &Path) -> anyhow::Result<()> {
        let tab = self.asked_for(id)?;
        // A download is to be put beside its level.
        let level = if self.home.is_some() {
            tab.path().and_then(Path::file_name).map(Path::new)
        } else {
            tab.path()
        };
        save_replay(&self.storage, path, replay, level)?;
        let mut text = format!("Saved {}.", path.display());
        if tab.document.is_modified() {
            text += " Save the level too, or the replay will not match it.";
        }
        self.notices.tell(text);
        Ok(())
    }
}
