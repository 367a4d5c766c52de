//! Asking the system to tell of changes.

use std::path::PathBuf;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::storage::Storage;
use crate::storage::file_system::OnChange;

pub fn watch(
    trees: &[PathBuf],
    folders: &[PathBuf],
    on_change: OnChange,
) -> notify::Result<RecommendedWatcher> {
    let with_targets = |paths: &[PathBuf]| {
        paths.iter().flat_map(|path| [path.clone(), Storage::disk().resolved(path)]).collect::<Vec<_>>()
    };
    let (trees, folders) = (with_targets(trees), with_targets(folders));
    let wanted = [&*trees, &*folders].concat();
    // The nearest folder above that is there sees one being made, removed or replaced.
    let above = wanted.iter().filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
    let mut flat: Vec<_> = above.map(ToOwned::to_owned).chain(folders).collect();
    flat.retain(|folder| !trees.iter().any(|tree| folder.starts_with(tree)));
    flat.sort();
    flat.dedup();

    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let matters =
            |path: &PathBuf| wanted.iter().any(|folder| path.starts_with(folder) || folder.starts_with(path));
        // Reading a file is an event too, and checking for changes reads.
        let is_idle = |event: notify::Event| {
            event.kind.is_access() || !(event.paths.is_empty() || event.paths.iter().any(matters))
        };
        if !event.is_ok_and(is_idle) {
            on_change();
        }
    })?;
    for (folders, mode) in [(flat, RecursiveMode::NonRecursive), (trees, RecursiveMode::Recursive)] {
        for folder in folders.iter().filter(|folder| folder.exists()) {
            // Saving checks for changes made outside, so a folder that cannot be watched loses nothing.
            if let Err(error) = watcher.watch(folder, mode) {
                log::warn!("changes in {} will not be noticed: {error}", folder.display());
            }
        }
    }
    Ok(watcher)
}
