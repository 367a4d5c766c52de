//! Damage, and the end of what it destroys.

use super::World;
use crate::runtime::game::behaviours::Impact;
use crate::runtime::game::behaviours::blast::Blast;
use crate::runtime::game::behaviours::fracture::Fracture;
use crate::runtime::game::{EntityId, Event};
use crate::runtime::physics::Hit;

/// The health that a hit takes from each of the two.
pub fn damage_of(hit: &Hit) -> f64 {
    hit.speed / 100.0
}

impl World {
    #[cfg(feature = "editor")]
    pub(in crate::runtime::game) fn make_indestructible(&mut self) {
        for entity in &mut self.entities {
            entity.health = None;
        }
    }

    pub(in crate::runtime::game) fn damage(&mut self, id: EntityId, amount: f64, impact: Option<Impact>) {
        let Some(health) = &mut self.entities[id.0 as usize].health else { return };
        *health = (*health - amount).max(0.0);
        if *health == 0.0 {
            self.destroy(id, impact);
        }
    }

    /// Marks an entity, which is removed and scored at the end of the step.
    pub(in crate::runtime::game) fn destroy(&mut self, id: EntityId, impact: Option<Impact>) {
        self.marked.push((id, impact));
    }

    /// A blast marks others in its turn, so a chain runs to its end within the step.
    pub(super) fn remove_marked(&mut self) -> u64 {
        let mut points = 0;
        while !self.marked.is_empty() {
            self.marked.sort_by_key(|(id, _)| *id);
            for (id, impact) in std::mem::take(&mut self.marked) {
                let Some(body) = self.body(id) else { continue };
                let position = body.position();
                let fracture = Fracture::of(&self.entity(id).spec, body, impact)
                    .filter(|_| self.bounds.contains(position));
                self.remove(id);
                fracture.into_iter().for_each(|fracture| fracture.scatter(self));
                points += u64::from(self.entity(id).spec.points);
                self.events.push(Event::Destroyed(id));
                if let Some(blast) = Blast::of(&self.entity(id).spec, position) {
                    blast.go_off(self);
                }
            }
        }
        points
    }
}
