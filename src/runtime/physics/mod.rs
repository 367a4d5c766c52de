//! The facade over rapier. It speaks pixels, y down and degrees clockwise, and no rapier type
//! leaves this folder.

use serde::{Deserialize, Serialize};

mod belts;
mod body;
mod body_def;
mod collider;
mod compounds;
mod contact;
mod engine;
mod joint;
mod stiffening;
#[cfg(test)]
mod tests;
mod units;
mod world;

pub use body::{Body, BodyId};
pub use body_def::{BodyDef, BodyKind, BodyOptions, Surface};
pub use contact::Contact;
pub use engine::{Filter, Hit, HitRule};
pub use joint::{Break, Constraint, FreeAxis, JointDef, JointId, JointView, Load};
pub use stiffening::piles::{LEAST_PILE_RATIO, MAX_MASS_RATIO, StackedBody, UNLIKE_RATIO, borne_masses};
pub use units::{MAX_SPEED, MAX_SPIN, PIXELS_PER_METRE, STEP_SECONDS, STEPS_PER_SECOND, mass_in_kg};
pub use world::{MAX_SQUEEZE, PhysicsWorld};

/// The entity that a body belongs to, kept as the body's user data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub u32);
