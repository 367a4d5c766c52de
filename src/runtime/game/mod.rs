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
#[cfg(feature = "editor")]
pub use rules::Arena;
pub use rules::slingshot::{LONGEST_SHOT_STEPS, SPEED_PER_PULL, Sling};
pub use rules::{CheckedLevel, Outcome, ShotPhase, props_before_play};
#[cfg(feature = "editor")]
pub use simulation::LONGEST_AIM_STEPS;
pub use simulation::{Game, LevelErrors};
pub use world::World;
#[cfg(feature = "editor")]
pub use world::damage_of;
