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
    any(web, not(feature = "editor")),
    allow(dead_code, unused_imports, reason = "the full build looks for these")
)]
#![cfg_attr(
    test,
    allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests may use the disk")
)]

#[cfg(not(bundled))]
mod analysis;
#[cfg(not(web))]
mod api;
#[cfg(all(feature = "editor", not(web)))]
#[doc(hidden)]
pub mod benchmarks;
#[cfg(all(feature = "cli", not(web)))]
mod cli;
#[cfg(feature = "editor")]
mod document;
#[cfg(feature = "editor")]
mod editor;
#[cfg(all(any(test, fuzzing), feature = "cli"))]
pub mod fuzzing;
mod interop;
#[cfg(not(bundled))]
mod level_ops;
#[cfg(test)]
#[cfg(feature = "editor")]
mod manual_tests;
mod media;
mod playback;
#[cfg(feature = "player")]
mod player;
#[cfg(feature = "cli")]
mod playtests;
mod project;
#[cfg(feature = "cli")]
mod publish;
mod runtime;
mod scene;
mod storage;
#[cfg(test)]
mod testing;
#[cfg(feature = "player")]
mod ui;

#[cfg(not(web))]
pub use api::*;
#[cfg(all(feature = "cli", not(web)))]
pub use cli::run_command_line;
