//! Sound as samples, with no device: what a cue sounds like, the built-in sounds, a project's own, and the mixer.

mod clip;
mod container;
mod library;
mod mixer;
mod mp3;
mod ogg_comments;
mod playing;
mod recipes;
mod synthesis;
mod tags;
#[cfg(test)]
mod tests;
mod tune;

pub use clip::Clip;
pub use container::without_metadata;
pub use library::{Sounds, is_sound};
pub use mixer::Mixer;
pub use playing::{Music, Sound};
