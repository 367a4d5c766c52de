//! Edits to objects and settings. Each file adds methods to the `Document`.

mod arrange;
mod chain;
mod fields;
mod flipping;
mod grouping;
mod joints;
mod layers;
mod quick_fix;
mod repeating;
mod scaling;
mod settling;
mod stacking;
mod variants;

pub use chain::ChainKind;
pub use joints::JointEnd;
pub use quick_fix::label_of_fix;
pub use repeating::{Pattern, Repeat};
pub use settling::Settled;
pub use stacking::Restack;
