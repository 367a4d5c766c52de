//! Placing, tapping and cutting, with a mouse, a finger or the keys.

mod ghosts;
mod hand;
mod keys;
mod marks;
mod pointer;
mod tray;

pub use hand::Hand;
pub use pointer::Gesture;
pub use tray::TrayLayout;
