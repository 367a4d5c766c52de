//! Topple is a level editor for 2D physics games of the slingshot kind. This library is its
//! simulation: a game that depends on it plays levels exactly as their designer tested them.
//!
//! Text becomes a [`Level`], which with a [`Catalog`] of prefabs becomes a [`Game`].
//!
//! | To | Start at |
//! |---|---|
//! | Load a project, list its levels, or import one | [`Project`] |
//! | Play a level, and draw and hear it | [`Scene`] |
//! | Read bodies and events | [`Game`] |
//! | Build or change a level | [`Level`] |
//! | Ask whether it stands, can be won, and how hard it is | [`Analysis`] |

#![cfg_attr(
    not(feature = "editor"),
    allow(dead_code, unused_imports, reason = "the full build looks for these")
)]

mod analysis;
mod api;
#[cfg(all(feature = "benchmarks", feature = "editor"))]
pub mod benchmarks;
#[cfg(not(web))]
mod cli;
#[cfg(feature = "editor")]
#[allow(clippy::disallowed_methods, reason = "no run depends on its rounding")]
mod document;
#[cfg(feature = "editor")]
#[allow(clippy::disallowed_methods, reason = "no run depends on its rounding")]
mod editor;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod interop;
#[cfg(test)]
#[cfg(feature = "editor")]
mod manual_tests;
mod playback;
#[cfg(feature = "player")]
#[allow(clippy::disallowed_methods, reason = "no run depends on its rounding")]
mod player;
mod project;
mod runtime;
#[allow(clippy::disallowed_methods, reason = "no run depends on its rounding")]
mod scene;
mod storage;
#[cfg(test)]
mod testing;
#[cfg(feature = "player")]
#[allow(clippy::disallowed_methods, reason = "no run depends on its rounding")]
mod ui;

pub use api::*;
#[cfg(not(web))]
pub use cli::run_command_line;
