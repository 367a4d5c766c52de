//! A level or a run as things to draw and to hear, with no window or device.

mod before_play;
mod block;
mod camera;
mod cues;
mod debug;
mod draw_list;
mod effects;
mod hud;
mod load;
mod look;
mod machinery;
mod markers;
mod meshes;
mod objects;
mod pace;
mod patches;
mod picture;
mod png;
mod props;
mod sounds;
mod sprite;
#[cfg(test)]
mod tests;
mod tiles;
mod zone;

pub use camera::{GameCamera, takes_the_camera};
pub use cues::{Cue, CueKind, Cues};
pub use debug::DebugView;
pub use draw_list::{DrawList, Item, Width};
pub use effects::{EFFECT_STEPS, Effects};
pub use hud::{Gauge, Hud};
pub use load::viridis;
pub use look::{Damage, Look};
pub use meshes::{Mesh, Mesher, Texture, Vertex};
pub use objects::PoseOf;
pub use pace::{has_spent_bird, is_winding_down};
pub use patches::{Patches, stepped};
pub use picture::Picture;
pub use png::{picture_of, rasterize};
pub use props::pictures_of_prop;
pub use sounds::sound_of;
pub use sprite::Sprite;
pub use tiles::Tiles;
