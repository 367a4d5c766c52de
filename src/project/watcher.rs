use std::path::PathBuf;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::storage::resolved;

/// Notices that something changed. What it was is for the caller to find out, by comparing with the disk.
///
/// The system watches a folder and not its path, and so loses one that is replaced. Make a new watcher
/// after each change.
pub struct Watcher {
    _inner: RecommendedWatcher,
}

impl Watcher {
    /// Watches all below `trees`, the files directly in `folders`, and the coming and going of both.
    /// `on_change` is called from another thread. `None` where the system refuses to watch.
    pub fn new(
        trees: &[PathBuf],
        folders: &[PathBuf],
        on_change: impl Fn() + Send + 'static,
    ) -> Option<Self> {
        let with_targets = |paths: &[PathBuf]| {
            paths.iter().flat_map(|path| [path.clone(), resolved(path)]).collect::<Vec<_>>()
        };
        let (trees, folders) = (with_targets(trees), with_targets(folders));
        let wanted = [&*trees, &*folders].concat();
        // The nearest folder above that is there sees one being made, removed or replaced.
        let above = wanted.iter().filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
        let mut flat: Vec<_> = above.map(ToOwned::to_owned).chain(folders).collect();
        flat.retain(|folder| !trees.iter().any(|tree| folder.starts_with(tree)));
        flat.sort();
        flat.dedup();

        let mut inner = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let matters = |path: &PathBuf| {
                wanted.iter().any(|folder| path.starts_with(folder) || folder.starts_with(path))
            };
            // Reading a file is an event too, and checking for changes reads.
            let is_idle = |event: notify::Event| {
                event.kind.is_access() || !(event.paths.is_empty() || event.paths.iter().any(matters))
            };
            if !event.is_ok_and(is_idle) {
                on_change();
            }
        })
        .ok()?;
        let modes = [(flat, RecursiveMode::NonRecursive), (trees, RecursiveMode::Recursive)];
        for (folders, mode) in modes {
            // Saving checks for changes made outside, so a folder that cannot be watched loses nothing.
            folders.iter().for_each(|folder| _ = inner.watch(folder, mode));
        }
        Some(Self { _inner: inner })
    }
}
