//! Where a player's options, progress and play-test are kept.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use serde::Serialize;

use crate::storage::Storage;

/// Texts by name.
pub trait Store {
    /// `None` if there is none yet.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// All or nothing.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
}

pub type SharedStore = Rc<dyn Store>;

impl dyn Store {
    pub(super) fn write_ron(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let text =
            ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::default()).map_err(io::Error::other)?;
        self.write(name, text.as_bytes())
    }
}

pub struct FolderStore {
    pub storage: Storage,
    pub folder: PathBuf,
}

impl Store for FolderStore {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.read_optional(&self.folder.join(name)).map_err(io::Error::other)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.storage.write_with_folders(&self.folder.join(name), bytes).map_err(io::Error::other)
    }
}
