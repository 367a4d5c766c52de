//! The facade over rapier. It speaks pixels, y down and degrees clockwise, and no rapier type
//! leaves this folder.

mod ballast;
mod belts;
mod body;
mod body_def;
mod breaking;
mod collider;
mod compounds;
mod contact;
mod energy;
mod engine;
mod gaps;
mod hinges;
mod hits;
mod islands;
mod joint;
mod joints;
mod piles;
mod projection;
mod refinement;
mod seams;
mod sinking;
mod sleep;
mod springs;
mod squeeze;
mod stiffening;
mod sweeps;
#[cfg(test)]
mod tests;
mod units;
mod world;

pub use body::{Body, BodyId, EntityId};
pub use body_def::{BodyDef, BodyKind, BodyOptions, Surface};
pub use contact::Contact;
pub use hits::{Hit, HitRule};
pub use joint::{Break, Constraint, JointDef, JointView, Load, Travel};
pub use piles::{LEAST_PILE_RATIO, MAX_MASS_RATIO, Piled, UNLIKE_RATIO, borne_masses};
pub use squeeze::MAX_SQUEEZE;
pub use units::{MAX_SPEED, MAX_SPIN, PIXELS_PER_METRE, STEP_SECONDS, STEPS_PER_SECOND, mass_in_kg};
pub use world::PhysicsWorld;
