//! What the editor remembers between runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::document::SnapOptions;
use crate::storage::UserFolders;
use crate::ui::Overlays;

const MAX_RECENT: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SideTab {
    #[default]
    Add,
    Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrawerTab {
    Problems,
    Shots,
    Text,
    History,
    Tune,
    Sweep,
    Playtests,
}

/// A missing field takes its default, so that files from older versions still load.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light_theme: bool,
    pub window_size: Option<[f32; 2]>,
    pub left_width: Option<f32>,
    pub right_width: Option<f32>,
    pub drawer_height: Option<f32>,
    pub hide_side_panels: bool,
    pub side_tab: SideTab,
    pub drawer: Option<DrawerTab>,
    pub snap: SnapOptions,
    pub overlays: Overlays,
    pub recent: Vec<PathBuf>,
    pub has_seen_tip: bool,
    pub solves_only_when_asked: bool,
    pub hides_unused_pieces: bool,
    pub keys: crate::ui::keys::Keymap,
}

impl Preferences {
    /// A missing or damaged file gives the defaults, since it holds only conveniences.
    pub fn load(UserFolders { storage, settings_file, .. }: &UserFolders) -> Self {
        let read = || -> anyhow::Result<Self> {
            let Some(bytes) = storage.read_optional(settings_file)? else { return Ok(Self::default()) };
            Ok(ron::de::from_bytes(&bytes)?)
        };
        read().unwrap_or_else(|error| {
            log::warn!("the settings in {} are not used: {error}", settings_file.display());
            Self::default()
        })
    }

    pub fn store(&self, folders: &UserFolders) -> anyhow::Result<()> {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::default())?;
        Ok(folders.storage.write_with_folders(&folders.settings_file, text.as_bytes())?)
    }

    pub fn remember(&mut self, level: PathBuf) {
        // RON cannot hold a path that is not Unicode.
        if level.to_str().is_some() {
            self.recent.retain(|known| *known != level);
            self.recent.insert(0, level);
            self.recent.truncate(MAX_RECENT);
        }
    }

    pub fn toggle_drawer(&mut self, tab: DrawerTab) {
        self.drawer = (self.drawer != Some(tab)).then_some(tab);
    }
}
