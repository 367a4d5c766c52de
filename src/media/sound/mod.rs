//! Sound as samples, with no device: the formats of its files, the built-in sounds, and the mixer.

mod clip;
mod container;
mod mixer;
mod mp3;
mod ogg_comments;
mod recipes;
mod synthesis;
mod tags;
#[cfg(test)]
mod tests;
mod tune;

pub use clip::{Clip, Decoding};
pub use container::without_metadata;
pub use mixer::{Mixer, Sound};
pub use recipes::{MENU, RECIPES, built_in_clip};

/// The mark of a FLAC stream's last block before the sound.
const LAST_FLAC_BLOCK: u8 = 0x80;
