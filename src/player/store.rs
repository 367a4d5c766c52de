//! Where a player's options, progress and play-test are kept.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use serde::Serialize;

use crate::project::write_safely;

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

pub struct FolderStore(pub PathBuf);

impl Store for FolderStore {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match std::fs::read(self.0.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        write_safely(&self.0.join(name), bytes)
    }
}
