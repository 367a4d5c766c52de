//! A level or a run as things to draw and to hear: art, draw lists, effects, the camera, the HUD's words, sound as
//! samples, and a draw list as a PNG.

mod art;
#[cfg(any(feature = "editor", test))]
mod before_play;
mod block;
#[cfg(feature = "editor")]
mod camera;
mod cues;
mod debug;
mod draw_list;
mod effects;
mod heat_map;
#[cfg(any(feature = "editor", test))]
mod hud;
mod image;
mod load;
mod look;
mod machinery;
#[cfg(feature = "editor")]
mod markers;
#[cfg(feature = "editor")]
mod pace;
mod picture;
mod png;
mod props;
mod sound;
mod stage;
#[cfg(test)]
mod tests;
mod tiles;
mod trace;
mod zone;

pub use art::{Art, MAX_FILE_BYTES as MAX_PICTURE_BYTES};
pub use cues::{Cue, CueKind, Cues};
pub use debug::DebugView;
pub use draw_list::{DrawList, Item, Width};
pub use effects::Effects;
pub use heat_map::HEAT_MAP_WIDTH;
pub use image::{Grid, Image};
pub use sound::Sounds;
pub use trace::{TraceOptions, trace};

#[cfg(any(feature = "editor", test))]
pub use hud::Hud;
pub use load::viridis;
pub use look::Look;
pub use picture::{Damage, Picture};
pub use png::{MAX_IMAGE_SIDE, picture_of, rasterize};
pub use props::pictures_of_prop;
pub use stage::PoseOf;
pub use tiles::Tiles;

#[cfg(feature = "editor")]
pub use self::{
    art::is_picture,
    camera::{GameCamera, takes_the_camera},
    effects::EFFECT_STEPS,
    hud::Gauge,
    image::PICTURE_EXTENSIONS,
    pace::{has_spent_bird, is_winding_down},
    sound::{Mixer, Music, Sound},
    trace::{SimpleShape, Trace},
};
