//! Verdicts that are kept between runs of the program. They can all be worked out again, so a file that cannot be
//! read, or is not exactly as it was written, is no verdict.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, Default)]
pub struct Cache(Option<Folder>);

#[derive(Clone, Debug)]
struct Folder {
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
        let folder = build.map(|build| Folder { storage: storage.clone(), path, build });
        Self(folder.inspect(Folder::prune))
    }

    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let folder = self.0.as_ref()?;
        let (key, path) = folder.place_of(key);
        let text = String::from_utf8(folder.storage.read(&path, MAX_BYTES).ok()?).ok()?;
        let (checksum, json) = text.split_once('\n')?;
        let entry: Entry<T> = serde_json::from_str(json).ok().filter(|_| checksum == name_for(json))?;
        (entry.version == VERSION && entry.key == key).then_some(entry.verdict)
    }

    pub(super) fn put<T: Serialize>(&self, key: &str, verdict: &T) {
        let Some(folder) = &self.0 else { return };
        let (key, path) = folder.place_of(key);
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
    fn place_of(&self, key: &str) -> (String, PathBuf) {
        let key = format!("{} {key}", self.build);
        let path = self.path.join(name_for(&key)).with_extension("verdict");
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
