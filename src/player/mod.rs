//! The game as a player meets it: a level in play, its camera and its HUD. `topple play` runs it in
//! a window of its own, and the editor hosts it.

mod app;
mod camera;
mod clock;
mod command;
mod hud;
mod playlist;
mod session;
mod view;

pub use app::play;
pub use command::PlayerCommand;
pub use playlist::{Entry, Playlist};
pub use session::{SPEEDS, Session};
pub use view::{LINGER_STEPS, ignore_key_repeats};
