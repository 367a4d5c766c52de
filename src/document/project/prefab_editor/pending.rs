//! Changes that are in use already, and are saved when their gesture ends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::PrefabEditor;
use crate::document::project::history::{ProjectHistory, left_alone, read, text_of};
use crate::project::Project;
use crate::runtime::prefab::PrefabFile;
use crate::storage::{FileError, has_extension};

impl PrefabEditor {
    pub fn new(project: &Project) -> Self {
        Self { history: ProjectHistory::new(project), pending: BTreeMap::new() }
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn stage(&mut self, project: &mut Project, path: PathBuf, text: String) -> anyhow::Result<()> {
        let before = if has_extension(&path, "ron") {
            let in_use = project.prefab_files().iter().find(|file| file.path == path);
            in_use.map(|file| file.text.as_str().to_owned()).unwrap_or_default()
        } else {
            text_of(read(project.storage(), &path).as_deref())
        };
        put_in_use(project, &path, &text)?;
        self.pending.entry(path).or_insert([before, String::new()])[1] = text;
        Ok(())
    }

    /// Saves what is pending as one step, and returns its id. If that fails, it is taken back.
    pub fn commit(&mut self, project: &mut Project, label: &str) -> anyhow::Result<Option<u64>> {
        self.pending.retain(|_, [before, after]| before != after);
        if !self.has_pending() {
            return Ok(None);
        }
        // The version in use is not the stored one while that has an error.
        let on_disk = |path: &Path| text_of(read(project.storage(), path).as_deref());
        let stale = self.pending.iter().find(|(path, [before, _])| on_disk(path) != *before);
        let files = self.pending.iter().map(|(path, [_, after])| (path.clone(), Some(after.clone().into())));
        let saved = match stale {
            Some((path, _)) => Err(left_alone(path)),
            None => self.history.save(label, files.collect()),
        };
        let step = saved.inspect_err(|_| self.abort(project))?;
        self.pending.clear();
        Ok(Some(step))
    }

    pub fn abort(&mut self, project: &mut Project) {
        for (path, [before, _]) in std::mem::take(&mut self.pending) {
            // It was in use before, so it can be read.
            put_in_use(project, &path, &before).unwrap_or_else(FileError::log);
        }
    }
}

fn put_in_use(project: &mut Project, path: &Path, text: &str) -> Result<(), FileError> {
    if has_extension(path, "ron") {
        let file = PrefabFile::read(path.to_owned(), text.as_bytes());
        project.use_prefab_file(file.map_err(|problem| FileError { path: path.into(), problem })?);
    }
    Ok(())
}
