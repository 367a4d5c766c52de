//! Pictures and sounds, from the bytes of their files to pixels and samples.

pub mod assets;
mod error;
pub mod image;
pub mod sound;

pub use error::DecodeError;
