//! The egui application: the canvas, the panels around it, the commands, and Play.

mod app;
mod canvas;
mod commands;
mod dispatch;
mod launch;
mod panels;
mod play;
mod playing;
mod preferences;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod workspace;

pub use launch::{edit, play};
