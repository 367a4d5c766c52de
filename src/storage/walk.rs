//! Listing the files below a folder, with nothing left out in silence.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::{Storage, has_extension, resolved};

/// Folders that tools fill with thousands of files.
const TOOL_FOLDERS: [&str; 2] = ["target", "node_modules"];

#[derive(Default)]
pub struct Walk {
    /// In the order of their paths.
    pub files: Vec<PathBuf>,
    pub unreadable: Vec<Unreadable>,
}

/// A link or a folder that could not be followed.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub path: PathBuf,
    pub cause: String,
}

/// Whether what cannot be read at `path` could be a folder, or a file with one of `extensions`.
pub fn may_hide(path: &Path, extensions: &[&str]) -> bool {
    let names_a_format = path
        .extension()
        .is_some_and(|extension| extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic));
    !names_a_format || path.is_dir() || extensions.iter().any(|extension| has_extension(path, extension))
}

impl Walk {
    /// Keeps one path to each file that linked folders lead to twice: one in `preferred`, or else the
    /// one with no link below `folder`.
    pub fn without_repeats(mut self, folder: &Path, preferred: &Path) -> Self {
        let (base, mut folders, mut best) = (resolved(folder), BTreeMap::new(), BTreeMap::new());
        for path in std::mem::take(&mut self.files) {
            let parent = path.parent().unwrap_or(folder).to_owned();
            let real = folders
                .entry(parent)
                .or_insert_with_key(|parent| resolved(parent))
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
    pub fn is_hidden(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    }

    pub fn is_tool_folder(path: &Path) -> bool {
        path.file_name()
            .is_some_and(|name| TOOL_FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder)))
    }
}

impl Storage {
    /// What lies at most `max_depth` below `folder`, through links too. A file or folder that
    /// `is_wanted` refuses is left out. A `folder` that is not there is empty.
    pub fn walk(&self, folder: &Path, max_depth: usize, mut is_wanted: impl FnMut(&Path) -> bool) -> Walk {
        let Self::Memory(files) = self else { return walk_disk(folder, max_depth, is_wanted) };
        let is_within = |path: &&PathBuf| {
            let depth = path.strip_prefix(folder).map(|below| below.iter().count());
            depth.is_ok_and(|depth| depth <= max_depth && path.ancestors().take(depth).all(&mut is_wanted))
        };
        Walk { files: files.keys().filter(is_within).cloned().collect(), unreadable: Vec::new() }
    }
}

fn walk_disk(folder: &Path, max_depth: usize, mut is_wanted: impl FnMut(&Path) -> bool) -> Walk {
    let mut walk = Walk::default();
    let mut entries =
        walkdir::WalkDir::new(folder).follow_links(true).max_depth(max_depth).sort_by_file_name().into_iter();
    let is_missing =
        folder.symlink_metadata().is_err_and(|error| error.kind() != io::ErrorKind::PermissionDenied);
    while let Some(entry) = entries.next().filter(|_| !is_missing) {
        let (path, cause) = match entry {
            Ok(entry) if entry.depth() > 0 && !is_wanted(entry.path()) => {
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                continue;
            }
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) if entry.file_type().is_file() => {
                walk.files.push(entry.into_path());
                continue;
            }
            Ok(entry) => (entry.into_path(), "it is neither a plain file nor a folder".to_owned()),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let cause = match error.io_error() {
                    _ if error.depth() > 0 && !is_wanted(&path) => continue,
                    None => "it is a link to a folder that it lies in".to_owned(),
                    Some(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
                        "it is a link that leads nowhere".to_owned()
                    }
                    Some(error) => cause_of(error),
                };
                (path, cause)
            }
        };
        walk.unreadable.push(Unreadable { path, cause });
    }
    walk
}

/// The system's words for an error, without its number.
pub fn cause_of(error: &io::Error) -> String {
    let cause = error.to_string();
    cause.split_once(" (os error").map_or_else(|| cause.clone(), |(words, _)| words.to_lowercase())
}
