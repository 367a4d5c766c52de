//! Verdicts that are kept between runs of the program. They can all be worked out again, so a file that cannot be
//! read, or is not exactly as it was written, is no verdict.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::LevelKey;
use crate::playback::digest;
use crate::storage::{FileError, Storage, has_extension};

const VERSION: u32 = 1;
/// Past this many files, the older half goes.
const MAX_FILES: usize = 4000;
const MAX_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    version: u32,
    key: String,
    verdict: T,
}

/// The default keeps nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cache(Option<Folder>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Folder {
    #[serde(skip, default = "Storage::empty")]
    storage: Storage,
    path: PathBuf,
    /// Tells this build of the program from every other, since any change to it may change a verdict.
    build: String,
}

impl Cache {
    pub fn open(storage: &Storage, path: PathBuf) -> Self {
        let program =
            std::env::current_exe().ok().and_then(|program| Storage::disk().metadata(&program).ok());
        let build = program.and_then(|program| Some(format!("{} {:?}", program.length, program.modified?)));
        build.map_or_else(Self::default, |build| Self::of_build(storage, path, build))
    }

    pub fn of_build(storage: &Storage, path: PathBuf, build: String) -> Self {
        let folder = Folder { storage: storage.clone(), path, build };
        folder.prune();
        Self(Some(folder))
    }

    /// Its files about `levels`, and where they are.
    pub fn files_about(&self, levels: &[LevelKey]) -> Option<(Storage, Vec<PathBuf>)> {
        let Folder { storage, path, .. } = self.0.as_ref()?;
        let starts: Vec<_> = levels.iter().map(|level| name_for(&level.0)).collect();
        let is_wanted = |file: &Path| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            starts.iter().any(|start| name.starts_with(start))
        };
        Some((storage.clone(), storage.walk(path, 1, &mut |file| is_wanted(file)).files))
    }

    /// `storage` has copies of the files that will be asked for.
    pub fn move_to(&mut self, storage: &Storage) {
        if let Some(folder) = &mut self.0 {
            folder.storage = storage.clone();
        }
    }

    pub(super) fn get<T: DeserializeOwned>(&self, level: &LevelKey, question: &str) -> Option<T> {
        let folder = self.0.as_ref()?;
        let (key, path) = folder.place_of(level, question);
        let text = String::from_utf8(folder.storage.read(&path, MAX_BYTES).ok()?).ok()?;
        let (checksum, json) = text.split_once('\n')?;
        let entry: Entry<T> = serde_json::from_str(json).ok().filter(|_| checksum == name_for(json))?;
        (entry.version == VERSION && entry.key == key).then_some(entry.verdict)
    }

    pub(super) fn put<T: Serialize>(&self, level: &LevelKey, question: &str, verdict: &T) {
        let Some(folder) = &self.0 else { return };
        let (key, path) = folder.place_of(level, question);
        let json = serde_json::to_string(&Entry { version: VERSION, key, verdict });
        let written = json.map_err(|error| FileError::io(&path, "save", &error.into())).and_then(|json| {
            folder.storage.write_with_folders(&path, format!("{}\n{json}", name_for(&json)).as_bytes())
        });
        // Once is enough to learn that the folder cannot be written.
        static WARNING: std::sync::Once = std::sync::Once::new();
        if let Err(error) = written {
            WARNING.call_once(|| error.log());
        }
    }
}

impl Folder {
    /// The whole key, and its file.
    fn place_of(&self, LevelKey(level): &LevelKey, question: &str) -> (String, PathBuf) {
        let key = format!("{} {level} {question}", self.build);
        let path = self.path.join(format!("{}-{}.verdict", name_for(level), name_for(&key)));
        (key, path)
    }

    fn prune(&self) {
        let mut files = self.storage.list(&self.path).unwrap_or_default();
        files.retain(|file| has_extension(file, "verdict"));
        if files.len() > MAX_FILES {
            files.sort_by_cached_key(|file| self.storage.metadata(file).ok().and_then(|file| file.modified));
            for file in &files[..files.len() - MAX_FILES / 2] {
                self.storage.remove(file).unwrap_or_else(FileError::log);
            }
        }
    }
}

fn name_for(text: &str) -> String {
    format!("{:016x}", digest(text.as_bytes()))
}
