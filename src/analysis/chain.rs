//! Follows a shot's effects from body to body, to tell how direct they are and how near they come.

use std::collections::BTreeMap;

use crate::runtime::game::{EntityId, Event, World};
use crate::runtime::physics::{Body, BodyKind};
use crate::runtime::prefab::Role;

/// In px/s. A slower hit or body is not worth following.
const NOTABLE_SPEED: f64 = 40.0;
/// So that a large collapse costs no more than a small one.
const MAX_BODIES_FOLLOWED: usize = 48;
const MAX_PIGS_FOLLOWED: usize = 8;

pub(super) struct CollisionChain {
    /// How many collisions lie between the launch and each body's present motion.
    links: BTreeMap<EntityId, u32>,
    bird: EntityId,
    /// The most links that led to a hit on a pig.
    to_pig: Option<u32>,
    /// In pixels, with the links of the body that came so near.
    pub nearest_miss: (f64, u32),
    pub first_hit: Option<EntityId>,
}

impl CollisionChain {
    pub fn new(bird: EntityId) -> Self {
        Self {
            links: BTreeMap::from([(bird, 0)]),
            bird,
            to_pig: None,
            nearest_miss: (f64::INFINITY, 0),
            first_hit: None,
        }
    }

    /// A body that moves without having been hit has lost its support, which counts as two.
    fn links_of(&self, id: EntityId) -> u32 {
        self.links.get(&id).copied().unwrap_or(2)
    }

    /// Call this after each step.
    pub fn follow_hits(&mut self, world: &World) {
        for hit in world.events().iter().filter_map(Event::hit).filter(|hit| hit.speed > NOTABLE_SPEED) {
            let faster = usize::from(hit.motions[1].0.length() > hit.motions[0].0.length());
            let (striker, struck) = (hit.entity_ids[faster], hit.entity_ids[1 - faster]);
            let links = self.links_of(striker) + 1;
            self.first_hit = self.first_hit.or((striker == self.bird).then_some(struck));
            let is_new_pig =
                |id: &EntityId| world.entity(*id).spec.role == Role::Pig && !self.links.contains_key(id);
            if hit.entity_ids.iter().any(is_new_pig) {
                self.to_pig = self.to_pig.max(Some(links));
            }
            self.links.insert(striker, links);
            self.links.entry(struck).or_insert(links);
        }
    }

    pub fn look_for_near_misses(&mut self, world: &World) {
        let is_loose =
            |body: &Body<'_>| body.kind() == BodyKind::Dynamic && body.velocity().length() > NOTABLE_SPEED;
        let reach = |body: Body<'_>| world.entity(body.entity_id()).spec.reach();
        for body in world.physics().awake_bodies().filter(is_loose).take(MAX_BODIES_FOLLOWED) {
            let pigs =
                world.with_role(Role::Pig).take(MAX_PIGS_FOLLOWED).filter(|pig| *pig != body.entity_id());
            for pig in pigs.filter_map(|pig| world.body(pig)) {
                let gap = (body.position().distance(pig.position()) - reach(body) - reach(pig)).max(0.0);
                if gap < self.nearest_miss.0 {
                    self.nearest_miss = (gap, self.links_of(body.entity_id()) + 1);
                }
            }
        }
    }

    /// On the way to the pigs that were hit, or else to the nearest miss. A direct hit has one.
    pub fn collisions(&self) -> u32 {
        self.to_pig.unwrap_or(self.nearest_miss.1)
    }
}
