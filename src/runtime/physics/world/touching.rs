//! What a body touches, and waking what is around it.

use super::PhysicsWorld;
use crate::runtime::physics::engine::{TOUCHING, are_within, touches};
use crate::runtime::physics::{Body, BodyId, BodyKind, EntityId, compounds};

/// In pixels.
const NEAR: f64 = 2.0;

impl PhysicsWorld {
    /// Visits what a body was in contact with in the last step, or overlapped where one of the two is a sensor. One body may
    /// come twice.
    pub fn for_each_touched(&self, id: BodyId, mut visit: impl FnMut(EntityId)) {
        let engine = &self.engine;
        let (Some(own), Some(body)) = (engine.collider_of(id.0), self.body(id)) else { return };
        let contacts = engine.contact_pairs_with(own).filter(|pair| touches(pair));
        let overlaps = engine.intersection_pairs_with(own).filter(|pair| pair.4).map(|pair| [pair.0, pair.2]);
        let pairs = contacts.map(|pair| [pair.collider1, pair.collider2]).chain(overlaps);
        let others = pairs.filter_map(|pair| engine.body_with(pair[usize::from(pair[0] == own)]));
        for other in others {
            visit(other.entity_id());
        }
        // rapier pairs no two bodies of which neither is dynamic.
        if body.kind() != BodyKind::Dynamic {
            let meets = |other: &Body<'_>| {
                other.kind() != BodyKind::Dynamic
                    && other.entity_id() != body.entity_id()
                    && !engine.pass_each_other(body.collider, other.collider)
                    && are_within(body.collider, other.collider, TOUCHING)
            };
            for other in self.bodies_near(body.bounds().grown(NEAR)).filter(meets) {
                visit(other.entity_id());
            }
        }
    }

    /// Each sensor with each body that went right through it in the last step.
    pub fn sensor_crossings(&self) -> &[[EntityId; 2]] {
        self.engine.sensor_crossings()
    }

    /// Wakes the dynamic bodies that touch a body or lie in it, itself included.
    pub fn wake_around(&mut self, id: BodyId) {
        let Some(body) = self.body(id) else { return };
        let near = self.bodies_near(body.bounds().grown(NEAR)).filter(|other| {
            other.kind() == BodyKind::Dynamic && are_within(body.collider, other.collider, 4.0 * TOUCHING)
        });
        let sleepers: Vec<_> = near.filter_map(|other| compounds::owner_of(other.collider)).collect();
        for sleeper in sleepers {
            let mover = self.engine.mover_of(sleeper);
            self.engine.wake_up(mover, true);
        }
    }
}
