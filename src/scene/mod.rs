//! A level or a run as things to draw and to hear: art, draw lists, effects, the camera, the HUD's words, sound as
//! samples, and a draw list as a PNG.

mod art;
mod before_play;
mod block;
mod camera;
mod cues;
mod debug;
mod draw_list;
mod effects;
mod heat_map;
mod hud;
mod image;
mod load;
mod look;
mod machinery;
mod markers;
mod meshes;
mod pace;
mod patches;
mod picture;
mod png;
mod props;
mod sound;
mod sprite;
mod stage;
#[cfg(test)]
mod tests;
mod tiles;
mod trace;
mod zone;

pub use art::{Art, MAX_FILE_BYTES as MAX_PICTURE_BYTES, folded, is_macos_metadata, is_picture};
pub use camera::{GameCamera, takes_the_camera};
pub use cues::{Cue, CueKind, Cues};
pub use debug::DebugView;
pub use draw_list::{DrawList, Item, Width};
pub use effects::{EFFECT_STEPS, Effects};
pub use heat_map::HEAT_MAP_WIDTH;
pub use hud::{Gauge, Hud};
pub use image::{Grid, Image, PICTURE_EXTENSIONS};
pub use load::viridis;
pub use look::Look;
pub use meshes::{Mesh, Mesher, Texture, Vertex};
pub use pace::{has_spent_bird, is_winding_down};
pub use patches::{Patches, stepped};
pub use picture::{Damage, Picture};
pub use png::{MAX_IMAGE_SIDE, picture_of, rasterize};
pub use props::pictures_of_prop;
pub use sound::{Clip, Mixer, Music, Sound, Sounds, is_sound};
pub use sprite::Sprite;
pub use stage::PoseOf;
pub use tiles::Tiles;
pub use trace::{SimpleShape, Trace, TraceOptions, trace};
#[cfg(any(test, fuzzing))]
pub use {
    image::without_metadata as picture_without_metadata, sound::without_metadata as sound_without_metadata,
};
