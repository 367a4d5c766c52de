//! In a browser, every level belongs to one project, and is saved there as it is edited.

use std::path::{Path, PathBuf};

use super::{Tab, TabId, Tone, Topic, Workspace};
use crate::project::random_id;
use crate::runtime::syntax::counted;
use crate::storage::{ASSETS, FileError};

impl Workspace {
    /// Saves what has changed, unless a gesture is under way. A level that was dropped or imported is copied in.
    pub fn save_all_at_home(&mut self) {
        let is_due = |tab: &&Tab| {
            let is_stray = tab.path().map_or(tab.imported_from.is_some(), |path| !self.is_at_home(path));
            (tab.document.is_modified() || is_stray)
                && tab.document.gesture().is_none()
                && !tab.tool.is_held()
        };
        let due: Vec<_> = self.tabs.iter().filter(is_due).map(|tab| tab.id).collect();
        for id in due {
            self.save_at_home(id);
        }
    }

    pub fn save_at_home(&mut self, id: TabId) {
        let Some(tab) = self.tab_with(id) else { return };
        let own = tab.path().filter(|path| self.is_at_home(path)).map(Path::to_owned);
        let folder = self.project_of(tab).project.levels_folder().unwrap_or_default();
        let path = own.unwrap_or_else(|| self.free_path_for(tab, &folder));
        let saved =
            self.storage.create_folder(&folder).map_err(Into::into).and_then(|()| self.save_to(id, &path));
        if let Err(error) = saved {
            self.notices.post(Topic::File(id), Tone::Error, error, &[]);
        }
    }

    /// On a desktop, the designer puts them in `assets/` by hand. One that is replaced stays there, hidden.
    pub fn add_sounds(&mut self, sounds: &[PathBuf]) -> Result<(), FileError> {
        let Some(assets) = self.home.as_ref().filter(|_| !sounds.is_empty()).map(|home| home.join(ASSETS))
        else {
            return Ok(());
        };
        self.storage.create_folder(&assets)?;
        for sound in sounds {
            let name = sound.file_name().unwrap_or_default();
            let place = assets.join(name);
            if self.storage.exists(&place) {
                self.storage
                    .rename(&place, &assets.join(format!(".{}.replaced-{}", name.display(), random_id())))?;
            }
            self.storage.rename(sound, &place)?;
        }
        let count = counted(sounds.len(), "sound");
        self.notices.tell(format!(
            "Added {count}. Each plays in place of the sound that has its name, or as a piece's Sound."
        ));
        Ok(())
    }

    fn is_at_home(&self, path: &Path) -> bool {
        self.home.as_ref().is_some_and(|home| path.starts_with(home))
    }

    fn free_path_for(&self, tab: &Tab, folder: &Path) -> PathBuf {
        if tab.name().starts_with("Untitled") {
            return folder.join(format!("level{}.txt", self.free_level_number(folder)));
        }
        let named = folder.join(format!("{}.txt", tab.name()));
        if self.storage.exists(&named) { self.free_path_after(&named) } else { named }
    }
}
