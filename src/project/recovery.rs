//! Copies of unsaved levels, which outlive a crash or a kill.
//!
//! Each running editor has a folder of its own and holds a lock on it. The system frees the lock
//! however the editor ends, so an unlocked folder is one whose work was never saved or discarded.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{LevelFile, write_safely};
use crate::runtime::level::Level;

const LOCK: &str = "lock";

const MAX_FLUSH: Duration = Duration::from_secs(10);

/// A level with changes that no file has.
#[derive(Clone)]
pub struct Unsaved {
    pub name: String,
    pub file: Option<LevelFile>,
    pub level: Level,
}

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
pub struct Recovery {
    requests: Option<Arc<Sender<Request>>>,
    failures: Receiver<io::Error>,
    writer: Option<JoinHandle<()>>,
}

impl Recovery {
    pub fn start(parent: PathBuf) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (failed, failures) = mpsc::channel();
        let writer = std::thread::spawn(move || {
            Writer { parent, folder: None, due: BTreeMap::new(), failed }.run(&inbox)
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

    pub fn take_failure(&self) -> Option<io::Error> {
        self.failures.try_iter().last()
    }

    fn send(&self, request: Request) {
        // The writer ends only when this is dropped.
        if let Some(requests) = &self.requests {
            let _ = requests.send(request);
        }
    }
}

/// A panic may abort, or unwind through code that cannot, so the copies cannot wait for `drop`.
fn flush_on_panic(requests: Weak<Sender<Request>>) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let (done, answer) = mpsc::channel();
        if requests.upgrade().is_some_and(|requests| requests.send(Request::Flush(done)).is_ok()) {
            // The writer never answers if the panic is its own.
            let _ = answer.recv_timeout(MAX_FLUSH);
        }
        report(panic);
    }));
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

struct Writer {
    parent: PathBuf,
    /// With its lock. Made when the first copy is due.
    folder: Option<(PathBuf, File)>,
    due: BTreeMap<u64, Option<Unsaved>>,
    failed: Sender<io::Error>,
}

impl Writer {
    fn run(mut self, inbox: &Receiver<Request>) {
        while let Ok(first) = inbox.recv() {
            // Nothing waits, since the system may end the editor at any time. Changes that come during
            // one write go into the next together.
            for request in std::iter::once(first).chain(inbox.try_iter()) {
                match request {
                    Request::Set(key, unsaved) => _ = self.due.insert(key, unsaved),
                    Request::Flush(done) => _ = done.send(self.write_due()),
                }
            }
            self.write_due();
        }
        if let Some((folder, lock)) = self.folder.filter(|(folder, _)| copies_in(folder).is_empty()) {
            drop(lock);
            let _ = fs::remove_dir_all(folder);
        }
    }

    fn write_due(&mut self) -> bool {
        for (key, unsaved) in std::mem::take(&mut self.due) {
            if let Err(error) = self.write(key, unsaved.as_ref()) {
                let _ = self.failed.send(error);
                self.due.insert(key, unsaved);
            }
        }
        self.due.is_empty()
    }

    fn write(&mut self, key: u64, unsaved: Option<&Unsaved>) -> io::Result<()> {
        if self.folder.is_none() && unsaved.is_some() {
            fs::create_dir_all(&self.parent)?;
            let folder = tempfile::Builder::new().prefix("editor-").tempdir_in(&self.parent)?;
            let lock = File::create(folder.path().join(LOCK))?;
            lock.lock()?;
            self.folder = Some((folder.keep(), lock));
        }
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        let (copy, label) = (folder.join(format!("{key}.txt")), folder.join(format!("{key}.ron")));
        let Some(Unsaved { name, file, level }) = unsaved.cloned() else {
            return [copy, label].iter().filter(|path| path.exists()).try_for_each(fs::remove_file);
        };
        write_safely(&copy, &level.to_bytes())?;
        // A path that is not Unicode cannot be written down; the copy then comes back untitled.
        write_safely(&label, ron::to_string(&Label { name, file }).unwrap_or_default().as_bytes())
    }
}

fn copies_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut copies: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")).collect();
    copies.sort();
    copies
}

/// The unsaved work of an editor that is no longer running. Its lock keeps other editors from offering it
/// too.
pub struct Orphan {
    folder: PathBuf,
    lock: File,
    pub levels: Vec<Unsaved>,
}

impl Orphan {
    pub fn find_all(parent: &Path) -> Vec<Self> {
        let folders = fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path());
        folders.filter_map(Self::claim).collect()
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        let copies = Some(copies_in(&folder)).filter(|copies| !copies.is_empty())?;
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(LOCK))
            .ok()?;
        lock.try_lock().ok()?;
        let read = |copy: &PathBuf| {
            let label =
                fs::read(copy.with_extension("ron")).ok().and_then(|bytes| ron::de::from_bytes(&bytes).ok());
            let Label { name, file } = label.unwrap_or(Label { name: "Recovered".into(), file: None });
            Some(Unsaved { name, file, level: Level::parse(&fs::read(copy).ok()?).ok()? })
        };
        // A copy that cannot be read, as from a newer Topple, is left for one that can.
        let levels = copies.iter().map(read).collect::<Option<_>>()?;
        Some(Self { folder, lock, levels })
    }

    pub fn discard(self) {
        drop(self.lock);
        // What cannot be removed is only offered again.
        let _ = fs::remove_dir_all(self.folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_writes_the_copies_before_it_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let recovery = Recovery::start(folder.path().to_owned());
        let level = crate::testing::level("pig 1 2 0\n");
        recovery.set(7, Some(Unsaved { name: "hut".into(), file: None, level }));
        assert!(std::panic::catch_unwind(|| panic!("a fault")).is_err());
        let editor = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
        assert_eq!(fs::read_to_string(editor.join("7.txt")).unwrap(), "pig 1 2 0\n");
    }
}
