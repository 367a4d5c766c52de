//! The egui application: the canvas, the panels around it, the commands, and Play.

mod app;
pub mod bench;
mod canvas;
mod commands;
mod dialogs;
mod handlers;
mod jobs;
mod launch;
mod panels;
mod play;
mod preferences;
mod recovery;
mod state;
#[cfg(test)]
mod tests;
mod watching;
mod widgets;
mod workspace;

pub use launch::edit;
#[cfg(test)]
pub use {commands::Command, panels::anchor_of};
