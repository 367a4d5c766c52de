//! The running game: entities, damage and rule sets. It knows no files, clocks or drawing.

mod behaviours;
mod debris;
mod entity;
mod input;
mod joints;
mod presentation;
mod roles;
pub mod rules;
#[cfg(test)]
mod sample_tests;
mod simulation;
mod terrain;
#[cfg(test)]
mod tests;
mod world;

pub use behaviours::path::waypoints_of;
pub use behaviours::steering::DesiredVelocities;
pub use debris::{Pattern, Shard};
pub use entity::{Entity, EntityId, Event};
pub use input::{Action, within_reach};
pub use joints::{JointOrigin, def_of};
pub use presentation::{AnimationState, Follow, Gait, Prop};
#[cfg(feature = "editor")]
pub use rules::Arena;
pub use rules::slingshot::{MAX_SHOT_STEPS, SPEED_PER_PULL, Sling};
pub use rules::{CheckedLevel, Outcome, ShotPhase, props_before_play};
#[cfg(feature = "editor")]
pub use simulation::MAX_AIM_STEPS;
pub use simulation::{Game, LevelErrors};
pub use world::World;
#[cfg(feature = "editor")]
pub use world::damage_of;
