//! Saving changes to the prefab files as steps that can be undone.

use std::collections::BTreeMap;
use std::hash::BuildHasher as _;
use std::path::{Path, PathBuf};

use super::PrefabEditor;
use crate::document::history::{Direction, History};
use crate::project::{FileError, OutputKind, Project, read_limited, write_output, write_safely};
use crate::runtime::prefab::PrefabFile;
use crate::runtime::syntax::decode_text;
use crate::storage::{Storage, has_extension, with_slashes};

const RELOAD: &str = "Reload";

/// The bytes of each file; `None` where there is no file.
pub type Files = BTreeMap<PathBuf, Option<Vec<u8>>>;

impl PrefabEditor {
    pub fn new(project: &Project) -> Self {
        Self { history: History::default(), on_disk: read_all(project), pending: BTreeMap::new() }
    }

    pub fn history(&self) -> &History<Files> {
        &self.history
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn stage(&mut self, project: &mut Project, path: PathBuf, text: String) -> Result<(), String> {
        let before = if has_extension(&path, "ron") {
            let in_use = project.prefab_files().iter().find(|file| file.path == path);
            in_use.map(|file| file.text.as_str().to_owned()).unwrap_or_default()
        } else {
            text_of(read(&path).as_deref())
        };
        put_in_use(project, &path, &text)?;
        self.pending.entry(path).or_insert([before, String::new()])[1] = text;
        Ok(())
    }

    /// Saves what is pending as one step, and returns its id. If that fails, it is taken back.
    pub fn commit(&mut self, project: &mut Project, label: &str) -> Result<Option<u64>, String> {
        self.pending.retain(|_, [before, after]| before != after);
        if !self.has_pending() {
            return Ok(None);
        }
        // The version in use is not the one on disk while that has an error.
        let stale = self.pending.iter().find(|(path, [before, _])| text_of(read(path).as_deref()) != *before);
        let mut files: Files = self
            .pending
            .iter()
            .map(|(path, [_, after])| (path.clone(), Some(after.clone().into())))
            .collect();
        let swapped =
            stale.map_or(Ok(()), |(path, _)| Err(left_alone(path))).and_then(|()| self.swap(&mut files));
        swapped.inspect_err(|_| self.abort(project))?;
        self.pending.clear();
        self.history.push(label.into(), files);
        Ok(Some(self.history.position()))
    }

    pub fn abort(&mut self, project: &mut Project) {
        for (path, [before, _]) in std::mem::take(&mut self.pending) {
            // It was in use before, so it can be read.
            let _ = put_in_use(project, &path, &before);
        }
    }

    pub fn step(&mut self, project: &mut Project, direction: Direction) -> Result<(), String> {
        let Some(step) = self.history.next(direction) else { return Ok(()) };
        let (mut files, is_reload) = (step.change.clone(), step.label.starts_with(RELOAD));
        // Another program's work may be nowhere else, and the history ends with the editor.
        for path in files.keys().filter(|_| is_reload && direction == Direction::Undo) {
            if let Some(theirs) = read(path) {
                let copy = undone_copy(path, &theirs);
                write_safely(&copy, &theirs)
                    .map_err(|error| FileError::io(&copy, "save", &error).to_string())?;
            }
        }
        self.swap(&mut files)?;
        for path in files.keys().filter(|_| is_reload && direction == Direction::Redo) {
            // A copy that stays does no harm.
            let _ = std::fs::remove_file(undone_copy(path, &read(path).unwrap_or_default()));
        }
        self.history
            .take_next(direction)
            .into_iter()
            .for_each(|step| step.change = std::mem::take(&mut files));
        *project = project.reread();
        Ok(())
    }

    /// Makes a step of what other programs have done to the files, and returns its id.
    pub fn follow_disk(&mut self, project: &Project) -> Option<u64> {
        let mut before = std::mem::replace(&mut self.on_disk, read_all(project));
        self.on_disk.keys().for_each(|path| _ = before.entry(path.clone()).or_default());
        before.retain(|path, bytes| bytes.as_ref() != self.on_disk.get(path).and_then(Option::as_ref));
        let first = before.keys().next()?;
        // A program that empties or removes a file before it writes it has made one change, not two.
        let is_halfway = |files: &Files| {
            before
                .iter()
                .all(|(path, bytes)| bytes.as_ref().is_none_or(Vec::is_empty) && files.contains_key(path))
        };
        let last =
            self.history.next(Direction::Undo).filter(|_| self.history.next(Direction::Redo).is_none());
        if !last.is_some_and(|step| step.label.starts_with(RELOAD) && is_halfway(&step.change)) {
            let name =
                with_slashes(project.root().and_then(|root| first.strip_prefix(root).ok()).unwrap_or(first));
            let more =
                if before.len() > 1 { format!(" and {} more", before.len() - 1) } else { String::new() };
            self.history.push(format!("{RELOAD} {name}{more}"), before);
        }
        Some(self.history.position())
    }

    /// Writes all of `files` or none, and leaves in them what they replaced.
    fn swap(&mut self, files: &mut Files) -> Result<(), String> {
        if let Some(path) = files.keys().find(|path| read(path) != self.on_disk.get(*path).cloned().flatten())
        {
            return Err(left_alone(path));
        }
        for (done, (path, bytes)) in files.iter().enumerate() {
            if let Err(error) = write(path, bytes.as_deref()) {
                // These could be written a moment ago, and the first failure is the one to report.
                files
                    .keys()
                    .take(done)
                    .for_each(|path| _ = write(path, self.on_disk.get(path).and_then(Option::as_deref)));
                return Err(error.to_string());
            }
        }
        for (path, bytes) in files {
            *bytes = self.on_disk.insert(path.clone(), bytes.take()).flatten();
        }
        Ok(())
    }
}

/// Hidden, so that it is not read as a prefab file, and named by its content, so that it replaces no other.
fn undone_copy(path: &Path, bytes: &[u8]) -> PathBuf {
    let (name, hash) =
        (path.file_name().unwrap_or_default().display(), fnv::FnvBuildHasher::default().hash_one(bytes));
    path.with_file_name(format!(".{name}.{:08x}.undone", hash as u32))
}

fn left_alone(path: &Path) -> String {
    format!("{} has an error or was changed outside the editor, so it was left alone.", path.display())
}

fn read(path: &Path) -> Option<Vec<u8>> {
    read_limited(&Storage::Disk, path).ok().map(Into::into)
}

fn read_all(project: &Project) -> Files {
    project.prefab_paths().into_iter().map(|path| (path.clone(), read(&path))).collect()
}

fn write(path: &Path, bytes: Option<&[u8]>) -> Result<(), FileError> {
    let failure = |error| FileError::io(path, "save", &error);
    let Some(bytes) = bytes else {
        return if path.exists() { std::fs::remove_file(path).map_err(failure) } else { Ok(()) };
    };
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failure)?;
    write_output(
        path,
        if has_extension(path, "ron") { OutputKind::Definitions } else { OutputKind::Level },
        bytes,
    )
}

/// A file that is not text must not pass for an empty one.
fn text_of(bytes: Option<&[u8]>) -> String {
    decode_text(bytes.unwrap_or_default()).unwrap_or_else(|error| error.to_string())
}

fn put_in_use(project: &mut Project, path: &Path, text: &str) -> Result<(), String> {
    if has_extension(path, "ron") {
        let file = PrefabFile::read(path.to_owned(), text.as_bytes());
        project.use_prefab_file(file.map_err(|problem| problem.in_file(path.display()))?);
    }
    Ok(())
}
