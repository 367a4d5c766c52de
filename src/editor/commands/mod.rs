//! One table of commands, from which come the menus, the buttons, the keys and the palette.

mod keys;
mod menus;
mod queue;
mod table;
mod tools;

pub use keys::{Chord, take_shortcuts};
pub use menus::{CONTEXT_MENU, MENUS, MenuItem, NEW_MENU, OVERLAY_MENU, RUN_MENU};
pub use queue::{Commands, Situation, first_key};
pub use table::{Command, Need};
pub use tools::{JOINT_TOOLS, SHAPE_TOOLS, TILE_TOOLS};
