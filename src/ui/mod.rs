//! What the player and the editor share: the window, the canvas, the theme, widgets and keys.

mod canvas;
mod command;
#[cfg(windows)]
mod console;
pub mod keys;
pub mod theme;
mod typing;
mod widgets;
#[cfg(not(web))]
mod window;

pub use canvas::*;
pub(crate) use command::commands;
pub use keys::CommandInfo;
pub use widgets::*;
#[cfg(not(web))]
pub use window::open_window;
