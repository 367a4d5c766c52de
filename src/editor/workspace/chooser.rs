//! Asking for a path: with the system's dialog, or by typing where there is none.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use super::{TabId, Workspace};
use crate::project::Format;

/// A missing dialog looks like a cancelled one, but no one cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs(TabId),
    SaveReplay,
    Export(Format),
    ExportProject,
}

impl Purpose {
    /// The first is the one that a name with no ending gets.
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["txt", "xml", "replay"],
            Self::SaveAs(_) => &["txt"],
            Self::SaveReplay => &["replay"],
            Self::Export(format) => format.endings(),
            Self::ExportProject => &[""],
        }
    }
}

pub enum Reply {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

pub enum Chooser {
    System { purpose: Purpose, reply: Receiver<Reply> },
    Typed { purpose: Purpose, text: String, error: Option<String>, replaces: bool },
}

impl Workspace {
    pub fn choose(&mut self, purpose: Purpose) {
        if self.chooser.is_some() {
            return;
        }
        if !self.has_system_dialogs {
            return self.choose_by_typing(purpose);
        }
        let (folder, name) = self.suggestion(purpose);
        let dialog =
            rfd::AsyncFileDialog::new().set_directory(folder).add_filter("Topple", purpose.endings());
        let started = Instant::now();
        // Made here, as macOS requires, and awaited elsewhere, so that the window keeps drawing.
        let pending: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
            Purpose::Open => Box::pin(dialog.pick_file()),
            Purpose::ExportProject => Box::pin(dialog.pick_folder()),
            Purpose::SaveAs(_) | Purpose::SaveReplay | Purpose::Export(_) => {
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
        self.chooser = Some(Chooser::System { purpose, reply });
    }

    pub fn choose_by_typing(&mut self, purpose: Purpose) {
        let (folder, name) = self.suggestion(purpose);
        self.chooser = Some(Chooser::Typed {
            purpose,
            text: folder.join(name).display().to_string(),
            error: None,
            replaces: false,
        });
    }

    /// The folder to start in, and the name to offer.
    fn suggestion(&self, purpose: Purpose) -> (PathBuf, String) {
        let folder = self
            .tab()
            .path()
            .and_then(Path::parent)
            .map(Path::to_owned)
            .or_else(|| self.project().project.levels_folder());
        let name = match purpose {
            Purpose::SaveAs(id) => self
                .index_of(id)
                .map(|index| format!("{}.txt", self.tabs[index].name().replace("Untitled", "untitled"))),
            Purpose::SaveReplay => Some(format!("{}.replay", self.tab().name())),
            Purpose::Open => None,
            Purpose::Export(format) => Some(format!("{}.{}", self.tab().name(), format.endings()[0])),
            Purpose::ExportProject => Some("export".into()),
        };
        // An export is no level of the project, so it goes beside them and not among them.
        let root = self.project().project.root().map(Path::to_owned);
        let folder = if matches!(purpose, Purpose::Export(_) | Purpose::ExportProject) {
            root.or(folder)
        } else {
            folder
        };
        (folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default(), name.unwrap_or_default())
    }

    pub(super) fn poll_chooser(&mut self) {
        let Some(Chooser::System { purpose, reply }) = &self.chooser else { return };
        let (purpose, reply) = (*purpose, reply.try_recv());
        match reply {
            Err(TryRecvError::Empty) => {}
            Ok(Reply::Cancelled) => self.cancel_choice(),
            Ok(Reply::NoDialog) | Err(TryRecvError::Disconnected) => self.choose_by_typing(purpose),
            Ok(Reply::Chosen(path)) => {
                self.chooser = Some(Chooser::Typed {
                    purpose,
                    text: path.display().to_string(),
                    error: None,
                    replaces: true,
                });
                // The dialog has asked about replacing this very path. Any other outcome needs the prompt.
                if path.extension().is_some() {
                    self.use_path(purpose, &path)
                } else {
                    self.confirm_typed_path(false)
                }
            }
        }
    }

    pub fn cancel_choice(&mut self) {
        self.chooser = None;
        self.closing = None;
    }

    /// Goes on with the typed path. A file that is already there is replaced only if `may_replace`.
    pub fn confirm_typed_path(&mut self, may_replace: bool) {
        let Some(Chooser::Typed { purpose, text, .. }) = &self.chooser else { return };
        let (purpose, text) = (*purpose, text.trim().trim_matches(['"', '\'']));
        let home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let mut path = self.suggestion(purpose).0.join(home.unwrap_or_else(|| text.into()));
        if path.extension().is_none() && !path.is_dir() && (purpose != Purpose::Open || !path.exists()) {
            path.set_extension(purpose.endings()[0]);
        }
        let is_own = |id: TabId| {
            self.tab_of(&path).is_some_and(|tab| {
                tab.id == id && !tab.file.as_ref().is_some_and(|file| file.changed_outside())
            })
        };
        let may_replace =
            may_replace || purpose == Purpose::Open || matches!(purpose, Purpose::SaveAs(id) if is_own(id));
        if path.is_file() && !may_replace {
            self.complain(format!("{} already exists.", path.display()), true);
        } else {
            self.use_path(purpose, &path);
        }
    }

    fn use_path(&mut self, purpose: Purpose, path: &Path) {
        let result = match purpose {
            Purpose::Open => self.try_open(path).map_err(|error| error.to_string()),
            Purpose::SaveAs(id) => self.save_to(id, path),
            Purpose::SaveReplay => self.save_replay_to(path),
            Purpose::Export(format) => self.export_level(format, path),
            Purpose::ExportProject => self.export_project(path),
        };
        match result {
            Ok(()) => self.chooser = None,
            Err(message) => self.complain(message, false),
        }
    }

    fn complain(&mut self, message: String, offers_to_replace: bool) {
        if let Some(Chooser::Typed { error, replaces, .. }) = &mut self.chooser {
            (*error, *replaces) = (Some(message), offers_to_replace);
        }
    }
}
