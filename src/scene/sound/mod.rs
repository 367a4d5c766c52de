//! Sound as samples, with no device: what a cue sounds like, the built-in sounds, a project's own, and the mixer.

mod clip;
mod library;
#[cfg(feature = "editor")]
mod mixer;
#[cfg(feature = "editor")]
mod playing;
#[cfg(feature = "editor")]
mod recipes;
#[cfg(feature = "editor")]
mod synthesis;
#[cfg(all(test, feature = "editor"))]
mod tests;
#[cfg(feature = "editor")]
mod tune;

pub use library::Sounds;
#[cfg(feature = "editor")]
pub use {
    mixer::Mixer,
    playing::{Music, Sound},
};
