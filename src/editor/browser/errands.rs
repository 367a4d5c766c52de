//! Doing what the editor, the start page and a shared level ask for.

use std::path::Path;

use anyhow::Context as _;

use super::app::{BrowserApp, Screen, Wish};
use super::dropped::Dropped;
use super::messages::Order;
use super::new_projects;
use super::shelf::Held;
use super::start_page::Choice;
use crate::editor::state::Errand;
use crate::editor::workspace::{NoticeAction, Tone, Topic};
use crate::publish::{LinkedLevel, NoLink};
use crate::runtime::prefab::slug;
use crate::storage::{Entries, Mirror, Storage};

const GONE: &str = "That project is no longer in this browser.";

impl BrowserApp {
    pub(super) fn run_errand(&mut self, errand: Errand) -> anyhow::Result<()> {
        let Some(held) = &self.shelf.open else { return Ok(()) };
        let (storage, folder) = (held.storage().clone(), held.folder());
        match errand {
            Errand::Projects => self.show_start_page(),
            Errand::Pick(extensions) => (self.page)(Order::Pick { extensions }),
            Errand::Download(path) => {
                self.download(&storage, &path)?;
                storage.remove_all(&path)?;
            }
            Errand::DownloadProject => {
                self.save_everything();
                self.download(&storage, &folder)?;
                self.notices().withdraw(Topic::StorageRisk);
            }
            Errand::CopyLink => self.copy_link(),
            Errand::Update => self.is_updating = true,
        }
        Ok(())
    }

    /// A folder goes as a zip.
    fn download(&self, storage: &Storage, path: &Path) -> anyhow::Result<()> {
        let name = path.file_name().unwrap_or_default().display();
        (self.page)(match storage.is_folder(path) {
            true => Order::Download { name: format!("{name}.zip"), bytes: storage.zip(path)? },
            false => Order::Download { name: name.to_string(), bytes: storage.read(path, u64::MAX)? },
        });
        Ok(())
    }

    fn copy_link(&mut self) {
        let Some(workspace) = self.editor.as_mut().map(|editor| &mut editor.workspace) else { return };
        let linked = LinkedLevel::of(&workspace.project().project, workspace.tab().document.level());
        workspace.notices.withdraw(Topic::Tip);
        match linked.and_then(|linked| linked.to_fragment()) {
            Ok(fragment) => {
                (self.page)(Order::Copy { text: format!("{}#{fragment}", self.address) });
                workspace.notices.tell("Copied a link to this level. Whoever opens it can play it, and remix a copy. It has no comments and no solution.");
            }
            Err(error @ NoLink::HasErrors) => workspace.notices.error(error),
            Err(error) => {
                let text = format!("{error} Send the web game's file instead.");
                workspace.notices.post(Topic::Transient, Tone::Warning, text, &[NoticeAction::ExportWeb]);
            }
        }
    }

    pub(super) fn take_choice(&mut self, choice: Choice) -> anyhow::Result<()> {
        match choice {
            Choice::New(title) => self.open(new_projects::empty(&self.folder_for(&title), &title)?)?,
            Choice::Examples => {
                self.open(new_projects::examples(&self.folder_for("examples"))?)?;
                if let Some(editor) = &mut self.editor {
                    editor.workspace.is_browsing = true;
                }
            }
            Choice::PickZip => (self.page)(Order::Pick { extensions: vec!["zip"] }),
            Choice::PickFolder => (self.page)(Order::Pick { extensions: Vec::new() }),
            Choice::Open(id) => self.ask_for(id, Wish::Open)?,
            Choice::Copy(id) => self.ask_for(id, Wish::Copy)?,
            Choice::Download(id) => self.ask_for(id, Wish::Download)?,
            Choice::Delete(id) => {
                if self.is_open(&id) {
                    self.close(None);
                }
                self.shelf.delete(&id);
            }
        }
        Ok(())
    }

    fn folder_for(&self, title: &str) -> String {
        self.shelf.free_folder(&slug(&title.chars().take(60).collect::<String>(), "game"))
    }

    fn is_open(&self, id: &str) -> bool {
        self.shelf.open.as_ref().is_some_and(|held| held.summary.id == id)
    }

    /// What is in memory is newer than what the browser has.
    pub(super) fn ask_for(&mut self, id: String, wish: Wish) -> anyhow::Result<()> {
        let held = self.shelf.held().find(|held| held.summary.id == id);
        match (wish, held.map(|held| (held.summary.folder.clone(), held.entries()))) {
            (wish, None) => {
                (self.page)(Order::Load { id: id.clone(), claims: matches!(wish, Wish::Open) });
                self.wishes.insert(id, wish);
            }
            (Wish::Open, Some(_)) => match (self.shelf.take(&id), &mut self.editor) {
                (Some(held), _) => self.open(held)?,
                (None, editor) => {
                    self.screen = Screen::Editor;
                    editor.as_mut().context(GONE)?.title.clear();
                }
            },
            (wish, Some((folder, entries))) => self.use_copy(&wish, &folder, entries)?,
        }
        Ok(())
    }

    pub(super) fn take_loaded(&mut self, id: &str, entries: Entries) -> anyhow::Result<()> {
        let summary = self.shelf.summary_of(id).context(GONE)?.clone();
        match self.wishes.remove(id) {
            Some(Wish::Open) => self.open(Held::loaded(summary, entries)?),
            Some(wish) => self.use_copy(&wish, &summary.folder, entries),
            None => Ok(()),
        }
    }

    fn use_copy(&mut self, wish: &Wish, folder: &str, entries: Entries) -> anyhow::Result<()> {
        if matches!(wish, Wish::Copy) {
            self.shelf.add(Held::with(&self.shelf.free_folder(folder), entries)?);
            return Ok(());
        }
        let copy = Held::with(folder, entries)?;
        self.download(copy.storage(), &copy.folder())
    }

    pub(super) fn remix(&mut self) -> anyhow::Result<()> {
        let Screen::Shared(shared) = &self.screen else { return Ok(()) };
        self.open(new_projects::of_link(&self.folder_for(&shared.title), &shared.title, &shared.linked)?)
    }

    /// A project becomes a new one, and so replaces none.
    pub(super) fn take_dropped(&mut self, entries: Entries) -> anyhow::Result<()> {
        let editing = self.shelf.open.as_ref().filter(|_| matches!(self.screen, Screen::Editor));
        let is_editing = editing.is_some();
        let storage = editing.map_or_else(|| Mirror::default().storage, |held| held.storage().clone());
        let Dropped { projects, others } = Dropped::sort(&storage, entries)?;
        let is_for_editor = projects.is_empty();
        for (folder, entries) in projects {
            self.open(Held::with(&self.shelf.free_folder(&folder), entries)?)?;
        }
        match (&mut self.editor, others.first()) {
            (Some(editor), _) if is_editing && is_for_editor => editor.take_dropped(others),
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
