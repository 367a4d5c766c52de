//! What objects do of themselves, under any rule set. Each behaviour has a file.

pub mod ability;
pub mod blast;
pub mod bumper;
pub mod dormancy;
pub mod fracture;
pub mod fuse;
pub mod path;
pub mod steering;
#[cfg(test)]
mod tests;
pub mod zone;

use std::hash::Hasher;

pub use fracture::Impact;

use super::{EntityId, World};
use crate::geometry::{Point, Pose};
use crate::physics::BodyKind;
use crate::prefab::{Spec, Zone};

/// Who has which behaviour, so that a step visits no one else.
#[derive(Clone, Default)]
pub struct Roster {
    travellers: Vec<path::Traveller>,
    bumpers: Vec<EntityId>,
    fuses: Vec<fuse::Fuse>,
    homing: Vec<steering::Homing>,
    has_zones: bool,
}

impl Roster {
    pub fn enrol(&mut self, id: EntityId, spec: &Spec, pose: Pose) {
        self.travellers.extend(path::Traveller::of(id, spec, pose));
        self.bumpers.extend((spec.does.kick > 0.0).then_some(id));
        self.has_zones |= spec.does.zone != Zone::Off;
    }

    pub fn rounds(&self) -> impl Iterator<Item = Vec<Point>> {
        self.travellers.iter().map(path::Traveller::round)
    }

    pub fn has_lit_fuse(&self) -> bool {
        !self.fuses.is_empty()
    }

    pub fn hash_state(&self, hasher: &mut impl Hasher) {
        let travelled = self.travellers.iter().map(|traveller| traveller.steps);
        let numbers = travelled.chain(self.fuses.iter().map(|fuse| fuse.steps_left));
        numbers
            .chain(self.homing.iter().map(|homing| homing.bird.0))
            .for_each(|number| hasher.write(&number.to_le_bytes()));
    }
}

pub fn before_step(world: &mut World) {
    path::advance(world);
    steering::home_in(world);
}

/// With the step's hits in the world's events.
pub fn after_step(world: &mut World) {
    fuse::burn(world);
    bumper::kick(world);
    if world.roster.has_zones {
        zone::act(world);
    }
}

/// Stops whatever moves things by its own power.
pub fn stop_machines(world: &mut World) {
    world.roster = Roster::default();
    let driven = world.living().filter(|(_, body)| body.kind() == BodyKind::Kinematic);
    for body in driven.map(|(entity, _)| entity.body).collect::<Vec<_>>() {
        world.physics.set_kind(body, BodyKind::Static);
    }
    world.physics.stop_belts();
    world.physics.stop_motors();
}
