//! Topple is a level editor for 2D physics games of the slingshot kind. This library is its
//! simulation: a game that depends on it plays levels exactly as their designer tested them.
//!
//! Text becomes a [`Level`], which with a [`Catalog`] of prefabs becomes a [`Game`].

// Without the editor, what only it uses goes unused.
#![cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "benchmarks")]
pub mod benchmarks;
mod cli;
#[cfg(feature = "editor")]
mod edit;
#[cfg(feature = "editor")]
mod editor;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod game;
mod geometry;
mod interop;
mod level;
mod notation;
mod physics;
mod prefab;
mod project;
mod scene;
#[cfg(test)]
mod testing;

pub use cli::run_command_line;
pub use game::{BodyView, Game, Input, LevelErrors, Outcome};
pub use level::{Level, ReadError, Shot, ShotError};
pub use notation::{Problem, Severity};
pub use prefab::Catalog;
pub use project::Project;
