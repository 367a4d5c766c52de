//! Doing what the editor and a shared level ask for, and handing the editor what is dropped or pasted.

use std::path::{Path, PathBuf};

use super::app::{BrowserApp, Screen};
use super::dropped::Dropped;
use super::messages::ToPage;
use super::new_projects;
use super::projects::LoadedProject;
use crate::editor::state::BrowserRequest;
use crate::editor::workspace::{NoticeAction, Tone, Topic};
use crate::media::assets::is_sound;
use crate::publish::{LinkedLevel, NoLink};
use crate::storage::{Entries, Mirror, Storage};

impl BrowserApp {
    pub fn run_request(&mut self, request: BrowserRequest) -> anyhow::Result<()> {
        let Some(loaded) = &self.projects.open else { return Ok(()) };
        let (storage, folder) = (loaded.storage().clone(), loaded.folder());
        match request {
            BrowserRequest::Projects => self.show_start_page(),
            BrowserRequest::Pick(extensions) => (self.page)(ToPage::Pick { extensions }),
            BrowserRequest::Download(path) => {
                self.download(&storage, &path)?;
                storage.remove_all(&path)?;
            }
            BrowserRequest::DownloadProject => {
                self.save_everything();
                self.download(&storage, &folder)?;
                self.notices().withdraw(Topic::StorageRisk);
            }
            BrowserRequest::CopyLink => self.copy_link(),
            BrowserRequest::Update => self.is_updating = true,
        }
        Ok(())
    }

    /// A folder goes as a zip.
    pub(super) fn download(&self, storage: &Storage, path: &Path) -> anyhow::Result<()> {
        let name = path.file_name().unwrap_or_default().display();
        (self.page)(match storage.is_folder(path) {
            true => ToPage::Download { name: format!("{name}.zip"), bytes: storage.zip(path)? },
            false => ToPage::Download { name: name.to_string(), bytes: storage.read(path, u64::MAX)? },
        });
        Ok(())
    }

    fn copy_link(&mut self) {
        let Some(workspace) = self.editor.as_mut().map(|editor| &mut editor.workspace) else { return };
        let linked = LinkedLevel::of(&workspace.project().project, workspace.tab().document.level());
        workspace.notices.withdraw(Topic::Tip);
        match linked.and_then(|linked| linked.to_fragment()) {
            Ok(fragment) => {
                (self.page)(ToPage::Copy { text: format!("{}#{fragment}", self.address) });
                workspace.notices.tell("Copied a link to this level. Whoever opens it can play it, and remix a copy. It has no comments and no solution.");
            }
            Err(error @ NoLink::HasErrors) => workspace.notices.error(error),
            Err(error) => {
                let text = format!("{error} Send the web game's file instead.");
                workspace.notices.post(Topic::Transient, Tone::Warning, text, &[NoticeAction::ExportWeb]);
            }
        }
    }

    pub(super) fn remix(&mut self) -> anyhow::Result<()> {
        let Screen::Shared(shared) = &self.screen else { return Ok(()) };
        self.open(new_projects::of_link(&self.folder_for(&shared.title), &shared.title, &shared.linked)?)
    }

    /// A project becomes a new one, and so replaces none.
    pub(super) fn take_dropped(&mut self, entries: Entries) -> anyhow::Result<()> {
        let editing = self.projects.open.as_ref().filter(|_| matches!(self.screen, Screen::Editor));
        let is_editing = editing.is_some();
        let storage = editing.map_or_else(|| Mirror::default().storage, |loaded| loaded.storage().clone());
        let Dropped { projects, others } = Dropped::sort(&storage, entries)?;
        let is_for_editor = projects.is_empty();
        for (folder, entries) in projects {
            self.open(LoadedProject::with(&self.projects.free_folder(&folder), entries)?)?;
        }
        match (&mut self.editor, others.first()) {
            (Some(editor), _) if is_editing && is_for_editor => {
                let has_files = |path: &PathBuf| !storage.walk_visible(path).files.is_empty();
                anyhow::ensure!(others.iter().any(has_files), "There are no files in that.");
                let files = others.iter().flat_map(|path| storage.walk_visible(path).files);
                editor.workspace.add_sounds(&files.filter(|file| is_sound(file)).collect::<Vec<_>>())?;
                editor.take_dropped(others.into_iter().filter(has_files).collect());
            }
            (_, Some(other)) => anyhow::bail!(
                "{} is no project, and was left out. Open a project, and drop it there by itself.",
                other.file_name().unwrap_or_default().display()
            ),
            (_, None) => {}
        }
        Ok(())
    }

    /// What Paste in a menu has asked the browser for.
    pub(super) fn take_pasted(&mut self, text: &str) {
        if let Some(editor) = self.editor.as_mut().filter(|editor| editor.play.is_none()) {
            // The browser may have asked for permission first.
            editor.pastes_in_place_until = if editor.pastes_in_place_until > 0 { u64::MAX } else { 0 };
            editor.take_pasted(&self.context, text);
        }
    }
}
