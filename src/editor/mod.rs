//! The egui application: the canvas, the panels around it, the commands, and Play.

mod app;
#[cfg(feature = "benchmarks")]
pub mod bench;
mod canvas;
mod commands;
mod dispatch;
mod insight;
mod launch;
mod panels;
mod play;
mod playing;
mod preferences;
mod solving;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod workspace;

pub use launch::{edit, play};
