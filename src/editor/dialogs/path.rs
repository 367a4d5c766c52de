//! Asking for a path: with the system's dialog, or by typing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use super::Dialogs;
use crate::editor::workspace::{NoticeAction, TabId, Tone, Topic, Workspace};
use crate::playback::Replay;
use crate::project::{Format, OutputError, work_at};
use crate::storage::{Storage, has_extension};

/// What a path is wanted for, and for which tab: another may be active by the time that it is chosen.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    NewProject,
    OpenProject,
    ImportPictures,
    ImportResults,
    SaveAs(TabId),
    SaveReplay(TabId, Box<Replay>),
    Export(TabId, Format),
    ExportProject(TabId),
    ExportWeb { tab: TabId, is_playtest: bool },
}

impl Purpose {
    /// The first is the one that is added to a name with none of them.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Open => &["txt", "xml", "tmx", "tmj", "json", "replay"],
            Self::ImportPictures => &["png", "svg", "jpg", "jpeg", "webp", "ttf", "otf", "ttc"],
            Self::ImportResults => &[crate::playback::playtest::EXTENSION, "zip", "txt", "json"],
            Self::ExportWeb { .. } => &["html"],
            Self::SaveAs(_) => &["txt"],
            Self::SaveReplay(..) => &["replay"],
            Self::Export(_, format) => format.extensions(),
            Self::ExportProject(_) | Self::NewProject | Self::OpenProject => &[""],
        }
    }

    pub fn reads(&self) -> bool {
        matches!(self, Self::Open | Self::OpenProject | Self::ImportPictures | Self::ImportResults)
    }

    /// The folder to start in, and the name to offer.
    pub(super) fn suggestion(&self, workspace: &Workspace) -> (PathBuf, String) {
        let tab = match *self {
            Self::Open
            | Self::NewProject
            | Self::OpenProject
            | Self::ImportPictures
            | Self::ImportResults => None,
            Self::SaveAs(id)
            | Self::SaveReplay(id, _)
            | Self::Export(id, _)
            | Self::ExportProject(id)
            | Self::ExportWeb { tab: id, .. } => workspace.tab_with(id),
        };
        let tab = tab.unwrap_or(workspace.tab());
        let project = &workspace.project_of(tab).project;
        let beside =
            tab.path().and_then(Path::parent).map(Path::to_owned).or_else(|| project.levels_folder());
        // An export is not a level of the project, so it goes beside them and not among them.
        let root = project.root().map(Path::to_owned).or(beside.clone());
        let (folder, name) = match self {
            Self::Open => (beside, String::new()),
            Self::OpenProject | Self::ImportPictures | Self::ImportResults => {
                (root.and_then(|root| Some(root.parent()?.to_owned())), String::new())
            }
            Self::NewProject => {
                let folder = new_project_folder(&workspace.storage);
                let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                (folder.parent().map(Path::to_owned), name)
            }
            Self::SaveAs(_) => {
                // Levels that are numbered go on being so.
                let next = beside.as_ref().map(|folder| workspace.free_level_number(folder));
                let next = next.filter(|next| *next > 1 && tab.name().starts_with("Untitled"));
                let stem =
                    next.map_or(tab.name().replace("Untitled", "untitled"), |next| format!("level{next}"));
                (beside, stem + ".txt")
            }
            Self::SaveReplay(..) => (beside, format!("{}.replay", tab.name())),
            Self::Export(..) => (root, format!("{}.{}", tab.name(), self.extensions()[0])),
            Self::ExportProject(_) => (root, "export".into()),
            Self::ExportWeb { .. } => (root, "game.html".into()),
        };
        // A download is written apart from the project, under its bare name.
        let folder = if workspace.home.is_some() { Some(PathBuf::new()) } else { folder };
        (folder.unwrap_or_else(|| workspace.storage.resolved(Path::new("."))), name)
    }
}

/// One in the user's home that is not there yet.
pub fn new_project_folder(storage: &Storage) -> PathBuf {
    let home = std::env::home_dir().unwrap_or_default();
    let names = std::iter::once("my-game".to_owned()).chain((2..).map(|number| format!("my-game-{number}")));
    names.map(|name| home.join(name)).find(|folder| !storage.exists(folder)).unwrap_or(home)
}

/// A typed path, with the user's home for a leading `~`.
pub fn expanded(text: &str) -> PathBuf {
    text.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

/// A path that may be used.
pub struct ChosenPath {
    pub purpose: Purpose,
    pub path: PathBuf,
    /// Any others that were chosen with it.
    pub others: Vec<PathBuf>,
    /// The designer has been asked, and wants to replace what is there.
    pub force: bool,
}

pub struct PathDialog {
    pub purpose: Purpose,
    /// What a relative path starts from.
    folder: PathBuf,
    pub text: String,
    pub error: Option<String>,
    /// The user has been told that the file exists, and may now replace it.
    pub replaces: bool,
    /// The main button was pressed.
    pub is_confirmed: bool,
    /// The system's dialog has been asked for in its place.
    pub browses: bool,
    /// Only a name is wanted.
    pub is_download: bool,
    /// While the system's dialog is open, ours does not show.
    system: Option<Receiver<Vec<PathBuf>>>,
}

impl PathDialog {
    pub fn is_typed(&self) -> bool {
        self.system.is_none()
    }

    fn typed_path(&self, storage: &Storage) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        if self.is_download {
            let name = text.replace(['/', '\\'], "-");
            return Some(name.trim_start_matches('.'))
                .filter(|name| !name.is_empty())
                .unwrap_or("game")
                .into();
        }
        // A path from Windows, unless a file really has a backslash in its name.
        let text = if cfg!(windows) || storage.exists(&self.folder.join(text)) {
            text.to_owned()
        } else {
            text.replace('\\', "/")
        };
        self.folder.join(expanded(&text))
    }

    /// `world1.2` has no extension. A name with that of another format is left to be refused.
    fn with_extension(&self, storage: &Storage, mut path: PathBuf) -> PathBuf {
        let extensions = self.purpose.extensions();
        let has_one =
            Format::of(&path).is_some() || extensions.iter().any(|extension| has_extension(&path, extension));
        if !(has_one || storage.is_folder(&path) || (self.purpose.reads() && storage.exists(&path))) {
            path.add_extension(extensions[0]);
        }
        path
    }
}

impl Dialogs {
    pub fn ask_typed_path(&mut self, purpose: Purpose, workspace: &Workspace) {
        let (folder, name) = purpose.suggestion(workspace);
        let text = folder.join(name).display().to_string();
        self.path = Some(PathDialog {
            purpose,
            folder,
            text,
            error: None,
            replaces: false,
            is_confirmed: false,
            browses: false,
            is_download: workspace.home.is_some(),
            system: None,
        });
    }

    pub fn ask_again_by_typing(&mut self, workspace: &Workspace) {
        if let Some(purpose) = self.unanswered.take() {
            self.ask_typed_path(purpose, workspace);
        }
    }

    /// With the system's dialog, where there is one. Asked again while that is open, it asks by typing,
    /// since the system's may never have shown.
    pub fn ask_path(&mut self, purpose: Purpose, workspace: &Workspace) {
        #[cfg(web)]
        let system = None;
        #[cfg(not(web))]
        let system = (self.has_system_dialogs && self.path.is_none())
            .then(|| self.open_system_dialog(&purpose, workspace));
        self.ask_typed_path(purpose, workspace);
        if let Some(dialog) = &mut self.path {
            dialog.system = system;
        }
    }

    /// [`Self::finish_path`] must follow.
    pub fn take_path(&mut self, workspace: &mut Workspace) -> Option<ChosenPath> {
        if let Some(dialog) = self.path.take_if(|dialog| dialog.browses) {
            self.ask_path(dialog.purpose, workspace);
        }
        let dialog = self.path.as_mut()?;
        let (mut agreed, mut others) = (None, Vec::new());
        let first_of = |paths: Vec<PathBuf>| {
            others = paths;
            others.pop()
        };
        match dialog.system.as_ref().map(|reply| reply.try_recv().map(first_of)) {
            None | Some(Err(TryRecvError::Empty)) => {}
            // A dialog that failed looks just like one that was cancelled.
            Some(Ok(None) | Err(TryRecvError::Disconnected)) => {
                let text = "No file was chosen. If no dialog opened, type the path.";
                workspace.notices.post(Topic::Transient, Tone::Tip, text, &[NoticeAction::TypePath]);
                self.unanswered = Some(dialog.purpose.clone());
                self.context.request_repaint();
                self.cancel();
                return None;
            }
            Some(Ok(Some(path))) => {
                (dialog.system, dialog.text, dialog.is_confirmed) = (None, path.display().to_string(), true);
                // The system's dialog has asked about replacing this very path, and no other.
                agreed = Some(path);
            }
        }
        if !std::mem::take(&mut dialog.is_confirmed) {
            return None;
        }
        let storage = &workspace.storage;
        let path =
            dialog.with_extension(storage, agreed.clone().unwrap_or_else(|| dialog.typed_path(storage)));
        let is_own = |id: TabId| {
            workspace.tab_of(&path).is_some_and(|tab| tab.id == id && !tab.changed_outside(storage))
        };
        let may_replace = match dialog.purpose {
            ref purpose if purpose.reads() => true,
            Purpose::SaveAs(id) if is_own(id) => true,
            _ => dialog.replaces || (storage.is_file(&path) && agreed.as_ref() == Some(&path)),
        };
        if storage.is_file(&path) && !may_replace {
            let work = work_at(storage, &path).map(|work| format!(" It is {work}, and would be lost."));
            dialog.error = Some(format!("{} already exists.{}", path.display(), work.unwrap_or_default()));
            dialog.replaces = true;
            self.context.request_repaint();
            return None;
        }
        Some(ChosenPath { purpose: dialog.purpose.clone(), path, others, force: may_replace })
    }

    /// Closes the dialog, or shows why the path could not be used.
    pub fn finish_path(&mut self, result: anyhow::Result<()>) {
        match (result, &mut self.path) {
            (Err(error), Some(dialog)) => {
                (dialog.error, dialog.replaces) = match error.downcast_ref() {
                    // The designer may still choose to replace what is there.
                    Some(OutputError::NeedsForce { path, cause }) => {
                        (Some(format!("{}: {cause}.", path.display())), true)
                    }
                    _ => (Some(error.to_string()), false),
                }
            }
            _ => self.path = None,
        }
        self.context.request_repaint();
    }
}

#[cfg(test)]
impl Dialogs {
    /// Makes the open dialog the system's, and returns the way to answer for it.
    pub fn hand_to_system(&mut self) -> std::sync::mpsc::Sender<Vec<PathBuf>> {
        let (sender, reply) = std::sync::mpsc::channel();
        self.path.as_mut().unwrap().system = Some(reply);
        sender
    }
}
