//! Finds the bodies that act on each other.

use fnv::FnvHashSet;
use rapier2d::prelude::{PhysicsWorld, RigidBodyHandle};

/// The bodies that this one pushed against in the last step.
pub fn touched_by(world: &PhysicsWorld, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
    let pairs =
        world.bodies[body].colliders().iter().flat_map(|collider| world.contact_pairs_with(*collider));
    let touching = pairs.filter(|pair| pair.total_impulse_magnitude() > 0.0);
    let colliders = touching.flat_map(|pair| [pair.collider1, pair.collider2]);
    colliders
        .filter_map(|collider| world.colliders.get(collider)?.parent())
        .filter(move |other| *other != body)
}

/// Those, and the bodies that it is joined to.
pub fn neighbours_of(world: &PhysicsWorld, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
    let joined =
        world.impulse_joints.attached_joints(body).map(move |(a, b, ..)| if a == body { b } else { a });
    joined.chain(touched_by(world, body))
}

/// The dynamic bodies that are neighbours of `first`, directly or not, and itself.
pub fn island_of(world: &PhysicsWorld, first: RigidBodyHandle) -> Vec<RigidBodyHandle> {
    let (mut island, mut open, mut seen) = (Vec::new(), vec![first], FnvHashSet::default());
    while let Some(handle) = open.pop() {
        if world.bodies.get(handle).is_some_and(|body| body.is_dynamic() && seen.insert(handle)) {
            island.push(handle);
            open.extend(neighbours_of(world, handle));
        }
    }
    island
}
