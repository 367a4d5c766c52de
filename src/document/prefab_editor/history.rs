//! Saving changes to the prefab files as steps that can be undone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::PrefabEditor;
use crate::project::{FileError, Project, read_limited, write_safely};
use crate::runtime::prefab::PrefabFile;
use crate::runtime::syntax::decode_text;
use crate::storage::Storage;

/// For each file, its text before and after; `None` where there is no file.
pub(super) type Step = BTreeMap<PathBuf, [Option<String>; 2]>;

impl PrefabEditor {
    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty() || self.has_pending()
    }

    pub fn can_redo(&self) -> bool {
        !self.redoable.is_empty()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn stage(
        &mut self,
        project: &mut Project,
        path: PathBuf,
        text: Option<String>,
    ) -> Result<(), String> {
        let in_use =
            project.prefab_files().iter().find(|file| file.path == path).map(|file| file.text.clone());
        let before =
            if is_prefab_file(&path) { in_use.filter(|text| !text.is_empty()) } else { text_on_disk(&path) };
        put_in_use(project, &path, text.as_deref())?;
        self.pending.entry(path).or_insert([before, None])[1] = text;
        Ok(())
    }

    /// Saves what is pending as one step. If that fails, it is taken back.
    pub fn commit(&mut self, project: &mut Project) -> Result<(), String> {
        self.pending.retain(|_, [before, after]| before != after);
        if self.has_pending() {
            write_step(&self.pending).inspect_err(|_| self.abort(project))?;
            self.undoable.push(std::mem::take(&mut self.pending));
            self.redoable.clear();
        }
        Ok(())
    }

    pub fn abort(&mut self, project: &mut Project) {
        for (path, [before, _]) in std::mem::take(&mut self.pending) {
            // It was in use before, so it can be read.
            let _ = put_in_use(project, &path, before.as_deref());
        }
    }

    pub fn undo(&mut self, project: &mut Project) -> Result<(), String> {
        self.commit(project)?;
        take_back(project, &mut self.undoable, &mut self.redoable)
    }

    pub fn redo(&mut self, project: &mut Project) -> Result<(), String> {
        self.commit(project)?;
        take_back(project, &mut self.redoable, &mut self.undoable)
    }
}

fn take_back(project: &mut Project, from: &mut Vec<Step>, to: &mut Vec<Step>) -> Result<(), String> {
    let Some(step) = from.last() else { return Ok(()) };
    let inverse: Step =
        step.clone().into_iter().map(|(path, [before, after])| (path, [after, before])).collect();
    write_step(&inverse)?;
    inverse.iter().try_for_each(|(path, [_, text])| put_in_use(project, path, text.as_deref()))?;
    from.pop();
    to.push(inverse);
    Ok(())
}

fn write_step(step: &Step) -> Result<(), String> {
    if let Some((path, _)) = step.iter().find(|(path, [before, _])| text_on_disk(path) != *before) {
        return Err(format!(
            "{} has an error or was changed outside the editor, so it was left alone.",
            path.display()
        ));
    }
    step.iter().try_for_each(|(path, [_, text])| {
        let written = match text {
            Some(text) => path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| write_safely(path, text.as_bytes())),
            None => std::fs::remove_file(path),
        };
        written.map_err(|error| FileError::io(path, "save", &error).to_string())
    })
}

fn text_on_disk(path: &Path) -> Option<String> {
    decode_text(&read_limited(&Storage::Disk, path).ok()?).ok().filter(|text| !text.is_empty())
}

fn is_prefab_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

fn put_in_use(project: &mut Project, path: &Path, text: Option<&str>) -> Result<(), String> {
    if is_prefab_file(path) {
        let file = PrefabFile::read(path.to_owned(), text.unwrap_or_default().as_bytes());
        project.use_prefab_file(file.map_err(|problem| problem.in_file(path.display()))?);
    }
    Ok(())
}
