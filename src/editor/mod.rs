//! The egui application: the canvas, the panels around it, the commands, and Play.

mod app;
#[cfg(not(web))]
pub mod bench;
#[cfg_attr(not(web), allow(dead_code, reason = "only a browser uses it, but its tests run anywhere"))]
mod browser;
mod canvas;
mod commands;
mod dialogs;
mod handlers;
mod jobs;
#[cfg(not(web))]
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

#[cfg(not(web))]
pub use launch::edit;
#[cfg(test)]
pub use {commands::Command, panels::anchor_of};
