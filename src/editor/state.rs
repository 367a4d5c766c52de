//! All that the editor holds. `handlers` runs commands on it, and `app` makes a frame of it.

use std::path::PathBuf;

use super::dialogs::Dialogs;
use super::panels::{
    Browser, Drawer, Finder, ImportForm, Inspector, LookPage, Manual, Outline, Palette, Prompt, Sheet,
};
use super::play::TestRun;
use super::preferences::Preferences;
use super::recovery::RecoveryCopies;
use super::watching::FileWatch;
use super::workspace::Workspace;
use crate::analysis::Cache;
use crate::player::{FolderStore, Options};
use crate::storage::UserFolders;
use crate::ui::ScenePainter;

/// The state of the panels. None of it is saved.
#[derive(Default)]
pub struct Panels {
    pub palette: Palette,
    pub outline: Outline,
    pub inspector: Inspector,
    pub drawer: Drawer,
    pub browser: Browser,
    pub look: LookPage,
    pub sheet: Sheet,
    pub prompt: Option<Prompt>,
    pub finder: Option<Finder>,
    pub import: Option<ImportForm>,
    pub manual: Option<Manual>,
}

/// What the editor leaves to the browser around it.
pub enum BrowserRequest {
    Projects,
    /// Files with these extensions.
    Pick(Vec<&'static str>),
    /// A file or a folder that has been written for that alone.
    Download(PathBuf),
    DownloadProject,
    CopyLink,
    Update,
}

/// What differs between a desktop, a browser and a test.
#[derive(Clone)]
pub struct Environment {
    pub folders: UserFolders,
    pub cache: Cache,
    pub is_in_browser: bool,
    pub has_system_dialogs: bool,
    pub has_sound: bool,
    /// How many simulated players rate a level.
    pub players: usize,
}

impl Environment {
    /// With no dialogs of the system's, and no sound.
    pub fn quiet(folders: UserFolders, players: usize) -> Self {
        let cache = Cache::open(&folders.storage, folders.cache.clone());
        Self { folders, cache, is_in_browser: false, has_system_dialogs: false, has_sound: false, players }
    }
}

pub struct Editor {
    pub workspace: Workspace,
    pub dialogs: Dialogs,
    /// A browser needs none, since there every edit is saved.
    pub recovery: Option<RecoveryCopies>,
    pub browser_requests: Vec<BrowserRequest>,
    /// The browser has failed to store the latest changes.
    pub is_unkept: bool,
    pub file_watch: FileWatch,
    /// Nothing is left to ask, and the window may close.
    pub is_quitting: bool,
    pub preferences: Preferences,
    /// How many simulated players rate a level.
    pub players: usize,
    pub cache: Cache,
    pub play: Option<TestRun>,
    /// Play shares these with `topple play`.
    pub options: Options,
    pub options_store: FolderStore,
    pub has_sound: bool,
    pub panels: Panels,
    /// Text that is pasted before this frame goes where it was, not at the pointer.
    pub pastes_in_place_until: u64,
    /// What Undo or Redo has just done to the level, for the status bar.
    pub undo_report: Option<String>,
    pub painter: ScenePainter,
    pub folders: UserFolders,
    pub stored_preferences: Preferences,
    pub title: String,
    pub hint: String,
    /// As of the end of the last frame: the Escape that leaves a field must not count twice.
    pub was_typing: bool,
}

impl Editor {
    pub fn is_in_browser(&self) -> bool {
        self.workspace.home.is_some()
    }
}
