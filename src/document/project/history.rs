//! Saving changes to the prefab files, `project.ron` and the list of levels, as steps that can be undone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::document::history::{Direction, History};
use crate::playback::digest;
use crate::project::{
    Campaign, FileKind, PROJECT_FILE, Project, ProjectEdit, is_in_trash, place_in_trash, with_id_of,
    write_output,
};
use crate::runtime::syntax::decode_text;
use crate::storage::{Batch, FileError, Storage, has_extension, with_slashes};

const RELOAD: &str = "Reload";

/// The bytes of each file; `None` where there is no file.
pub type Files = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// What takes a step back, or does it again.
#[derive(Clone, Default)]
pub struct Change {
    files: Files,
    moved: Moves,
}

/// Levels' files, each with where it is to go.
pub type Moves = Vec<[PathBuf; 2]>;

pub struct ProjectHistory {
    storage: Storage,
    history: History<Change>,
    /// As they were last read or written.
    stored: Files,
}

impl ProjectHistory {
    pub fn new(project: &Project) -> Self {
        Self { storage: project.storage().clone(), history: History::default(), stored: read_all(project) }
    }

    pub fn steps(&self) -> &History<Change> {
        &self.history
    }

    /// Writes `files` as one step, and returns its id.
    pub(super) fn save(&mut self, label: &str, files: Files) -> anyhow::Result<u64> {
        let mut change = Change { files, ..Change::default() };
        self.swap(&mut change)?;
        self.history.push(label.into(), change);
        Ok(self.history.position())
    }

    /// Saves `text` as `project.ron`, and does to the levels' files what `edit` asks, as one step. Returns those that moved.
    pub fn change_project_file(
        &mut self,
        project: &Project,
        campaign: &Campaign,
        edit: ProjectEdit,
        text: String,
    ) -> anyhow::Result<Moves> {
        let changed =
            project_file_of(project).filter(|path| text_of(read(&self.storage, path).as_deref()) != text);
        let files: Files = changed.map(|path| (path, Some(text.into()))).into_iter().collect();
        let (label, batch) = (edit.label(campaign), Batch::new(&self.storage));
        let path_of = |level: usize| campaign.levels[level].source.path().to_owned();
        let to_trash =
            |path: PathBuf| [path.clone(), place_in_trash(project.root().unwrap_or(Path::new("")), &path)];
        let moved = match edit {
            ProjectEdit::RenameLevel { level, to } => vec![[path_of(level), to]],
            ProjectEdit::DeleteLevels(levels) => levels.into_iter().map(path_of).map(to_trash).collect(),
            ProjectEdit::RestoreLevel(paths) => vec![paths],
            ProjectEdit::AddLevels { files, .. } => {
                files.iter().try_for_each(|(path, bytes)| batch.add_with_folders(path, bytes))?;
                Vec::new()
            }
            _ => Vec::new(),
        };
        let (added, mut change) = (batch.commit()?, Change { files, moved: moved.clone() });
        if let Err(error) = self.swap(&mut change) {
            for path in &added {
                self.storage.remove(path).unwrap_or_else(FileError::log);
            }
            return Err(error);
        }
        // They may be edited before this is undone, so that does not destroy them.
        change.moved.extend(added.into_iter().map(to_trash));
        if !(change.files.is_empty() && change.moved.is_empty()) {
            self.history.push(label, change);
        }
        Ok(moved)
    }

    /// Returns the levels that it has moved.
    pub fn step(&mut self, project: &mut Project, direction: Direction) -> anyhow::Result<Moves> {
        let Some(step) = self.history.next(direction) else { return Ok(Vec::new()) };
        let (mut change, is_reload) = (step.change.clone(), step.label.starts_with(RELOAD));
        let (moved, paths) = (change.moved.clone(), change.files.keys().cloned().collect::<Vec<_>>());
        self.keep_id(project, &mut change.files);
        // Another program's work may be nowhere else, and the history ends with the editor.
        for path in paths.iter().filter(|_| is_reload && direction == Direction::Undo) {
            if let Some(theirs) = read(&self.storage, path) {
                self.storage.write(&undone_copy(path, &theirs), &theirs)?;
            }
        }
        self.swap(&mut change)?;
        for path in paths.iter().filter(|_| is_reload && direction == Direction::Redo) {
            let copy = undone_copy(path, &read(&self.storage, path).unwrap_or_default());
            // A copy that stays does no harm.
            self.storage.remove(&copy).unwrap_or_else(FileError::log);
        }
        if let Some(step) = self.history.take_next(direction) {
            step.change = change;
        }
        *project = project.reread();
        Ok(moved)
    }

    /// Gives an older `project.ron` among `files` the id that the game has gained since.
    fn keep_id(&self, project: &Project, files: &mut Files) {
        let with_id = project_file_of(project).and_then(|path| {
            let (older, newer) = (files.get(&path)?.as_deref(), self.stored.get(&path)?.as_deref()?);
            Some((path.clone(), Some(with_id_of(&path, older.unwrap_or_default(), newer)?)))
        });
        files.extend(with_id);
    }

    /// Makes a step of what other programs have done to the files, and returns its id.
    pub fn follow_changes(&mut self, project: &Project) -> Option<u64> {
        let mut before = std::mem::replace(&mut self.stored, read_all(project));
        for path in self.stored.keys() {
            before.entry(path.clone()).or_default();
        }
        // The id that an export stores is no step.
        self.keep_id(project, &mut before);
        before.retain(|path, bytes| bytes.as_ref() != self.stored.get(path).and_then(Option::as_ref));
        let first = before.keys().next()?;
        // A program that empties or removes a file before it writes it has made one change, not two.
        let was_emptied = before.values().all(|bytes| bytes.as_ref().is_none_or(Vec::is_empty));
        let is_halfway = |files: &Files| was_emptied && before.keys().all(|path| files.contains_key(path));
        let last =
            self.history.next(Direction::Undo).filter(|_| self.history.next(Direction::Redo).is_none());
        if !last.is_some_and(|step| step.label.starts_with(RELOAD) && is_halfway(&step.change.files)) {
            let name = with_slashes(project.relative(first));
            let more =
                if before.len() > 1 { format!(" and {} more", before.len() - 1) } else { String::new() };
            self.history
                .push(format!("{RELOAD} {name}{more}"), Change { files: before, ..Change::default() });
        }
        Some(self.history.position())
    }

    /// Makes all of `change` or none, and leaves in it what takes it back.
    fn swap(&mut self, Change { files, moved }: &mut Change) -> anyhow::Result<()> {
        let is_stale =
            |path: &&PathBuf| read(&self.storage, path) != self.stored.get(*path).cloned().flatten();
        if let Some(path) = files.keys().find(is_stale) {
            return Err(left_alone(path));
        }
        // A level that another program has deleted must not stand in the way of every earlier step.
        moved.retain(|[from, to]| self.storage.exists(from) || !is_in_trash(to));
        let (mut renamed, mut written) = (Vec::new(), Vec::new());
        let mut make = || -> anyhow::Result<()> {
            for paths @ [from, to] in moved.iter() {
                rename(&self.storage, from, to)?;
                renamed.push(paths);
            }
            for (path, bytes) in files.iter() {
                write(&self.storage, path, bytes.as_deref())?;
                written.push(path);
            }
            Ok(())
        };
        if let Err(error) = make() {
            // These could be changed a moment ago, and the first failure is the one to report.
            for path in written {
                let old = self.stored.get(path).and_then(Option::as_deref);
                write(&self.storage, path, old).unwrap_or_else(FileError::log);
            }
            for [from, to] in renamed {
                self.storage.rename(to, from).unwrap_or_else(FileError::log);
            }
            return Err(error);
        }
        for (path, bytes) in files {
            *bytes = self.stored.insert(path.clone(), bytes.take()).flatten();
        }
        for paths in moved {
            paths.reverse();
        }
        Ok(())
    }
}

/// Hidden, so that it is not read as a prefab file, and named by its content, so that it replaces no other.
fn undone_copy(path: &Path, bytes: &[u8]) -> PathBuf {
    let (name, hash) = (path.file_name().unwrap_or_default().display(), digest(bytes));
    path.with_file_name(format!(".{name}.{:08x}.undone", hash as u32))
}

fn project_file_of(project: &Project) -> Option<PathBuf> {
    Some(project.root()?.join(PROJECT_FILE))
}

fn rename(storage: &Storage, from: &Path, to: &Path) -> anyhow::Result<()> {
    // Where letter case does not count, a file is there already under a name that differs only in that.
    let is_free = !storage.exists(to) || storage.is_same_file(from, to);
    anyhow::ensure!(is_free, "There is another file at {} now, so nothing was moved.", to.display());
    to.parent().map_or(Ok(()), |folder| storage.create_folder(folder))?;
    Ok(storage.rename(from, to)?)
}

pub(super) fn left_alone(path: &Path) -> anyhow::Error {
    let path = path.display();
    anyhow::anyhow!("{path} has an error or was changed outside the editor, so it was left alone.")
}

/// The project reports a file that cannot be read.
pub(super) fn read(storage: &Storage, path: &Path) -> Option<Vec<u8>> {
    storage.read_limited(path).ok()
}

fn read_all(project: &Project) -> Files {
    let paths = project.definition_paths().into_iter();
    paths.map(|path| (path.clone(), read(project.storage(), &path))).collect()
}

fn write(storage: &Storage, path: &Path, bytes: Option<&[u8]>) -> Result<(), FileError> {
    let Some(bytes) = bytes else { return storage.remove(path) };
    path.parent().map_or(Ok(()), |folder| storage.create_folder(folder))?;
    let kind = if has_extension(path, "ron") { FileKind::Definitions } else { FileKind::Level };
    write_output(storage, path, kind, bytes)
}

/// A file that is not text must not pass for an empty one.
pub(super) fn text_of(bytes: Option<&[u8]>) -> String {
    decode_text(bytes.unwrap_or_default()).unwrap_or_else(|error| error.to_string())
}
