//! Files that need no disk. There are no links and no working folder, so a relative path stays relative.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, SystemTime};

use super::file_system::{OnChange, Restore, Staged, WriteContent};
use super::{FileSystem, Guard, Kind, Metadata, Walk};

#[derive(Clone)]
pub struct Memory {
    state: Arc<Mutex<State>>,
    is_read_only: bool,
}

#[derive(Default)]
struct State {
    /// A folder comes just before what is in it.
    entries: BTreeMap<PathBuf, Entry>,
    /// Stands in for a clock.
    changes: u64,
    /// Kept only once it has been asked for.
    changed: Option<BTreeSet<PathBuf>>,
    locks: BTreeMap<PathBuf, Weak<()>>,
    watches: Vec<(Vec<PathBuf>, Weak<OnChange>)>,
}

#[derive(Clone)]
enum Entry {
    Folder,
    File { bytes: Cow<'static, [u8]>, changed: u64 },
}

fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else if part != Component::CurDir {
            plain.push(part);
        }
    }
    plain
}

impl State {
    fn get(&self, path: &Path) -> io::Result<&Entry> {
        self.entries
            .get(&plain(path))
            .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "no such file or directory"))
    }

    fn ensure_folder(&self, path: &Path) -> io::Result<()> {
        if let Entry::Folder = self.get(path)? { Ok(()) } else { Err(ErrorKind::NotADirectory.into()) }
    }

    fn ensure_room_for_file(&self, path: &Path) -> io::Result<()> {
        if let Ok(Entry::Folder) = self.get(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.ensure_folder(&path.join(".."))
    }

    fn bytes(&self, path: &Path) -> io::Result<&[u8]> {
        if let Entry::File { bytes, .. } = self.get(path)? {
            Ok(bytes)
        } else {
            Err(ErrorKind::IsADirectory.into())
        }
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let start = plain(folder);
        let below = self.entries.range(start.clone()..).map_while(|(path, _)| path.strip_prefix(&start).ok());
        below
            .filter(|below| below.iter().count() == 1 && !below.has_root())
            .map(|name| folder.join(name))
            .collect()
    }

    fn set(&mut self, path: &Path, entry: Option<Entry>) {
        let path = plain(path);
        self.watches.retain(|(_, on_change)| on_change.strong_count() > 0);
        let concerned =
            self.watches.iter().filter(|(folders, _)| folders.iter().any(|folder| path.starts_with(folder)));
        for on_change in concerned.filter_map(|(_, on_change)| on_change.upgrade()) {
            on_change();
        }
        self.changes += 1;
        if let Some(changed) = &mut self.changed {
            changed.insert(path.clone());
        }
        match entry {
            Some(entry) => self.entries.insert(path, entry),
            None => self.entries.remove(&path),
        };
    }
}

impl Memory {
    pub fn new(
        files: impl IntoIterator<Item = (impl AsRef<Path>, Cow<'static, [u8]>)>,
        is_read_only: bool,
    ) -> Self {
        let mut entries = BTreeMap::from([(PathBuf::new(), Entry::Folder)]);
        for (path, bytes) in files {
            let path = plain(path.as_ref());
            entries.insert(path.clone(), Entry::File { bytes, changed: 0 });
            entries.extend(path.ancestors().skip(1).map(|folder| (folder.into(), Entry::Folder)));
        }
        Self { state: Arc::new(Mutex::new(State { entries, ..State::default() })), is_read_only }
    }

    pub fn take_changed(&self) -> BTreeSet<PathBuf> {
        self.state().changed.replace(BTreeSet::new()).unwrap_or_default()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state_to_change(&self) -> io::Result<MutexGuard<'_, State>> {
        if self.is_read_only { Err(ErrorKind::ReadOnlyFilesystem.into()) } else { Ok(self.state()) }
    }
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Memory")
    }
}

impl FileSystem for Memory {
    fn is_read_only(&self) -> bool {
        self.is_read_only
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        Ok(match self.state().get(path)? {
            Entry::Folder => Metadata { kind: Kind::Folder, length: 0, modified: None },
            Entry::File { bytes, changed } => {
                let modified = Some(SystemTime::UNIX_EPOCH + Duration::from_secs(*changed));
                Metadata { kind: Kind::File, length: bytes.len() as u64, modified }
            }
        })
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        plain(a) == plain(b)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        plain(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.state().get(path).map(|_| plain(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let state = self.state();
        state.ensure_folder(folder).map(|()| state.children(folder))
    }

    fn walk(&self, folder: &Path, max_depth: usize, is_wanted: &mut dyn FnMut(&Path) -> bool) -> Walk {
        let (mut walk, mut due) = (Walk::default(), vec![(folder.to_owned(), 0)]);
        while let Some((path, depth)) = due.pop() {
            // `is_wanted` may look at the files, so nothing is held while it runs.
            if depth > max_depth || (depth > 0 && !is_wanted(&path)) {
                continue;
            }
            let state = self.state();
            due.extend(state.children(&path).into_iter().rev().map(|child| (child, depth + 1)));
            walk.files.extend(state.bytes(&path).is_ok().then_some(path));
        }
        walk
    }

    fn read_start(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.state().bytes(path).map(|bytes| bytes[..max_bytes.min(bytes.len() as u64) as usize].to_vec())
    }

    fn stage(&self, path: &Path, write: &mut WriteContent<'_>) -> io::Result<Box<dyn Staged>> {
        self.state_to_change()?.ensure_room_for_file(path)?;
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        Ok(Box::new(StagedFile { memory: self.clone(), path: path.into(), bytes }))
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        let (mut state, mut path) = (self.state_to_change()?, PathBuf::new());
        for name in &plain(folder) {
            path.push(name);
            if state.get(&path).is_err() {
                state.set(&path, Some(Entry::Folder));
            }
            state.ensure_folder(&path)?;
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.state_to_change()?;
        state.get(path)?;
        if !state.children(path).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        state.set(path, None);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.state_to_change()?;
        let file = Entry::File { bytes: state.bytes(from)?.to_vec().into(), changed: state.changes + 1 };
        state.ensure_room_for_file(to)?;
        state.set(from, None);
        state.set(to, Some(file));
        Ok(())
    }

    fn lock(&self, path: &Path) -> io::Result<Guard> {
        let (mut state, guard) = (self.state(), Arc::new(()));
        let holder = state.locks.entry(plain(path)).or_default();
        if holder.strong_count() > 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        *holder = Arc::downgrade(&guard);
        Ok(Box::new(guard))
    }

    #[cfg(feature = "editor")]
    fn watch(&self, trees: &[PathBuf], folders: &[PathBuf], on_change: OnChange) -> io::Result<Guard> {
        let (watched, guard) = (trees.iter().chain(folders).map(|path| plain(path)), Arc::new(on_change));
        self.state().watches.push((watched.collect(), Arc::downgrade(&guard)));
        Ok(Box::new(guard))
    }
}

struct StagedFile {
    memory: Memory,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Staged for StagedFile {
    fn back_up(&self) -> Restore {
        let (memory, path) = (self.memory.clone(), self.path.clone());
        let old = memory.state().get(&path).ok().cloned();
        Box::new(move || memory.state_to_change().map(|mut state| state.set(&path, old)))
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        let mut state = self.memory.state();
        state.ensure_room_for_file(&self.path)?;
        let file = Entry::File { bytes: self.bytes.into(), changed: state.changes + 1 };
        state.set(&self.path, Some(file));
        Ok(())
    }
}
