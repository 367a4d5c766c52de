//! What the player and the editor share: the window, the canvas, the theme, widgets and keys.

mod canvas;
mod command;
#[cfg(windows)]
mod console;
pub mod keys;
pub mod theme;
mod widgets;
mod window;

pub use canvas::*;
pub use command::CommandInfo;
pub(crate) use command::commands;
pub use widgets::*;
pub use window::open_window;
