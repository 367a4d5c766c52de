//! The user's own folders.

use std::path::PathBuf;

use super::Storage;

/// Where Topple keeps what belongs to the user and to no project.
#[derive(Clone, Debug)]
pub struct UserFolders {
    pub storage: Storage,
    pub settings_file: PathBuf,
    pub recovery: PathBuf,
    /// For a player's options and progress.
    pub player: PathBuf,
    /// For verdicts, which can all be worked out again.
    pub cache: PathBuf,
}

impl UserFolders {
    /// The platform's usual places; with no home folder, the temporary one. `TOPPLE_CACHE` names another cache.
    #[cfg(not(web))]
    pub fn usual() -> Self {
        let usual = Self::of_platform();
        let cache = std::env::var_os("TOPPLE_CACHE").filter(|folder| !folder.is_empty());
        Self { cache: cache.map_or(usual.cache, PathBuf::from), ..usual }
    }

    #[cfg(not(web))]
    fn of_platform() -> Self {
        let Some(folders) = directories::ProjectDirs::from("", "", "topple") else {
            return Self::within(Storage::disk(), std::env::temp_dir().join("topple"));
        };
        let state = folders.state_dir().unwrap_or(folders.data_local_dir());
        Self {
            storage: Storage::disk().clone(),
            settings_file: folders.config_dir().join("settings.ron"),
            recovery: state.join("recovery"),
            player: folders.data_dir().join("player"),
            cache: folders.cache_dir().join("verdicts"),
        }
    }

    pub fn within(storage: &Storage, folder: PathBuf) -> Self {
        Self {
            storage: storage.clone(),
            settings_file: folder.join("settings.ron"),
            recovery: folder.join("recovery"),
            player: folder.join("player"),
            cache: folder.join("verdicts"),
        }
    }
}
