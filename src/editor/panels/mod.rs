//! Everything around the canvas.

mod birds;
mod dialogs;
mod drawer;
mod finder;
mod import;
mod inspector;
mod levels;
mod look;
mod manual;
mod notice;
mod outline;
mod palette;
mod playtests;
mod prompt;
mod shortcuts;
mod status_bar;
mod tileset;
mod top_bar;
mod variations;

pub use birds::birds_ui;
pub use dialogs::{buttons_ui, dialogs_ui, modal};
pub use drawer::Drawer;
pub use finder::{Finder, finder_ui};
pub use import::{ImportForm, import_ui};
pub use inspector::Inspector;
pub use levels::Browser;
pub use look::LookPage;
#[cfg(test)]
pub use manual::anchor_of;
pub use manual::{Manual, manual_ui};
pub use notice::notice_ui;
pub use outline::Outline;
pub use palette::Palette;
pub use prompt::{PaletteEntry, Prompt, prompt_ui};
pub use status_bar::StatusBar;
pub use tileset::tileset_ui;
pub use top_bar::top_bar_ui;
pub use variations::Sheet;
