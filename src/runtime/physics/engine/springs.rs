//! Springs that keep to their damping ratio.
//!
//! rapier integrates a spring implicitly, which damps it by its stiffness times the substep. That much is
//! taken off the damping that it is given, as far as the result is stable.

use fnv::FnvHashMap;
use rapier2d::prelude::{ImpulseJoint, ImpulseJointHandle, JointAxis, PhysicsWorld, RigidBodyHandle};

const AXIS: usize = JointAxis::LinX as usize;
/// The share of its own damping that the integration may add to a spring.
const TOLERANCE: f32 = 0.1;
/// rapier divides by the damping, so this share of the integration's is always left.
const LEAST_LEFT: f32 = 1e-4;

/// The damping that each spring is meant to have.
pub type Dampings = FnvHashMap<ImpulseJointHandle, f32>;

/// Call this once all joints are made, and before their damping is offset.
pub fn dampings_of(world: &PhysicsWorld) -> Dampings {
    let springs = world.impulse_joints.iter().filter(|(_, joint)| stiffness_of(joint) > 0.0);
    springs.map(|(handle, joint)| (handle, joint.data.motors[AXIS].damping)).collect()
}

fn stiffness_of(joint: &ImpulseJoint) -> f32 {
    joint.data.motors[AXIS].stiffness
}

/// For substeps of `substep` seconds.
pub fn offset_numerical_damping(world: &mut PhysicsWorld, dampings: &Dampings, substep: f32) {
    // For each body, a bound on the square of the frequency that its springs together give it.
    let mut rates: FnvHashMap<RigidBodyHandle, f32> = FnvHashMap::default();
    for (_, joint) in world.impulse_joints.iter().filter(|(_, joint)| stiffness_of(joint) > 0.0) {
        for (handle, anchor) in
            [(joint.body1(), joint.data.local_anchor1()), (joint.body2(), joint.data.local_anchor2())]
        {
            let mass = world.bodies[handle].mass_properties();
            let arm = anchor - mass.local_mprops.local_com;
            let give =
                mass.local_mprops.inv_mass + mass.local_mprops.inv_principal_inertia * arm.length_squared();
            *rates.entry(handle).or_default() +=
                if world.bodies[handle].is_dynamic() { stiffness_of(joint) * give } else { 0.0 };
        }
    }
    for (handle, joint) in world.impulse_joints.iter_mut() {
        let Some(&damping) = dampings.get(&handle) else { continue };
        let rate = rates[&joint.body1()] + rates[&joint.body2()];
        let stable_share = (1.3 / (rate * substep * substep)).min(1.0 - LEAST_LEFT);
        let motor = &mut joint.data.motors[AXIS];
        motor.damping = damping;
        let added = motor.stiffness * substep;
        if added > TOLERANCE * motor.damping {
            motor.damping -= added * stable_share;
        }
    }
}
