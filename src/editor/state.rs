//! All that the editor holds. `handlers` runs commands on it, and `app` makes a frame of it.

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

/// What differs between a desktop and a test.
pub struct Environment {
    pub folders: UserFolders,
    pub has_system_dialogs: bool,
    pub has_sound: bool,
    /// How many simulated players rate a level.
    pub players: usize,
}

pub struct Editor {
    pub workspace: Workspace,
    pub dialogs: Dialogs,
    pub recovery: RecoveryCopies,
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
