//! What a bird does on a tap in flight.

use super::homing;
use crate::runtime::game::{Cause, EntityId, Signal, World};
use crate::runtime::geometry::{Point, Pose, direction};
use crate::runtime::prefab::Ability;

/// In pixels, between a bird and what it sends out.
pub const CLEARANCE: f64 = 1.0;

/// Returns what it adds to the world; `None` if the bird is gone or has no ability.
pub fn trigger(world: &mut World, bird: EntityId) -> Option<Vec<EntityId>> {
    let (body, spec) = (world.body(bird)?, world.entity(bird).spec.clone());
    let (behaviours, pose, velocity) = (&*spec.behaviours, body.pose(), body.velocity());
    let (ahead, width) = (velocity.normalize_or(Point::X), spec.shape.local_bounds().size().max_element());
    let mut spawned = Vec::new();
    match behaviours.ability {
        Ability::Off => return None,
        Ability::Split => {
            // The bird itself is in the middle, and the others go to each side in turn.
            if behaviours.split_turn != 0.0 {
                world.set_velocity(bird, direction(behaviours.split_turn).rotate(velocity));
            }
            for index in 1..behaviours.split_count {
                let lane = f64::from(index.div_ceil(2)) * if index % 2 == 0 { 1.0 } else { -1.0 };
                let beside = pose.moved(ahead.perp() * lane * (width + CLEARANCE));
                spawned.push(world.spawn(
                    spec.clone(),
                    beside,
                    direction(lane * behaviours.split_angle + behaviours.split_turn).rotate(velocity),
                ));
            }
        }
        Ability::Boost => world.set_velocity(bird, velocity + ahead * behaviours.boost),
        Ability::Explode => world.destroy(bird, Cause::Ability),
        Ability::Egg => {
            let (egg, down) = (
                world.catalog().prefab(&behaviours.egg).ok()?.clone(),
                world.gravity().normalize_or(Point::Y),
            );
            let gap = (width + egg.shape.local_bounds().size().max_element()) / 2.0 + CLEARANCE;
            spawned.push(world.spawn(egg, Pose::at(pose.position + down * gap), down * behaviours.egg_speed));
            world.set_velocity(bird, velocity - down * behaviours.egg_lift);
        }
        Ability::Home => homing::start_homing(world, bird, pose.position),
    }
    world.signal(Signal::UsedAbility, bird);
    Some(spawned)
}
