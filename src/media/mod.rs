//! Pictures and sounds, from the bytes of their files to pixels and samples.

pub mod assets;
pub mod image;
pub mod sound;
