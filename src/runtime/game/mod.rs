//! The running game: entities, damage and rule sets. It knows no files, clocks or drawing.

mod behaviours;
mod cause;
mod constants;
mod debris;
mod entity;
mod input;
mod joints;
mod logic;
mod moves;
mod pointing;
mod presentation;
mod roles;
pub mod rules;
mod signal;
mod simulation;
mod terrain;
#[cfg(test)]
mod tests;
mod world;

pub use behaviours::machines::Drive;
pub use behaviours::path::waypoints_of;
pub use behaviours::steering::DesiredVelocities;
pub use cause::Cause;
pub use constants::constants;
pub use debris::{Pattern, Shard};
pub use entity::{Entity, EntityId, Event, TrayPiece};
pub use input::{Action, within_reach};
pub use joints::{JointOrigin, def_of, line_of};
pub use logic::{LiveRule, MAX_SPAWNED, Progress, Thing};
pub use presentation::{AnimationState, Follow, Gait, Prop};
pub use rules::puzzle::{Puzzle, Reason, Refusal, SPEED_PER_PULL, Sling};
pub use rules::{Arena, CheckedLevel, Outcome, ShotPhase, props_before_play};
pub use signal::{Signal, Signalled};
pub use simulation::{Game, LevelErrors, MAX_AIM_STEPS};
pub use world::World;
