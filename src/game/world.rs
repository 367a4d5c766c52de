use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::Arc;

use super::blast::Blast;
use super::entity::Origin;
use super::{Entity, EntityId, Event};
use crate::geometry::{Point, Pose, Rect, Shape};
use crate::level::{JointKind, Level, Settings};
use crate::notation::Quantity;
use crate::physics::{Body, BodyDef, Hit, Link, PhysicsWorld};
use crate::prefab::{Catalog, Material, Role, Spec};

const GROUND: &str = "ground";

/// The health that a hit takes from each of the two.
pub fn damage_of(hit: &Hit) -> f64 {
    hit.speed / 100.0
}

/// The entities and their bodies: everything that is common to all rule sets.
#[derive(Clone)]
pub struct World {
    physics: PhysicsWorld,
    /// Indexed by id. The destroyed stay, so that events can still name them.
    entities: Vec<Entity>,
    ground: Option<EntityId>,
    bounds: Rect,
    /// How many entities the level itself gave.
    first_spawned: usize,
    pigs_left: u32,
    marked: Vec<EntityId>,
    events: Vec<Event>,
}

impl World {
    pub(super) fn new(level: &Level, settings: &Settings, catalog: &Catalog) -> Self {
        let mut world = Self {
            physics: PhysicsWorld::new(settings.gravity),
            entities: Vec::new(),
            ground: None,
            bounds: settings.bounds.0,
            first_spawned: 0,
            pigs_left: 0,
            marked: Vec::new(),
            events: Vec::new(),
        };
        if let Some(area) = settings.ground_box() {
            let material = catalog
                .material(GROUND)
                .map_or_else(|_| Material::plain(GROUND.into()), |m| Material::clone(m));
            let mut spec = Spec::plain(GROUND.into(), Arc::new(Material { fixed: true, ..material }));
            spec.shape = Shape::Box { size: area.size() };
            world.ground = Some(world.spawn(Arc::new(spec), Pose::at(area.centre()), Point::ZERO));
        }
        let lines = level.line_numbers();
        for (statement, object) in level.objects() {
            let Some(spec) = catalog.resolve(&object.prefab, &object.overrides) else { continue };
            let id = world.spawn(spec.clone(), object.pose, spec.velocity);
            world.entities[id.0 as usize].origin = Some(Origin { statement, line: lines.of(statement) });
        }
        world.first_spawned = world.entities.len();
        world.add_joints(level);
        world
    }

    fn add_joints(&mut self, level: &Level) {
        let bodies: BTreeMap<_, _> =
            self.entities.iter().filter_map(|entity| Some((entity.spec.id.as_ref()?, entity.body))).collect();
        for (_, joint) in level.joints().filter(|(_, joint)| {
            joint.ends[0] != joint.ends[1] && joint.objects().all(|end| bodies.contains_key(end))
        }) {
            let pivot = joint.pivot.unwrap_or_default();
            let length = joint
                .properties
                .get("length")
                .and_then(|value| Quantity::LENGTH.check("", value).ok()?.as_number());
            let link = match joint.kind {
                JointKind::Hinge => Link::Hinge { pivot },
                JointKind::Weld => Link::Weld,
                JointKind::Rope => Link::Rope { length },
                JointKind::Spring => Link::Spring { length },
                JointKind::Slider => Link::Slider { pivot },
            };
            self.physics.join(joint.ends.each_ref().map(|end| bodies.get(end).copied()), link);
        }
    }

    /// With an impulse in kg·px/s.
    pub(super) fn strike(&mut self, id: EntityId, impulse: Point, at: Point) {
        self.physics.apply_impulse(self.entity(id).body, impulse, at);
    }

    /// The last-made body at `at`, the ground aside.
    pub fn body_at(&self, at: Point) -> Option<Body<'_>> {
        let is_there = |(entity, body): &(&Entity, Body<'_>)| {
            body.bounds().contains(at) && entity.spec.shape.distance(body.pose(), at) == 0.0
        };
        self.living().filter(is_there).last().map(|(_, body)| body)
    }

    /// Living or destroyed.
    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// The number of the first entity that came after the start.
    pub fn first_spawned(&self) -> usize {
        self.first_spawned
    }

    pub(super) fn spawn(&mut self, spec: Arc<Spec>, pose: Pose, velocity: Point) -> EntityId {
        let id = EntityId(self.entities.len() as u32);
        let body = self.physics.add(&BodyDef {
            owner: id,
            kind: spec.body(),
            shape: &spec.shape,
            surface: spec.surface(),
            pose,
            velocity,
            spin: spec.spin,
            continuous: spec.continuous,
            sensor: spec.sensor,
        });
        self.pigs_left += u32::from(spec.role == Role::Pig);
        self.entities.push(Entity { health: spec.health, spec, origin: None, body });
        id
    }

    /// Takes an entity away with no score and no event.
    pub(super) fn remove(&mut self, id: EntityId) {
        if self.body(id).is_some() {
            self.pigs_left -= u32::from(self.entity(id).spec.role == Role::Pig);
            self.physics.remove(self.entity(id).body);
        }
    }

    /// Advances one step, and returns the points for what it destroyed.
    pub(super) fn step(&mut self) -> u64 {
        self.events.clear();
        for hit in self.physics.step() {
            for id in hit.owners {
                // Marks only: a later hit may name the same body.
                self.damage(id, damage_of(&hit));
            }
            self.events.push(Event::Hit(hit));
        }
        let escaped = self.physics.awake_bodies().filter(|body| !self.bounds.contains(body.position()));
        self.marked.extend(escaped.map(Body::owner));
        self.remove_marked()
    }

    pub(super) fn spare_from_damage(&mut self) {
        for entity in &mut self.entities {
            entity.health = None;
        }
    }

    pub(super) fn damage(&mut self, id: EntityId, amount: f64) {
        let Some(health) = &mut self.entities[id.0 as usize].health else { return };
        *health = (*health - amount).max(0.0);
        if *health == 0.0 {
            self.marked.push(id);
        }
    }

    /// A blast marks others in its turn, so a chain runs to its end within the step.
    fn remove_marked(&mut self) -> u64 {
        let mut points = 0;
        while !self.marked.is_empty() {
            self.marked.sort_unstable();
            for id in std::mem::take(&mut self.marked) {
                let Some(position) = self.body(id).map(Body::position) else { continue };
                self.remove(id);
                points += u64::from(self.entity(id).spec.points);
                self.events.push(Event::Destroyed(id));
                if let Some(blast) = Blast::of(&self.entity(id).spec, position) {
                    blast.go_off(self);
                }
            }
        }
        points
    }

    /// Living or destroyed.
    pub fn entity(&self, id: EntityId) -> &Entity {
        &self.entities[id.0 as usize]
    }

    /// `None` once the entity is gone.
    pub fn body(&self, id: EntityId) -> Option<Body<'_>> {
        self.physics.body(self.entities.get(id.0 as usize)?.body)
    }

    /// The living entities in the order that they were made, without the built-in ground.
    pub fn living(&self) -> impl Iterator<Item = (&Entity, Body<'_>)> {
        let entities = self.entities.iter().skip(usize::from(self.ground.is_some()));
        entities.filter_map(|entity| Some((entity, self.physics.body(entity.body)?)))
    }

    /// The entities that the level placed, each with its body unless it is destroyed.
    pub fn placed(&self) -> impl Iterator<Item = (&Entity, Option<Body<'_>>)> {
        let placed = self.entities.iter().filter(|entity| entity.origin.is_some());
        placed.map(|entity| (entity, self.physics.body(entity.body)))
    }

    pub fn physics(&self) -> &PhysicsWorld {
        &self.physics
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn pigs_left(&self) -> u32 {
        self.pigs_left
    }

    pub fn is_settled(&self) -> bool {
        self.physics.is_settled()
    }

    /// Whether nothing at all moves, so that nothing will happen until the player acts.
    pub fn is_still(&self) -> bool {
        self.is_settled() && self.physics.awake_bodies().next().is_none()
    }

    pub(super) fn hash_state(&self, hasher: &mut impl Hasher) {
        for (entity, body) in self.living() {
            hasher.write(&body.owner().0.to_le_bytes());
            hasher.write(&entity.health.unwrap_or(-1.0).to_le_bytes());
            body.hash_state(hasher);
        }
    }
}
