//! Bumpers throw back whatever touches them.

use crate::runtime::game::World;
use crate::runtime::physics::BodyKind;

pub(super) fn kick(world: &mut World) {
    for index in 0..world.behaviour_state.bumpers.len() {
        let id = world.behaviour_state.bumpers[index];
        let (bumper, speed) = (world.entity(id).body, world.entity(id).spec.behaviours.kick);
        for contact in world.physics.contacts_of(bumper).collect::<Vec<_>>() {
            let (other, away) = match contact.entity_ids {
                [first, second] if first == id => (second, contact.normal),
                [first, _] => (first, -contact.normal),
            };
            let Some(body) = world.body(other).filter(|body| body.kind() == BodyKind::Dynamic) else {
                continue;
            };
            let missing = speed - body.velocity().dot(away);
            if missing > 0.0 {
                world.set_velocity(other, body.velocity() + away * missing);
            }
        }
    }
}
