//! What objects do by themselves, under any rule set. Each behaviour has a file.

pub mod ability;
pub mod activation;
pub mod blast;
pub mod bumper;
pub mod fracture;
pub mod fuse;
pub mod homing;
pub mod legs;
pub mod machines;
pub mod motion_limits;
pub mod path;
pub mod steering;
#[cfg(test)]
mod steering_tests;
#[cfg(test)]
mod tests;
pub mod zone;

use std::collections::BTreeMap;
use std::hash::Hasher;

pub use fracture::Impact;

use super::{AnimationState, EntityId, Gait, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Spec, Zone};

/// The state of each entity's behaviours, listed by behaviour so that a step visits only those entities.
#[derive(Clone, Default)]
pub struct BehaviourState {
    path_followers: Vec<path::PathFollower>,
    bumpers: Vec<EntityId>,
    fuses: Vec<fuse::Fuse>,
    homing: Vec<homing::Homing>,
    steerers: BTreeMap<EntityId, steering::Steerer>,
    legs: BTreeMap<EntityId, legs::Legs>,
    limited: Vec<EntityId>,
    has_zones: bool,
}

impl BehaviourState {
    pub fn insert(&mut self, id: EntityId, spec: &Spec, pose: Pose) {
        self.path_followers.extend(path::PathFollower::of(id, spec, pose));
        self.bumpers.extend((spec.behaviours.kick > 0.0).then_some(id));
        self.steerers.extend(steering::Steerer::of(id, spec, pose).map(|steerer| (id, steerer)));
        self.legs.extend(legs::Legs::of(spec).map(|legs| (id, legs)));
        self.limited.extend((spec.behaviours.faces || spec.behaviours.speed_limit.is_some()).then_some(id));
        self.has_zones |= spec.behaviours.zone != Zone::Off;
    }

    pub fn remove(&mut self, id: EntityId) {
        self.steerers.remove(&id);
        self.legs.remove(&id);
        self.limited.retain(|other| *other != id);
    }

    pub fn animation(&self, id: EntityId) -> AnimationState {
        let alarm = self.steerers.get(&id).map_or(0.0, |steerer| steerer.alarm);
        let (gait, is_reversed) =
            self.legs.get(&id).map_or((Gait::Moving, false), |legs| (legs.gait(), legs.is_reversed));
        AnimationState { gait, is_reversed, alarm }
    }

    pub fn rounds(&self) -> impl Iterator<Item = Vec<Point>> {
        self.path_followers.iter().map(path::PathFollower::round)
    }

    pub fn path_periods(&self) -> impl Iterator<Item = (EntityId, f64)> {
        let endless = self.path_followers.iter().filter(|follower| !follower.goes_once);
        endless.map(|follower| (follower.id, follower.period()))
    }

    pub fn has_lit_fuse(&self) -> bool {
        !self.fuses.is_empty()
    }

    pub fn hash_state(&self, hasher: &mut impl Hasher) {
        let travelled = self.path_followers.iter().map(|follower| follower.steps as u32);
        let numbers = travelled.chain(self.fuses.iter().map(|fuse| fuse.steps_left));
        for number in numbers.chain(self.homing.iter().map(|homing| homing.bird.0)) {
            hasher.write(&number.to_le_bytes());
        }
        for steerer in self.steerers.values() {
            steerer.hash_state(hasher);
        }
        for legs in self.legs.values() {
            legs.hash_state(hasher);
        }
    }
}

pub fn before_step(world: &mut World) {
    path::advance(world);
    homing::home_in(world);
    steering::steer(world);
    legs::step_all(world);
}

/// Call this once the step's hits are in the world's events.
pub fn after_step(world: &mut World) {
    fuse::burn(world);
    bumper::kick(world);
    motion_limits::apply(world);
    if world.behaviour_state.has_zones {
        zone::act(world);
    }
}

/// Makes everything that steers or runs keep its place.
pub fn hold_all(world: &mut World) {
    world.order_all_but(&[], steering::Orders::Hold);
    for legs in world.behaviour_state.legs.values_mut() {
        legs.pace = 0.0;
    }
}

/// Stops whatever moves things by its own power.
pub fn stop_machines(world: &mut World) {
    world.behaviour_state = BehaviourState::default();
    let driven = world.living().filter(|(_, body)| body.kind() == BodyKind::Kinematic);
    for body in driven.map(|(entity, _)| entity.body).collect::<Vec<_>>() {
        world.physics.set_kind(body, BodyKind::Static);
    }
    world.physics.stop_belts();
    world.physics.stop_motors();
}
