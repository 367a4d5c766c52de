//! Asking for a path: with the system's dialog, or by typing.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use super::Dialogs;
use crate::editor::workspace::{TabId, Workspace};
use crate::playback::Replay;
use crate::project::Format;

/// A missing dialog looks like a cancelled one, but no one cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// What a path is wanted for, and for which tab: another may be active by the time that it is chosen.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    SaveAs(TabId),
    SaveReplay(TabId, Box<Replay>),
    Export(TabId, Format),
    ExportProject(TabId),
}

impl Purpose {
    /// The first is the one that a name with no extension gets.
    fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Open => &["txt", "xml", "replay"],
            Self::SaveAs(_) => &["txt"],
            Self::SaveReplay(..) => &["replay"],
            Self::Export(_, format) => format.extensions(),
            Self::ExportProject(_) => &[""],
        }
    }

    /// The folder to start in, and the name to offer.
    fn suggestion(&self, workspace: &Workspace) -> (PathBuf, String) {
        let tab = match *self {
            Self::Open => None,
            Self::SaveAs(id) | Self::SaveReplay(id, _) | Self::Export(id, _) | Self::ExportProject(id) => {
                workspace.tab_with(id)
            }
        };
        let tab = tab.unwrap_or(workspace.tab());
        let project = &workspace.project_of(tab).project;
        let beside =
            tab.path().and_then(Path::parent).map(Path::to_owned).or_else(|| project.levels_folder());
        // An export is not a level of the project, so it goes beside them and not among them.
        let root = project.root().map(Path::to_owned).or(beside.clone());
        let (folder, name) = match self {
            Self::Open => (beside, String::new()),
            Self::SaveAs(_) => (beside, format!("{}.txt", tab.name().replace("Untitled", "untitled"))),
            Self::SaveReplay(..) => (beside, format!("{}.replay", tab.name())),
            Self::Export(..) => (root, format!("{}.{}", tab.name(), self.extensions()[0])),
            Self::ExportProject(_) => (root, "export".into()),
        };
        (folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default(), name)
    }
}

enum Reply {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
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
    /// While the system's dialog is open, ours does not show.
    system: Option<Receiver<Reply>>,
}

impl PathDialog {
    pub fn is_typed(&self) -> bool {
        self.system.is_none()
    }

    fn typed_path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let mut path = self.folder.join(home.unwrap_or_else(|| text.into()));
        if path.extension().is_none()
            && !path.is_dir()
            && !(matches!(self.purpose, Purpose::Open) && path.exists())
        {
            path.set_extension(self.purpose.extensions()[0]);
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
            system: None,
        });
    }

    /// With the system's dialog, where there is one.
    pub fn ask_path(&mut self, purpose: Purpose, workspace: &Workspace) {
        if self.path.is_some() {
            return;
        }
        let system = self.has_system_dialogs.then(|| self.open_system_dialog(&purpose, workspace));
        self.ask_typed_path(purpose, workspace);
        if let Some(dialog) = &mut self.path {
            dialog.system = system;
        }
    }

    fn open_system_dialog(&self, purpose: &Purpose, workspace: &Workspace) -> Receiver<Reply> {
        let (folder, name) = purpose.suggestion(workspace);
        let dialog =
            rfd::AsyncFileDialog::new().set_directory(folder).add_filter("Topple", purpose.extensions());
        let started = Instant::now();
        // Made here, as macOS requires, and awaited elsewhere, so that the window keeps drawing.
        let pending: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
            Purpose::Open => Box::pin(dialog.pick_file()),
            Purpose::ExportProject(_) => Box::pin(dialog.pick_folder()),
            Purpose::SaveAs(_) | Purpose::SaveReplay(..) | Purpose::Export(..) => {
                Box::pin(dialog.set_file_name(name).save_file())
            }
        };
        let ((sender, reply), context) = (channel(), self.context.clone());
        std::thread::spawn(move || {
            // The editor may have closed meanwhile.
            let _ = sender.send(match pollster::block_on(pending) {
                Some(file) => Reply::Chosen(file.path().to_owned()),
                None if started.elapsed() < QUICKEST_CANCEL => Reply::NoDialog,
                None => Reply::Cancelled,
            });
            context.request_repaint();
        });
        reply
    }

    /// The path, once it is chosen and may be used. [`Self::finish_path`] must follow.
    pub fn take_path(&mut self, workspace: &Workspace) -> Option<(Purpose, PathBuf)> {
        let dialog = self.path.as_mut()?;
        let mut agreed = None;
        match dialog.system.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(Ok(Reply::NoDialog) | Err(TryRecvError::Disconnected)) => dialog.system = None,
            Some(Ok(Reply::Cancelled)) => {
                self.cancel();
                return None;
            }
            Some(Ok(Reply::Chosen(path))) => {
                (dialog.system, dialog.text, dialog.is_confirmed) = (None, path.display().to_string(), true);
                // The system's dialog has asked about replacing this very path, and no other.
                agreed = Some(path);
            }
        }
        if !std::mem::take(&mut dialog.is_confirmed) {
            return None;
        }
        let path =
            agreed.clone().filter(|path| path.extension().is_some()).unwrap_or_else(|| dialog.typed_path());
        let is_own =
            |id: TabId| workspace.tab_of(&path).is_some_and(|tab| tab.id == id && !tab.changed_outside());
        let may_replace = match dialog.purpose {
            Purpose::Open => true,
            Purpose::SaveAs(id) if is_own(id) => true,
            _ => dialog.replaces || agreed.as_ref() == Some(&path),
        };
        if path.is_file() && !may_replace {
            (dialog.error, dialog.replaces) = (Some(format!("{} already exists.", path.display())), true);
            self.context.request_repaint();
            return None;
        }
        Some((dialog.purpose.clone(), path))
    }

    /// Closes the dialog, or shows why the path could not be used.
    pub fn finish_path(&mut self, result: Result<(), String>) {
        match (result, &mut self.path) {
            (Err(message), Some(dialog)) => (dialog.error, dialog.replaces) = (Some(message), false),
            _ => self.path = None,
        }
        self.context.request_repaint();
    }
}
