//! The running game: entities, damage and rule sets. It knows no files, clocks or drawing.

mod behaviours;
mod cast;
mod debris;
mod embedding;
mod entity;
mod input;
mod joints;
mod overlay;
mod replay;
mod report;
mod rules;
#[cfg(test)]
mod sample_tests;
mod script;
mod simulation;
mod terrain;
#[cfg(test)]
mod tests;
mod timeline;
mod world;

pub use behaviours::path::round_of;
pub use behaviours::steering::Urges;
pub use debris::{Pattern, Shard};
pub use embedding::{BodyView, Input};
pub use entity::{Entity, EntityId, Event};
pub use input::Action;
pub use joints::def_of;
pub use overlay::{Bearing, Follow, Gait, Gauge, Prop, Status};
pub use replay::{Replay, fingerprint};
pub use report::{Journal, Report};
pub use rules::{LONGEST_SHOT_STEPS, Outcome, SPEED_PER_PULL, ShotPhase, props_before_play, rival_spec};
pub use script::Script;
pub use simulation::{Game, LevelErrors};
pub use timeline::{Happening, Sample, Timeline, Tracker};
pub use world::{World, damage_of};
