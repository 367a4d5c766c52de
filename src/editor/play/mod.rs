//! Playing a level, in the editor or in a window of its own.

mod hud;
mod player;
mod playlist;
mod session;

pub use player::Player;
pub use session::PlaySession;
