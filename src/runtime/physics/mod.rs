//! The facade over rapier. It speaks pixels, y down and degrees clockwise, and no rapier type
//! leaves this folder.

mod belt;
mod body;
mod body_def;

mod collider;
mod contact;
mod engine;
mod hits;
mod joint;
mod joints;
#[cfg(test)]
mod tests;
mod units;
mod world;

pub use body::{Body, BodyId, EntityId};
pub use body_def::{BodyDef, BodyKind, BodyOptions, Surface};
pub use contact::Contact;
pub use hits::Hit;
pub use joint::{Break, Constraint, JointDef, JointView, Travel};
pub use units::{PIXELS_PER_METRE, STEP_SECONDS, STEPS_PER_SECOND, mass_in_kg};
pub use world::PhysicsWorld;
