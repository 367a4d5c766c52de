//! Copies of unsaved levels, which outlive a crash or a kill.
//!
//! Each running editor has a folder of its own and holds a lock on it. The system frees the lock
//! however the editor ends, so an unlocked folder is one whose work was never saved or discarded.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::editor::workspace::Unsaved;
use crate::project::{LevelFile, random_id};
use crate::runtime::level::Level;
use crate::storage::{FileError, Guard, Storage, has_extension};

const LOCK: &str = "lock";

const MAX_FLUSH: Duration = Duration::from_secs(10);

/// Stored beside a copy, to name the level and its file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Label {
    name: String,
    file: Option<LevelFile>,
}

enum Request {
    /// The copy under this key is now this, or with `None` is no longer needed.
    Set(u64, Option<Unsaved>),
    Flush(Sender<bool>),
}

/// Writes this editor's copies on a thread of its own. Dropping it writes what is still due.
pub struct RecoveryWriter {
    requests: Option<Arc<Sender<Request>>>,
    failures: Receiver<FileError>,
    writer: Option<JoinHandle<()>>,
}

impl RecoveryWriter {
    pub fn start(storage: Storage, parent: PathBuf) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (failed, failures) = mpsc::channel();
        let writer = std::thread::spawn(move || {
            Writer { storage, parent, folder: None, due: BTreeMap::new(), failed }.run(&inbox)
        });
        let requests = Arc::new(requests);
        flush_on_panic(Arc::downgrade(&requests));
        Self { requests: Some(requests), failures, writer: Some(writer) }
    }

    pub fn set(&self, key: u64, unsaved: Option<Unsaved>) {
        self.send(Request::Set(key, unsaved));
    }

    /// Waits until every copy is written, and returns whether all could be.
    pub fn flush(&self) -> bool {
        let (done, answer) = mpsc::channel();
        self.send(Request::Flush(done));
        answer.recv().unwrap_or(false)
    }

    pub fn take_failure(&self) -> Option<FileError> {
        self.failures.try_iter().last()
    }

    fn send(&self, request: Request) {
        if self.requests.as_ref().is_none_or(|requests| requests.send(request).is_err()) {
            log::warn!("recovery copies are no longer written");
        }
    }
}

/// A panic may abort, or unwind through code that cannot, so the copies cannot wait for `drop`.
fn flush_on_panic(requests: Weak<Sender<Request>>) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let (done, answer) = mpsc::channel();
        let is_asked = requests.upgrade().is_some_and(|requests| requests.send(Request::Flush(done)).is_ok());
        // The writer never answers if the panic is its own.
        if is_asked && answer.recv_timeout(MAX_FLUSH) != Ok(true) {
            log::warn!("not every unsaved level has a recovery copy");
        }
        report(panic);
    }));
}

impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        self.requests = None;
        if self.writer.take().is_some_and(|writer| writer.join().is_err()) {
            log::warn!("the last recovery copies were not written");
        }
    }
}

struct Writer {
    storage: Storage,
    parent: PathBuf,
    /// With its lock. Made when the first copy is due.
    folder: Option<(PathBuf, Guard)>,
    due: BTreeMap<u64, Option<Unsaved>>,
    failed: Sender<FileError>,
}

impl Writer {
    fn run(mut self, inbox: &Receiver<Request>) {
        while let Ok(first) = inbox.recv() {
            // Nothing waits, since the system may end the editor at any time. Changes that come during
            // one write go into the next together.
            for request in std::iter::once(first).chain(inbox.try_iter()) {
                match request {
                    Request::Set(key, unsaved) => {
                        self.due.insert(key, unsaved);
                    }
                    // A panic waits only so long.
                    Request::Flush(done) => done.send(self.write_due()).unwrap_or_default(),
                }
            }
            self.write_due();
        }
        if let Some((folder, lock)) =
            self.folder.filter(|(folder, _)| copies_in(&self.storage, folder).is_empty())
        {
            remove_folder(&self.storage, &folder, lock);
        }
    }

    fn write_due(&mut self) -> bool {
        for (key, unsaved) in std::mem::take(&mut self.due) {
            if let Err(error) = self.write(key, unsaved.as_ref()) {
                self.failed.send(error).unwrap_or_else(|unsent| unsent.0.log());
                self.due.insert(key, unsaved);
            }
        }
        self.due.is_empty()
    }

    fn write(&mut self, key: u64, unsaved: Option<&Unsaved>) -> Result<(), FileError> {
        let storage = &self.storage;
        if self.folder.is_none() && unsaved.is_some() {
            let folder = self.parent.join(format!("editor-{}", random_id()));
            storage.create_folder(&folder)?;
            let lock =
                storage.lock(&folder.join(LOCK)).map_err(|error| FileError::io(&folder, "lock", &error))?;
            self.folder = Some((folder, lock));
        }
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        let (copy, label) = (folder.join(format!("{key}.txt")), folder.join(format!("{key}.ron")));
        let Some(Unsaved { name, file, level }) = unsaved.cloned() else {
            return storage.remove(&copy).and_then(|()| storage.remove(&label));
        };
        storage.write(&copy, &level.to_bytes())?;
        // A path that is not Unicode cannot be written down; the copy then comes back untitled.
        storage.write(&label, ron::to_string(&Label { name, file }).unwrap_or_default().as_bytes())
    }
}

fn copies_in(storage: &Storage, folder: &Path) -> Vec<PathBuf> {
    storage.walk(folder, 1, &mut |path| has_extension(path, "txt")).files
}

/// What cannot be removed is only offered again.
fn remove_folder(storage: &Storage, folder: &Path, lock: Guard) {
    drop(lock);
    for path in storage.list(folder).into_iter().flatten().chain([folder.to_owned()]) {
        storage.remove(&path).unwrap_or_else(FileError::log);
    }
}

/// The unsaved work of an editor that is no longer running. Its lock keeps other editors from offering it
/// too.
pub struct Orphan {
    storage: Storage,
    folder: PathBuf,
    lock: Guard,
    pub levels: Vec<Unsaved>,
}

impl Orphan {
    pub fn find_all(storage: &Storage, parent: &Path) -> Vec<Self> {
        let log = |error: &io::Error| {
            // It is not there until a first copy is written.
            if error.kind() != io::ErrorKind::NotFound {
                FileError::io(parent, "look for unsaved work", error).log();
            }
        };
        storage
            .list(parent)
            .inspect_err(log)
            .into_iter()
            .flatten()
            .filter_map(|folder| Self::claim(storage, folder))
            .collect()
    }

    fn claim(storage: &Storage, folder: PathBuf) -> Option<Self> {
        let copies = Some(copies_in(storage, &folder)).filter(|copies| !copies.is_empty())?;
        let log = |error: &io::Error| {
            // An editor that is still running holds it.
            if error.kind() != io::ErrorKind::WouldBlock {
                FileError::io(&folder, "offer the unsaved work", error).log();
            }
        };
        let lock = storage.lock(&folder.join(LOCK)).inspect_err(log).ok()?;
        let read = |copy: &PathBuf| {
            let label = storage
                .read_limited(&copy.with_extension("ron"))
                .ok()
                .and_then(|bytes| ron::de::from_bytes(&bytes).ok());
            let Label { name, file } = label.unwrap_or(Label { name: "Recovered".into(), file: None });
            let level = Level::parse(&storage.read_limited(copy)?);
            Ok(Unsaved {
                name,
                file,
                level: level.map_err(|error| FileError { path: copy.clone(), problem: error.0 })?,
            })
        };
        // A copy that cannot be read, as from a newer Topple, is left for one that can.
        let levels = copies.iter().map(read).collect::<Result<_, _>>().map_err(FileError::log).ok()?;
        Some(Self { storage: storage.clone(), folder, lock, levels })
    }

    pub fn discard(self) {
        remove_folder(&self.storage, &self.folder, self.lock);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_writes_the_copies_before_it_goes_on() {
        let (folder, disk) = (tempfile::tempdir().unwrap(), Storage::disk());
        let recovery = RecoveryWriter::start(disk.clone(), folder.path().to_owned());
        let level = crate::testing::level("pig 1 2 0\n");
        recovery.set(7, Some(Unsaved { name: "hut".into(), file: None, level }));
        assert!(std::panic::catch_unwind(|| panic!("a fault")).is_err());
        let editor = &disk.list(folder.path()).unwrap()[0];
        assert_eq!(disk.read_limited(&editor.join("7.txt")).unwrap(), b"pig 1 2 0\n");
    }
}
