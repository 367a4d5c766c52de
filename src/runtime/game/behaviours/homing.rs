//! Homing birds.

use crate::runtime::game::{EntityId, Event, World};
use crate::runtime::geometry::Point;
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::prefab::Role;

/// A bird on its way to a pig, until it hits something.
#[derive(Clone, Copy)]
pub struct Homing {
    pub(super) bird: EntityId,
    pig: EntityId,
}

pub(super) fn start_homing(world: &mut World, bird: EntityId, from: Point) {
    let nearest = world.nearest(world.with_role(Role::Pig), from);
    world.behaviour_state.homing.extend(nearest.map(|pig| Homing { bird, pig: pig.entity_id() }));
}

pub(super) fn home_in(world: &mut World) {
    for homing @ Homing { bird, pig } in std::mem::take(&mut world.behaviour_state.homing) {
        let has_hit = world.events().iter().filter_map(Event::hit).any(|hit| hit.entity_ids.contains(&bird));
        let Some(body) = world.body(bird).filter(|_| !has_hit) else { continue };
        let Some(target) = world.body(pig) else {
            start_homing(world, bird, body.position());
            continue;
        };
        let behaviours = &world.entity(bird).spec.behaviours;
        let wanted = (target.position() - body.position()).normalize_or_zero() * behaviours.top_speed;
        let steer = (wanted - body.velocity()) / STEP_SECONDS - world.gravity() * behaviours.gravity_scale;
        world.accelerate(bird, steer.clamp_length_max(behaviours.top_force));
        world.behaviour_state.homing.push(homing);
    }
}
