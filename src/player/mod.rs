//! The game as a player meets it: a level in play with its HUD and sound, and the menus around it. `topple play`
//! runs all of it in a window of its own, a bundle runs it in a browser, and the editor hosts a level in play.

mod app;
#[cfg(all(feature = "editor", not(web)))]
mod bench;
#[cfg(bundled)]
mod browser;
mod clock;
mod command;
mod demonstration;
mod goal_card;
mod hud;
mod input;
#[cfg(not(bundled))]
mod launch;
mod layout;
mod lessons;
mod menus;
mod moves;
#[cfg(test)]
mod moves_tests;
mod options;
mod playlist;
mod playtest;
mod playthrough;
mod presses;
#[cfg(feature = "editor")]
mod preview;
mod progress;
mod pull;
mod round;
mod session;
mod speaker;
mod steering;
mod store;
#[cfg(test)]
mod tests;
mod text;
mod theme;
#[cfg(test)]
mod touch_tests;
mod view;

#[cfg(all(feature = "editor", not(web)))]
pub use bench::{cost_of_effects, cost_of_frames};
pub use command::PlayerCommand;
#[cfg(not(web))]
pub use launch::play;
pub use layout::Surround;
pub use options::{MAX_VOLUME, OptionCommand, Options};
pub use playlist::{Entry, Playlist};
pub use presses::ignore_left_over_presses;
#[cfg(feature = "editor")]
pub use preview::{Preview, PreviewScreen};
pub use session::{SPEEDS, Session};
pub use speaker::Speaker;
pub use store::FolderStore;
pub use theme::{apply_look, stars};
pub use view::LINGER_STEPS;
#[cfg(feature = "editor")]
pub use {app::PlayerApp, launch::play_alone};
