//! An object with a fuse is destroyed some time after its first hit.

use crate::runtime::game::{Cause, EntityId, Event, World};
use crate::runtime::physics::STEPS_PER_SECOND;

#[derive(Clone, Copy)]
pub struct Fuse {
    id: EntityId,
    pub(super) steps_left: u32,
}

pub(super) fn burn(world: &mut World) {
    let mut fuses = std::mem::take(&mut world.behaviour_state.fuses);
    for id in world.events().iter().filter_map(Event::hit).flat_map(|hit| hit.entity_ids) {
        if let Some(seconds) = world.entity(id).spec.behaviours.fuse
            && fuses.iter().all(|fuse| fuse.id != id)
        {
            fuses.push(Fuse { id, steps_left: (seconds * f64::from(STEPS_PER_SECOND)).round() as u32 });
        }
    }
    fuses.retain_mut(|fuse| {
        let left = fuse.steps_left.checked_sub(1);
        match left {
            Some(left) => fuse.steps_left = left,
            None => world.destroy(fuse.id, Cause::Fuse),
        }
        left.is_some() && world.body(fuse.id).is_some()
    });
    world.behaviour_state.fuses = fuses;
}
