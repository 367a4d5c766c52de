//! The running game: entities, damage and rule sets. It knows no files, clocks or drawing.

mod behaviours;
mod cast;
mod debris;
mod entity;
mod input;
mod joints;
mod presentation;
pub mod rules;
#[cfg(test)]
mod sample_tests;
mod simulation;
mod terrain;
#[cfg(test)]
mod tests;
mod world;

pub use behaviours::path::round_of;
pub use behaviours::steering::Urges;
pub use debris::{Pattern, Shard};
pub use entity::{Entity, EntityId, Event};
pub use input::{Action, within_reach};
pub use joints::{JointOrigin, def_of};
pub use presentation::{Bearing, Follow, Gait, Prop};
pub use rules::slingshot::{LONGEST_SHOT_STEPS, SPEED_PER_PULL, Sling};
pub use rules::{Arena, CheckedLevel, Outcome, ShotPhase, Status, props_before_play};
pub use simulation::{Game, LONGEST_AIM_STEPS, LevelErrors};
pub use world::{World, damage_of};
