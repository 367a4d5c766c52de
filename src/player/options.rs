//! What a player can set: the volumes, and whether the screen shakes and flashes.

use serde::{Deserialize, Serialize};

use super::store::Store;
use crate::ui::commands;

const FILE: &str = "options.ron";
pub const MAX_VOLUME: u8 = 5;

commands! {
    OptionCommand {
        Mute "Mute" VolumeX [key M] "Turn all sound off, or on again";
        Shake "Shake and flashes" Vibrate [] "Shake the view at a big blow, and flash at a blast";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    format: u32,
    pub sound: u8,
    pub music: u8,
    pub is_muted: bool,
    pub has_shake: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { format: 1, sound: 4, music: 3, is_muted: false, has_shake: true }
    }
}

impl Options {
    /// A missing or damaged file gives the defaults, since it holds only conveniences.
    pub fn load(store: &dyn Store) -> Self {
        let read = || -> anyhow::Result<Self> {
            Ok(store.read(FILE)?.map(|bytes| ron::de::from_bytes(&bytes)).transpose()?.unwrap_or_default())
        };
        read().inspect_err(|error| log::warn!("the options cannot be read: {error}")).unwrap_or_default()
    }

    /// Stores them if they are no longer as `before`. A failure only means that they are set again next time.
    pub fn keep(self, before: Self, store: &(dyn Store + 'static)) {
        if self != before
            && let Err(error) = store.write_ron(FILE, &self)
        {
            log::warn!("the options are not kept: {error}");
        }
    }

    pub fn toggle(&mut self, command: OptionCommand) {
        match command {
            OptionCommand::Mute => self.is_muted ^= true,
            OptionCommand::Shake => self.has_shake ^= true,
        }
    }

    /// Of sounds and of music. Squaring makes the steps sound about even.
    pub(super) fn gains(self) -> [f32; 2] {
        let share = |volume: u8| f32::from(volume.min(MAX_VOLUME)) / f32::from(MAX_VOLUME);
        [self.sound, self.music].map(|volume| if self.is_muted { 0.0 } else { share(volume) * share(volume) })
    }
}
