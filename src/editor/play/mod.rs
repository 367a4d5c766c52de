//! Playing a level, in the editor or in a window of its own.

mod charts;
mod framing;
mod hud;
mod lab;
mod log;
mod player;
mod playlist;
mod probe;
mod session;
mod transport;
mod view;

pub use player::Player;
pub use session::{PlaySession, Take};
