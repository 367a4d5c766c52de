//! Conveyor belts: surfaces that move while their body does not.

use rapier2d::prelude::{
    ActiveHooks, ColliderBuilder, ColliderHandle, ContactModificationContext, PhysicsHooks,
};

use super::units::length_to_engine;

/// `speed` is in px/s, clockwise around the body.
pub fn fit(collider: ColliderBuilder, speed: f64) -> ColliderBuilder {
    if speed == 0.0 {
        return collider;
    }
    collider
        .user_data(length_to_engine(speed).to_bits().into())
        .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
}

pub struct Belts;

impl PhysicsHooks for Belts {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let speed_of =
            |collider: ColliderHandle| f32::from_bits(context.colliders[collider].user_data as u32);
        let speed = speed_of(context.collider1) + speed_of(context.collider2);
        let Some(manifold) = context.rigid_mut() else { return };
        let along = -manifold.normal.perp() * speed;
        for contact in manifold.solver_contacts.iter_mut() {
            contact.tangent_velocity = along;
        }
    }
}
