//! The two questions that must be answered before anything else: a path, and unsaved work.

mod path;
#[cfg(not(web))]
mod system;

use egui::Context;
pub use path::{ChosenPath, PathDialog, Purpose, expanded, new_project_folder};

use super::workspace::{Tab, TabId, Workspace};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Save,
    Discard,
}

pub struct Closing {
    pub tabs: Vec<TabId>,
    pub quits: bool,
    /// Until there is one, the question shows.
    pub decision: Option<Decision>,
}

impl Closing {
    pub fn unsaved<'a>(&self, workspace: &'a Workspace) -> impl Iterator<Item = &'a Tab> {
        workspace.tabs.iter().filter(|tab| self.tabs.contains(&tab.id) && tab.document.is_modified())
    }
}

pub struct Dialogs {
    context: Context,
    has_system_dialogs: bool,
    pub path: Option<PathDialog>,
    pub closing: Option<Closing>,
    /// What the system's dialog was last opened for, if it gave no path.
    unanswered: Option<Purpose>,
}

impl Dialogs {
    pub fn new(context: &Context, has_system_dialogs: bool) -> Self {
        Self { context: context.clone(), has_system_dialogs, path: None, closing: None, unanswered: None }
    }

    pub fn cancel(&mut self) {
        (self.path, self.closing) = (None, None);
    }
}
