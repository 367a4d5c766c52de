//! Corrections to how a body moves: its speed limit, and facing the way that it goes.

use crate::runtime::game::World;
use crate::runtime::geometry::{heading, normal_degrees};

/// A body slower than this, in px/s, keeps the way that it faces.
pub const MIN_SPEED: f64 = 15.0;
/// The fraction of its error that a facing body turns through in a second.
pub const TURNING_RATE: f64 = 15.0;

pub(super) fn apply(world: &mut World) {
    for index in 0..world.behaviour_state.limited.len() {
        let id = world.behaviour_state.limited[index];
        let Some(body) = world.body(id).filter(|body| !body.is_asleep()) else { continue };
        let (entity, before) = (world.entity(id), (body.velocity(), body.spin()));
        let velocity =
            entity.spec.behaviours.speed_limit.map_or(before.0, |most| before.0.clamp_length_max(most));
        let spin = match (entity.spec.behaviours.faces, velocity.length() > MIN_SPEED) {
            (true, true) => normal_degrees(heading(velocity) - body.pose().rotation) * TURNING_RATE,
            (true, false) => 0.0,
            (false, _) => before.1,
        };
        if (velocity, spin) != before {
            world.physics.set_motion(entity.body, velocity, spin);
        }
    }
}
