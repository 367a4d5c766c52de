//! The tables of commands, from which come the menus, the buttons, the keys and the palette.

mod menus;
mod queue;
mod table;

pub use menus::{CONTEXT_MENU, MENUS, MenuItem, NEW_MENU, RUN_MENU};
pub use queue::{CommandState, Commands, Request};
pub use table::{
    ArrangeCommand, Command, EditCommand, FileCommand, GameCommand, Precondition, PrefabCommand,
    RangeCommand, RuleCommand, SolverCommand, ToolCommand, ViewCommand,
};
