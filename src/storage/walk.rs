//! Listing the files below a folder, with nothing left out in silence.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Metadata, Storage, Walk, has_extension};

/// Folders that tools fill with thousands of files.
const TOOL_FOLDERS: [&str; 2] = ["target", "node_modules"];

pub type FileStamp = (Option<Metadata>, PathBuf);

impl Storage {
    /// Whether what cannot be read at `path` could be a folder, or a file with one of `extensions`.
    pub fn may_hide(&self, path: &Path, extensions: &[&str]) -> bool {
        let names_a_format = path.extension().is_some_and(|extension| {
            extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        });
        !names_a_format
            || self.is_folder(path)
            || extensions.iter().any(|extension| has_extension(path, extension))
    }

    /// All that is not hidden, at any depth.
    pub fn walk_visible(&self, folder: &Path) -> Walk {
        self.walk(folder, usize::MAX, &mut |path| !Walk::is_hidden(path))
    }
}

impl Walk {
    /// Keeps one path to each file that linked folders lead to twice: one in `preferred`, or else the
    /// one with no link below `folder`.
    pub fn without_repeats(mut self, storage: &Storage, folder: &Path, preferred: &Path) -> Self {
        let (base, mut folders, mut best) = (storage.resolved(folder), BTreeMap::new(), BTreeMap::new());
        for path in std::mem::take(&mut self.files) {
            let parent = path.parent().unwrap_or(folder).to_owned();
            let real = folders
                .entry(parent)
                .or_insert_with_key(|parent| storage.resolved(parent))
                .join(path.file_name().unwrap_or_default());
            let is_linked = path.strip_prefix(folder).is_ok_and(|below| base.join(below) != real);
            let ranked = (!path.starts_with(preferred), is_linked, path);
            let known = best.entry(real).or_insert_with(|| ranked.clone());
            *known = ranked.min(known.clone());
        }
        self.files = best.into_values().map(|(.., path)| path).collect();
        self.files.sort();
        self
    }

    /// What tells that its files have changed, without reading them.
    pub fn stamps(self, storage: &Storage) -> Vec<FileStamp> {
        let paths = self.files.into_iter().chain(self.unreadable.into_iter().map(|entry| entry.path));
        paths.map(|path| (storage.metadata(&path).ok(), path)).collect()
    }

    pub fn is_hidden(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    }

    pub fn is_tool_folder(path: &Path) -> bool {
        path.file_name()
            .is_some_and(|name| TOOL_FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder)))
    }
}
