//! Noticing what other programs do to the open projects and levels.

use std::path::{Path, PathBuf};

use egui::Context;

use super::workspace::Workspace;
use crate::project::Watcher;

pub struct DiskWatch {
    watcher: Watcher,
    /// The roots of the projects, and the folders of the levels.
    watched: [Vec<PathBuf>; 2],
}

impl DiskWatch {
    pub fn new(context: &Context) -> Self {
        let context = context.clone();
        Self { watcher: Watcher::new(move || context.request_repaint()), watched: Default::default() }
    }

    /// Call once a frame. Returns whether anything changed on disk.
    pub fn follow(&mut self, workspace: &mut Workspace) -> bool {
        // A reload would take away a value that is being typed; the change waits until that is done.
        let has_changed = !workspace.project().prefab_editor.has_pending() && self.watcher.take_change();
        let folders = workspace.tabs.iter().filter_map(|tab| tab.path()?.parent());
        let wanted = [workspace.roots().map(Path::to_owned).collect(), folders.map(Path::to_owned).collect()];
        if has_changed || wanted != self.watched {
            self.watched = wanted;
            self.watched[0].iter().for_each(|root| self.watcher.watch_project(root));
            self.watched[1].iter().for_each(|folder| self.watcher.watch_folder(folder));
        }
        if has_changed {
            workspace.follow_disk();
        }
        has_changed
    }
}
