//! The projects that a browser has stored, and those that this tab holds in memory and keeps in step with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::messages::{Listed, Page, StoreFailure, Summary, ToPage};
use crate::project::{Listing, PROJECT_FILE, Project, random_id};
use crate::storage::{ASSETS, Entries, FileError, LEVELS, Mirror, PREFABS, Storage};

/// How long after a failure the next try comes.
pub const RETRY_SECONDS: f64 = 5.0;

/// A project in memory.
pub struct LoadedProject {
    /// Its id and its folder change if it has to be stored as a copy.
    pub summary: Summary,
    /// In memory.
    root: PathBuf,
    mirror: Mirror,
    /// The paths that have changed and not been sent, and those that were sent and await an answer.
    unsent: BTreeSet<PathBuf>,
    sent: Option<BTreeSet<PathBuf>>,
    is_new: bool,
    /// Of the last try, and when that was.
    failure: Option<(StoreFailure, f64)>,
}

impl LoadedProject {
    /// `fill` writes the files of a project that the browser does not have yet.
    pub fn new(
        folder: &str,
        fill: impl FnOnce(&Storage, &Path) -> Result<(), FileError>,
    ) -> Result<Self, FileError> {
        let summary = Summary { id: random_id(), folder: folder.into(), ..Summary::default() };
        let (mirror, unsent, sent, failure) = Default::default();
        let loaded = Self {
            summary,
            root: Path::new("/projects").join(folder),
            mirror,
            unsent,
            sent,
            is_new: true,
            failure,
        };
        loaded.storage().create_folder(&loaded.folder())?;
        fill(loaded.storage(), &loaded.folder())?;
        Ok(loaded)
    }

    pub fn with(folder: &str, entries: Entries) -> Result<Self, FileError> {
        Self::new(folder, |storage, folder| storage.put_entries(folder, entries))
    }

    pub fn stored(summary: Summary, entries: Entries) -> Result<Self, FileError> {
        let loaded = Self::with(&summary.folder, entries)?;
        loaded.mirror.take_changed();
        Ok(Self { summary, is_new: false, ..loaded })
    }

    pub fn storage(&self) -> &Storage {
        &self.mirror.storage
    }

    pub fn folder(&self) -> PathBuf {
        self.root.clone()
    }

    pub fn entries(&self) -> Entries {
        self.storage().entries_within(&self.folder(), self.storage().paths_below(&self.folder()))
    }

    /// Whether the browser has all of it.
    pub fn is_kept(&mut self) -> bool {
        let folder = self.folder();
        self.unsent.extend(self.mirror.take_changed().into_iter().filter(|path| path.starts_with(&folder)));
        self.unsent.is_empty() && self.sent.is_none()
    }

    pub fn failure(&self) -> Option<StoreFailure> {
        self.failure.map(|(failure, _)| failure)
    }

    /// One change is under way at a time, so that a later one never lands without an earlier.
    fn send_changes(&mut self, page: &Page, now: f64) {
        if self.is_kept()
            || self.sent.is_some()
            || self.failure.is_some_and(|(_, at)| now < at + RETRY_SECONDS)
        {
            return;
        }
        let (storage, folder) = (self.storage().clone(), self.folder());
        let lengths =
            storage.paths_below(&folder).into_iter().filter_map(|path| storage.metadata(&path).ok());
        self.summary.bytes = lengths.map(|metadata| metadata.length as f64).sum();
        self.summary.levels = Listing::of(&storage, &folder).levels.len() as u32;
        self.summary.title = Project::title_at(&storage, &folder);
        let paths = std::mem::take(&mut self.unsent);
        page(ToPage::Store {
            summary: self.summary.clone(),
            is_new: self.is_new,
            entries: storage.entries_within(&folder, paths.clone()),
        });
        self.sent = Some(paths);
    }

    /// All of it is to be stored as another project.
    fn fork(&mut self, folder: String) {
        self.summary.folder = folder;
        (self.summary.id, self.is_new, self.sent, self.failure) = (random_id(), true, None, None);
        self.unsent = self.storage().paths_below(&self.folder()).into_iter().collect();
    }
}

pub struct Projects {
    page: Page,
    pub listed: Vec<Listed>,
    pub open: Option<LoadedProject>,
    /// Those that are not open, until the browser has all of them.
    others: Vec<LoadedProject>,
}

impl Projects {
    pub fn new(page: Page, listed: Vec<Listed>) -> Self {
        Self { page, listed, open: None, others: Vec::new() }
    }

    pub fn loaded(&self) -> impl Iterator<Item = &LoadedProject> {
        self.open.iter().chain(&self.others)
    }

    fn loaded_mut(&mut self) -> impl Iterator<Item = &mut LoadedProject> {
        self.open.iter_mut().chain(&mut self.others)
    }

    pub fn summary_of(&self, id: &str) -> Option<&Summary> {
        self.summaries().find(|summary| summary.id == id)
    }

    fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.loaded().map(|loaded| &loaded.summary).chain(self.listed.iter().map(|listed| &listed.summary))
    }

    /// `name`, or that with a number if a project has it already.
    pub fn free_folder(&self, name: &str) -> String {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
        // With one of these, the folder above would be taken for the project, and that is not stored.
        let is_part = |name: &str| [LEVELS, PREFABS, ASSETS, PROJECT_FILE].contains(&name);
        let is_free =
            |name: &String| !is_part(name) && self.summaries().all(|summary| summary.folder != *name);
        names.find(is_free).unwrap_or_default()
    }

    pub fn add(&mut self, loaded: LoadedProject) {
        self.others.push(loaded);
    }

    pub fn set_open(&mut self, loaded: Option<LoadedProject>) {
        self.others.extend(std::mem::replace(&mut self.open, loaded));
        self.note_open();
    }

    /// One that is in memory, and not open.
    pub fn take(&mut self, id: &str) -> Option<LoadedProject> {
        self.others.extract_if(.., |loaded| loaded.summary.id == id).next()
    }

    /// It must not be open.
    pub fn delete(&mut self, id: &str) {
        self.take(id);
        self.listed.retain(|listed| listed.summary.id != id);
        (self.page)(ToPage::Delete { id: id.into() });
    }

    /// Returns whether the browser has everything.
    pub fn keep(&mut self, now: f64) -> bool {
        let page = self.page.clone();
        for loaded in self.loaded_mut() {
            loaded.send_changes(&page, now);
        }
        self.others.retain_mut(|loaded| !loaded.is_kept());
        self.loaded_mut().all(LoadedProject::is_kept)
    }

    pub fn take_answer(&mut self, id: &str, failure: Option<StoreFailure>, now: f64) {
        let Some(loaded) = self.loaded_mut().find(|loaded| loaded.summary.id == id) else { return };
        let sent = loaded.sent.take().unwrap_or_default();
        loaded.failure = failure.map(|failure| (failure, now));
        match failure {
            None => loaded.is_new = false,
            Some(StoreFailure::Refused | StoreFailure::Full) => loaded.unsent.extend(sent),
            Some(StoreFailure::Taken) => self.fork(id),
        }
    }

    /// Stores one that is in memory as a new project, under another name if the browser still has the old one.
    pub fn fork(&mut self, id: &str) {
        let old = self.listed.iter().find(|listed| listed.summary.id == id);
        let other_name = old.map(|old| self.free_folder(&old.summary.folder));
        if let Some(loaded) = self.loaded_mut().find(|loaded| loaded.summary.id == id) {
            loaded.fork(other_name.unwrap_or_else(|| loaded.summary.folder.clone()));
        }
        self.note_open();
    }

    fn note_open(&self) {
        (self.page)(ToPage::Resume { id: self.open.as_ref().map(|loaded| loaded.summary.id.clone()) });
    }

    /// The id of the open project if the browser should have it, and how it is listed.
    pub fn listing_of_open(&self) -> Option<(String, Option<&Listed>)> {
        let id = &self.open.as_ref().filter(|loaded| !loaded.is_new)?.summary.id;
        Some((id.clone(), self.listed.iter().find(|listed| listed.summary.id == *id)))
    }
}
