//! Shorter substeps and stiffer contacts than rapier is usually given.

use rapier2d::prelude::{IntegrationParameters, PhysicsWorld, SpringCoefficients};

use crate::runtime::physics::STEP_SECONDS;

/// The usual number of substeps in a step.
pub const ITERATIONS: usize = 4;
/// With one pass, a pyramid of 5,050 boxes keeps trembling; with two it sleeps.
pub const RELAX_PASSES: usize = 2;
/// The share of its gap that a refined joint closes in a substep. If it closes all, light bodies flutter.
const CLOSED_PER_SUBSTEP: f32 = 0.4;

/// What the usual number of substeps, and the usual frequency of a contact's spring, are multiplied by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Refinement {
    pub substeps: usize,
    pub contacts: usize,
}

impl Refinement {
    pub const NONE: Self = Self { substeps: 1, contacts: 1 };

    pub fn halved(self) -> Self {
        Self { substeps: self.substeps.div_ceil(2), contacts: self.contacts.div_ceil(2) }
    }

    /// In seconds.
    pub fn substep(self) -> f32 {
        STEP_SECONDS as f32 / ITERATIONS as f32 / self.substeps as f32
    }

    /// Sets all but the number of substeps, which is chosen for each step.
    pub fn apply(self, world: &mut PhysicsWorld) {
        let (own, usual) = (&mut world.integration_parameters, IntegrationParameters::default());
        own.contact_softness.natural_frequency =
            usual.contact_softness.natural_frequency * self.contacts as f32;
        own.static_contact_softness.natural_frequency =
            usual.static_contact_softness.natural_frequency * self.contacts as f32;
        own.num_internal_stabilization_iterations = RELAX_PASSES * self.substeps.min(2);
        let mut softness = SpringCoefficients::<f32>::joint_defaults();
        if self != Self::NONE {
            softness.damping_ratio =
                (1.0 / CLOSED_PER_SUBSTEP - 1.0) * self.substep() * softness.angular_frequency() / 2.0;
        }
        for (_, joint) in world.impulse_joints.iter_mut() {
            joint.data.softness = softness;
        }
    }
}
