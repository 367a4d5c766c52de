//! Conveyor belts: surfaces that move while their body does not.

use rapier2d::prelude::{ActiveHooks, Collider, ColliderBuilder, ContactModificationContext};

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

/// In m/s.
pub fn speed_of(collider: &Collider) -> f32 {
    f32::from_bits(collider.user_data as u32)
}

/// Of a collider that was fitted with a belt, in px/s.
pub fn set_speed(collider: &mut Collider, speed: f64) {
    collider.user_data &= !u128::from(u32::MAX);
    collider.user_data |= u128::from(length_to_engine(speed).to_bits());
}

pub fn drive(context: &mut ContactModificationContext) {
    let speed =
        speed_of(&context.colliders[context.collider1]) + speed_of(&context.colliders[context.collider2]);
    let Some(manifold) = context.rigid_mut().filter(|_| speed != 0.0) else { return };
    let along = -manifold.normal.perp() * speed;
    for contact in manifold.solver_contacts.iter_mut() {
        contact.tangent_velocity = along;
    }
}
