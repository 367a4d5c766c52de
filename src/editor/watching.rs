//! Noticing what other programs do to the open projects and levels.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::Context;

use super::workspace::{Tab, Workspace};
use crate::storage::{Guard, LEVELS, PLAYTESTS, PREFABS};

pub struct FileWatch {
    context: Context,
    watcher: Option<Guard>,
    has_changed: Arc<AtomicBool>,
    /// The projects' folders of content, and the projects' and levels' own paths.
    watched: [Vec<PathBuf>; 3],
}

impl FileWatch {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            watcher: None,
            has_changed: Arc::default(),
            watched: Default::default(),
        }
    }

    /// Call once a frame. Returns whether anything may have changed.
    pub fn follow(&mut self, workspace: &mut Workspace) -> bool {
        // A reload would take away a value that is being typed or dragged; the change waits until that is done.
        if workspace.project().prefab_editor.has_pending() || workspace.tab().tool.is_held() {
            return false;
        }
        let roots: Vec<_> =
            workspace.projects().filter_map(|project| project.root()).map(Path::to_owned).collect();
        let art = workspace.projects().flat_map(|project| project.art.folders()).map(Path::to_owned);
        let trees = roots
            .iter()
            .flat_map(|root| [root.join(LEVELS), root.join(PREFABS), root.join(PLAYTESTS)])
            .chain(art)
            .collect();
        let wanted =
            [trees, roots, workspace.tabs.iter().filter_map(Tab::path).map(Path::to_owned).collect()];
        if !self.has_changed.swap(false, Ordering::Relaxed) && wanted == self.watched {
            return false;
        }
        let [trees, roots, levels] = &wanted;
        let beside_levels =
            levels.iter().flat_map(|level| [level.clone(), workspace.storage.resolved(level)]);
        let folders: Vec<_> =
            beside_levels.filter_map(|level| Some(level.parent()?.to_owned())).chain(roots.clone()).collect();
        let (flag, context) = (self.has_changed.clone(), self.context.clone());
        let on_change = Box::new(move || {
            flag.store(true, Ordering::Relaxed);
            context.request_repaint();
        });
        let watcher = workspace.storage.watch(trees, &folders, on_change);
        self.watcher = watcher
            .inspect_err(|error| log::warn!("changes by other programs will not be noticed: {error}"))
            .ok();
        self.watched = wanted;
        // After the watching has begun, so that no change falls between the two.
        workspace.follow_changes();
        true
    }
}
