//! Starting, opening, copying, downloading and deleting the projects of the start page.

use anyhow::Context as _;

use super::app::{BrowserApp, Purpose, Screen};
use super::messages::ToPage;
use super::new_projects;
use super::projects::LoadedProject;
use super::start_page::Choice;
use crate::runtime::prefab::slug;
use crate::storage::Entries;

const GONE: &str = "That project is no longer in this browser.";

impl BrowserApp {
    pub(super) fn take_choice(&mut self, choice: Choice) -> anyhow::Result<()> {
        match choice {
            Choice::New(title) => self.open(new_projects::empty(&self.folder_for(&title), &title)?)?,
            Choice::Examples => {
                self.open(new_projects::examples(&self.folder_for("examples"))?)?;
                if let Some(editor) = &mut self.editor {
                    editor.workspace.is_browsing = true;
                }
            }
            Choice::PickZip => (self.page)(ToPage::Pick { extensions: vec!["zip"] }),
            Choice::PickFolder => (self.page)(ToPage::Pick { extensions: Vec::new() }),
            Choice::Open(id) => self.ask_for(id, Purpose::Open)?,
            Choice::Copy(id) => self.ask_for(id, Purpose::Copy)?,
            Choice::Download(id) => self.ask_for(id, Purpose::Download)?,
            Choice::Delete(id) => {
                if self.is_open(&id) {
                    self.close(None);
                }
                self.projects.delete(&id);
            }
        }
        Ok(())
    }

    pub(super) fn folder_for(&self, title: &str) -> String {
        self.projects.free_folder(&slug(&title.chars().take(60).collect::<String>(), "game"))
    }

    pub(super) fn is_open(&self, id: &str) -> bool {
        self.projects.open.as_ref().is_some_and(|loaded| loaded.summary.id == id)
    }

    /// What is in memory is newer than what the browser has.
    pub(super) fn ask_for(&mut self, id: String, purpose: Purpose) -> anyhow::Result<()> {
        let loaded = self.projects.loaded().find(|loaded| loaded.summary.id == id);
        match (purpose, loaded) {
            (purpose, None) => {
                (self.page)(ToPage::Load { id: id.clone(), claims: matches!(purpose, Purpose::Open) });
                self.purposes.insert(id, purpose);
            }
            (Purpose::Open, Some(_)) => match (self.projects.take(&id), &mut self.editor) {
                (Some(loaded), _) => self.open(loaded)?,
                (None, editor) => {
                    self.screen = Screen::Editor;
                    editor.as_mut().context(GONE)?.title.clear();
                }
            },
            (purpose, Some(loaded)) => {
                let (folder, entries) = (loaded.summary.folder.clone(), loaded.entries());
                self.use_copy(&purpose, &folder, entries)?;
            }
        }
        Ok(())
    }

    pub(super) fn take_loaded(&mut self, id: &str, entries: Entries) -> anyhow::Result<()> {
        let summary = self.projects.summary_of(id).context(GONE)?.clone();
        match self.purposes.remove(id) {
            Some(Purpose::Open) => self.open(LoadedProject::stored(summary, entries)?),
            Some(purpose) => self.use_copy(&purpose, &summary.folder, entries),
            None => Ok(()),
        }
    }

    fn use_copy(&mut self, purpose: &Purpose, folder: &str, entries: Entries) -> anyhow::Result<()> {
        if matches!(purpose, Purpose::Copy) {
            self.projects.add(LoadedProject::with(&self.projects.free_folder(folder), entries)?);
            return Ok(());
        }
        let copy = LoadedProject::with(folder, entries)?;
        self.download(copy.storage(), &copy.folder())
    }
}
