//! The projects that a browser has stored, and those that this tab holds in memory and keeps in step with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::messages::{Listed, Order, Page, StoreFailure, Summary};
use crate::project::{Listing, Project, random_id};
use crate::storage::{Entries, FileError, Mirror, Storage};

/// How long after a failure the next try comes.
pub const RETRY_SECONDS: f64 = 5.0;

/// A project in memory.
pub struct Held {
    /// It changes if the project has to be kept as a copy.
    pub summary: Summary,
    mirror: Mirror,
    /// The paths that have changed and not been sent, and those that were sent and await an answer.
    unsent: BTreeSet<PathBuf>,
    sent: Option<BTreeSet<PathBuf>>,
    is_new: bool,
    /// Of the last try, and when that was.
    failure: Option<(StoreFailure, f64)>,
}

impl Held {
    /// `fill` writes the files of a project that the browser does not have yet.
    pub fn new(
        folder: &str,
        fill: impl FnOnce(&Storage, &Path) -> Result<(), FileError>,
    ) -> Result<Self, FileError> {
        let summary = Summary { id: random_id(), folder: folder.into(), ..Summary::default() };
        let (mirror, unsent, sent, failure) = Default::default();
        let held = Self { summary, mirror, unsent, sent, is_new: true, failure };
        held.storage().create_folder(&held.folder())?;
        fill(held.storage(), &held.folder())?;
        Ok(held)
    }

    pub fn with(folder: &str, entries: Entries) -> Result<Self, FileError> {
        Self::new(folder, |storage, folder| storage.put_entries(folder, entries))
    }

    pub fn loaded(summary: Summary, entries: Entries) -> Result<Self, FileError> {
        let held = Self::with(&summary.folder, entries)?;
        held.mirror.take_changed();
        Ok(Self { summary, is_new: false, ..held })
    }

    pub fn storage(&self) -> &Storage {
        &self.mirror.storage
    }

    pub fn folder(&self) -> PathBuf {
        Path::new("/projects").join(&self.summary.folder)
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
        page(Order::Store {
            summary: self.summary.clone(),
            is_new: self.is_new,
            entries: storage.entries_within(&folder, paths.clone()),
        });
        self.sent = Some(paths);
    }

    /// All of it is to be stored as another project.
    fn fork(&mut self) {
        (self.summary.id, self.is_new, self.sent, self.failure) = (random_id(), true, None, None);
        self.unsent = self.storage().paths_below(&self.folder()).into_iter().collect();
    }
}

pub struct Shelf {
    page: Page,
    pub listed: Vec<Listed>,
    pub open: Option<Held>,
    /// Those that are not open, until the browser has all of them.
    others: Vec<Held>,
}

impl Shelf {
    pub fn new(page: Page, listed: Vec<Listed>) -> Self {
        Self { page, listed, open: None, others: Vec::new() }
    }

    pub fn held(&self) -> impl Iterator<Item = &Held> {
        self.open.iter().chain(&self.others)
    }

    fn held_mut(&mut self) -> impl Iterator<Item = &mut Held> {
        self.open.iter_mut().chain(&mut self.others)
    }

    pub fn summary_of(&self, id: &str) -> Option<&Summary> {
        self.summaries().find(|summary| summary.id == id)
    }

    fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.held().map(|held| &held.summary).chain(self.listed.iter().map(|listed| &listed.summary))
    }

    /// `name`, or that with a number if a project has it already.
    pub fn free_folder(&self, name: &str) -> String {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
        names.find(|name| self.summaries().all(|summary| summary.folder != *name)).unwrap_or_default()
    }

    pub fn add(&mut self, held: Held) {
        self.others.push(held);
    }

    pub fn set_open(&mut self, held: Option<Held>) {
        (self.page)(Order::Resume { id: held.as_ref().map(|held| held.summary.id.clone()) });
        self.others.extend(std::mem::replace(&mut self.open, held));
    }

    /// One that is in memory, and not open.
    pub fn take(&mut self, id: &str) -> Option<Held> {
        self.others.extract_if(.., |held| held.summary.id == id).next()
    }

    /// It must not be open.
    pub fn delete(&mut self, id: &str) {
        self.take(id);
        self.listed.retain(|listed| listed.summary.id != id);
        (self.page)(Order::Delete { id: id.into() });
    }

    /// Returns whether the browser has everything.
    pub fn keep(&mut self, now: f64) -> bool {
        let page = self.page.clone();
        for held in self.held_mut() {
            held.send_changes(&page, now);
        }
        self.others.retain_mut(|held| !held.is_kept());
        self.held_mut().all(Held::is_kept)
    }

    /// Returns whether the project has become a copy, since another tab has the original.
    pub fn take_answer(&mut self, id: &str, failure: Option<StoreFailure>, now: f64) -> bool {
        let Some(held) = self.held_mut().find(|held| held.summary.id == id) else { return false };
        let sent = held.sent.take().unwrap_or_default();
        held.failure = failure.map(|failure| (failure, now));
        match failure {
            None => held.is_new = false,
            Some(StoreFailure::Refused | StoreFailure::Full) => held.unsent.extend(sent),
            Some(StoreFailure::Taken) => held.fork(),
        }
        if failure == Some(StoreFailure::Taken) {
            (self.page)(Order::Resume { id: self.open.as_ref().map(|held| held.summary.id.clone()) });
        }
        failure == Some(StoreFailure::Taken)
    }

    /// Whether another tab has opened or deleted the open project, and nothing of it would be lost by closing it here.
    pub fn has_lost_open(&mut self) -> bool {
        self.open.as_mut().is_some_and(|held| {
            let is_ours =
                self.listed.iter().any(|listed| listed.summary.id == held.summary.id && listed.is_ours);
            !is_ours && !held.is_new && held.is_kept()
        })
    }
}
