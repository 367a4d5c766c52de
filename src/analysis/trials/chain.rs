//! Follows a move's effects from body to body, to tell how direct they are.

use std::collections::BTreeMap;

use crate::runtime::game::{EntityId, Event, World};

/// In px/s. A slower hit or body is not worth following.
pub(super) const NOTABLE_SPEED: f64 = 40.0;

pub(super) struct CollisionChain {
    /// How many collisions lie between the move and each body's present motion.
    links: BTreeMap<EntityId, u32>,
    /// How many led to the first hit on each body.
    first_links: BTreeMap<EntityId, u32>,
}

impl CollisionChain {
    /// `sources` are the bodies that the player has set going.
    pub fn new(sources: impl Iterator<Item = EntityId>) -> Self {
        Self { links: sources.map(|id| (id, 0)).collect(), first_links: BTreeMap::new() }
    }

    /// A body that moves without having been hit has lost its support, which counts as two.
    pub fn links_of(&self, id: EntityId) -> u32 {
        self.links.get(&id).copied().unwrap_or(2)
    }

    /// A direct hit has one. `None` if nothing has hit it.
    pub fn links_to_first_hit(&self, id: EntityId) -> Option<u32> {
        self.first_links.get(&id).copied()
    }

    /// Call this after each step.
    pub fn follow(&mut self, world: &World) {
        for hit in world.events().iter().filter_map(Event::hit).filter(|hit| hit.speed > NOTABLE_SPEED) {
            let faster = usize::from(hit.motions[1].0.length() > hit.motions[0].0.length());
            let (striker, struck) = (hit.entity_ids[faster], hit.entity_ids[1 - faster]);
            let links = self.links_of(striker) + 1;
            self.links.insert(striker, links);
            self.links.entry(struck).or_insert(links);
            for id in hit.entity_ids {
                self.first_links.entry(id).or_insert(links);
            }
        }
    }
}
