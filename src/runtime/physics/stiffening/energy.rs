//! Tells whether a stiffened step has added energy.
//!
//! rapier closes a joint's gap with a velocity, which grows as the substeps get shorter. Where the gap cannot
//! close, as when a link is trapped under its load, some of that velocity is left in the bodies.

use fnv::{FnvHashMap, FnvHashSet};
use rapier2d::math::Vector;
use rapier2d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};

use super::islands::{island_of, neighbours_of};

/// In m/s: how much faster an island may be than it should. It is about two steps of free fall.
const MARGIN: f32 = 0.3;

/// The velocity and the spin of each body at one time.
pub struct Motions(FnvHashMap<RigidBodyHandle, (Vector, f32)>);

impl Motions {
    pub fn of(world: &PhysicsWorld) -> Self {
        let moving = world.bodies.iter().filter(|(_, body)| !body.is_fixed());
        Self(moving.map(|(handle, body)| (handle, (body.linvel(), body.angvel()))).collect())
    }

    /// The speed at which the whole island would have the kinetic energy that these motions give it.
    /// It is infinite if some of the bodies have been merged since, which leaves nothing to compare.
    fn mean_speed(&self, world: &PhysicsWorld, island: &[RigidBodyHandle]) -> f32 {
        let (mut doubled_energy, mut mass) = (0.0, 0.0);
        for handle in island {
            let Some((velocity, spin)) = self.0.get(handle) else { return f32::INFINITY };
            let own = world.bodies[*handle].mass_properties().local_mprops;
            doubled_energy += own.mass() * velocity.length_squared() + own.principal_inertia() * spin * spin;
            mass += own.mass();
        }
        (doubled_energy / mass).sqrt()
    }
}

/// Whether some awake island with joints has more energy than any of `references` gives it.
pub fn exceeds(world: &PhysicsWorld, references: &[Motions]) -> bool {
    let (now, mut seen) = (Motions::of(world), FnvHashSet::default());
    for (first, body) in world.active_bodies() {
        if !body.is_dynamic() || world.impulse_joints_with(first).next().is_none() || seen.contains(&first) {
            continue;
        }
        let island = island_of(world, first);
        let most = references.iter().map(|motions| motions.mean_speed(world, &island)).fold(0.0, f32::max);
        if now.mean_speed(world, &island) > most.max(driving_speed(world, &island)) + MARGIN {
            return true;
        }
        seen.extend(island);
    }
    false
}

/// The speed of the fastest mover or motor at an island. Joints that hold pass on more of its work.
fn driving_speed(world: &PhysicsWorld, island: &[RigidBodyHandle]) -> f32 {
    let reach_of = |body: &RigidBody| {
        let areas = body.colliders().iter().map(|collider| world.colliders[*collider].compute_aabb());
        areas.map(|area| area.extents().length()).fold(0.0, f32::max)
    };
    let mut fastest = 0.0_f32;
    for &handle in island {
        let neighbours = neighbours_of(world, handle).map(|other| &world.bodies[other]);
        for mover in neighbours.filter(|other| other.is_kinematic()) {
            fastest = fastest.max(mover.linvel().length() + mover.angvel().abs() * reach_of(mover));
        }
        for (.., joint) in world.impulse_joints.attached_joints(handle) {
            let [along, _, around] = joint.data.motors.map(|motor| motor.target_vel.abs());
            fastest = fastest.max(along + around * reach_of(&world.bodies[handle]));
        }
    }
    fastest
}
