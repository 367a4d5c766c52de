//! Sound as samples, with no device: what a cue sounds like, the built-in sounds, a project's own, and the mixer.

mod clip;
mod library;
mod mixer;
mod playing;
mod recipes;
mod synthesis;
#[cfg(test)]
mod tests;
mod tune;

pub use clip::Clip;
pub use library::Sounds;
pub use mixer::Mixer;
pub use playing::{Music, Sound};
