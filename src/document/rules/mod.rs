//! Edits to a level's goals, switches and moves. Each file adds methods to the `Document`.

mod deleting;
mod editing;
mod following;
mod names;
mod rule_set;
mod solution;
mod starters;
mod tray;

pub use editing::Word;
pub(super) use following::{renamed_keys, renamed_rule};
pub use names::{Nameable, members_of};
