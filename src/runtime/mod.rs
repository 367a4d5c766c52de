//! The simulation, from text to a running game. It reads no file or clock, starts no thread, and
//! knows no pictures and no words for the screen, so it gives the same bits wherever it is built.

pub mod game;
pub mod geometry;
pub mod level;
pub mod physics;
pub mod prefab;
pub mod syntax;
