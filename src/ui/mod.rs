//! What the player and the editor share: the window, the canvas, the theme, widgets and keys.

mod canvas;
mod command;
#[cfg(windows)]
mod console;
mod fingers;
pub mod keys;
pub mod theme;
mod typing;
mod widgets;
#[cfg(not(web))]
mod window;

pub use canvas::*;
pub(crate) use command::commands;
pub use fingers::Fingers;
pub use keys::CommandInfo;
pub use widgets::*;
#[cfg(not(web))]
pub use window::{icon_of, open_window};
