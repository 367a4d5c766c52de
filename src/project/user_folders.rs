use std::path::PathBuf;

/// Where Topple keeps what belongs to the user and to no project.
#[derive(Clone, Debug)]
pub struct UserFolders {
    pub settings_file: PathBuf,
    pub recovery: PathBuf,
    /// For a player's options and progress.
    pub player: PathBuf,
}

impl UserFolders {
    /// The platform's usual places; with no home folder, the temporary one.
    pub fn usual() -> Self {
        let Some(folders) = directories::ProjectDirs::from("", "", "topple") else {
            return Self::within(std::env::temp_dir().join("topple"));
        };
        let state = folders.state_dir().unwrap_or(folders.data_local_dir());
        Self {
            settings_file: folders.config_dir().join("settings.ron"),
            recovery: state.join("recovery"),
            player: folders.data_dir().join("player"),
        }
    }

    pub fn within(folder: PathBuf) -> Self {
        Self {
            settings_file: folder.join("settings.ron"),
            recovery: folder.join("recovery"),
            player: folder.join("player"),
        }
    }
}
