//! A level or a game as a draw list, the art that it refers to, and a draw list as a PNG.

mod art;
#[cfg(any(feature = "editor", test))]
mod before_play;
mod block;
mod debug;
mod draw_list;
mod heat_map;
#[cfg(any(feature = "editor", test))]
mod hud;
mod image;
mod load;
mod look;
mod machinery;
mod picture;
mod png;
mod props;
mod stage;
#[cfg(test)]
mod tests;
mod tiles;
mod zone;

pub use art::Art;
pub use debug::DebugView;
pub use draw_list::{DrawList, Item, Width};
pub use heat_map::HEAT_MAP_WIDTH;
#[cfg(feature = "editor")]
pub use hud::Gauge;
#[cfg(any(feature = "editor", test))]
pub use hud::Hud;
pub use load::viridis;
pub use look::Look;
pub use picture::{Damage, Picture};
pub use png::{MAX_IMAGE_SIDE, picture_of, rasterize};
pub use props::pictures_of_prop;
pub use stage::PoseOf;
pub use tiles::Tiles;
