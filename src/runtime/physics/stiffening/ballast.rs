//! Adds mass and inertia to jointed bodies that are too light for any number of substeps to hold their load.

use fnv::FnvHashMap;
use rapier2d::prelude::{JointAxesMask, MassProperties, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::islands::island_of;

/// A hub's least inertia, as a share of what turns with it. With less it flutters, however short the substeps.
const INERTIA_SHARE: f32 = 0.05;
/// As a share of a body's mass. rapier ignores an inertia that comes with no mass.
const LEAST_ADDED: f32 = 1e-4;

/// Raises each of `links` to `share` of the heaviest mass that it is joined to or touches, directly or not.
/// Returns whether any was lighter.
pub fn add(world: &mut PhysicsWorld, links: &[RigidBodyHandle], share: f32) -> bool {
    let (mut heaviest, mut any_raised) = (FnvHashMap::default(), false);
    for &link in links {
        if !heaviest.contains_key(&link) {
            let island = island_of(world, link);
            let mass = island.iter().map(|body| world.bodies[*body].mass()).fold(0.0, f32::max);
            heaviest.extend(island.into_iter().map(|body| (body, mass)));
        }
        let (body, least_mass) = (&world.bodies[link], heaviest[&link] * share);
        let now = body.mass_properties().local_mprops;
        let mass = now.mass().max(least_mass);
        let scaled = now.principal_inertia() * mass / now.mass();
        let inertia = scaled.max(INERTIA_SHARE * most_turned_by(world, link));
        // The margin keeps rounding from raising a body again and again.
        if inertia > 1.1 * now.principal_inertia() {
            let colliders = body.colliders().iter().map(|collider| &world.colliders[*collider]);
            let own: MassProperties = colliders
                .filter_map(|collider| {
                    Some(collider.mass_properties().transform_by(collider.position_wrt_parent()?))
                })
                .sum();
            let extra = MassProperties::new(
                own.local_com,
                (mass - own.mass()).max(LEAST_ADDED * mass),
                inertia - own.principal_inertia(),
            );
            let body = &mut world.bodies[link];
            body.set_additional_mass_properties(extra, false);
            body.recompute_mass_properties_from_colliders(&world.colliders);
            // A hub that flutters must not pass its spin on with more force than it had.
            body.set_angvel(body.angvel() * scaled / inertia, false);
            any_raised = true;
        }
    }
    any_raised
}

/// The greatest inertia about `hub` of a dynamic body that a joint can make turn with it.
fn most_turned_by(world: &PhysicsWorld, hub: RigidBodyHandle) -> f32 {
    let turning = world.impulse_joints.attached_joints(hub).filter(|(.., joint)| {
        (joint.data.locked_axes | joint.data.limit_axes | joint.data.motor_axes)
            .contains(JointAxesMask::ANG_X)
    });
    let others = turning.map(|(a, b, ..)| &world.bodies[if a == hub { b } else { a }]);
    let inertia_of = |other: &RigidBody| {
        let arm = other.center_of_mass() - world.bodies[hub].center_of_mass();
        other.mass_properties().local_mprops.principal_inertia() + other.mass() * arm.length_squared()
    };
    let is_link = world.impulse_joints.attached_joints(hub).nth(1).is_some();
    others.filter(|other| is_link && other.is_dynamic()).map(inertia_of).fold(0.0, f32::max)
}
