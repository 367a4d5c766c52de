use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::storage::{ASSETS, LEVELS, PREFABS};

/// Notices that something changed in the projects or beside the open levels. What it was is for
/// the caller to find out, by comparing with the disk.
pub struct Watcher {
    /// `None` where the system refuses to watch; saving still checks for changes made outside.
    inner: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    changed: Arc<AtomicBool>,
}

impl Watcher {
    /// `wake` is called from another thread on each change.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = changed.clone();
        let inner = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and checking for changes reads.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        });
        Self { inner: inner.ok(), watched: BTreeSet::new(), changed }
    }

    pub fn watch_project(&mut self, root: &Path) {
        for folder in [PREFABS, ASSETS, LEVELS] {
            self.watch(&root.join(folder), RecursiveMode::Recursive);
        }
        self.watch_folder(root);
    }

    pub fn watch_folder(&mut self, folder: &Path) {
        self.watch(folder, RecursiveMode::NonRecursive);
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        if !folder.is_dir() {
            // It is watched anew if it comes back.
            self.watched.remove(folder);
        } else if !self.watched.contains(folder)
            && self.inner.as_mut().is_some_and(|inner| inner.watch(folder, mode).is_ok())
        {
            self.watched.insert(folder.to_owned());
        }
    }

    /// Whether anything has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Relaxed)
    }
}
