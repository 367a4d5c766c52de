use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;

use super::behaviours::blast::Blast;
use super::behaviours::dormancy::Dormancy;
use super::behaviours::fracture::Fracture;
use super::behaviours::{self, Impact, Roster};
use super::debris::Debris;
use super::entity::{Origin, body_def};
use super::joints::{self, JointOrigin};
use super::{Bearing, Entity, EntityId, Event, Shard, terrain};
use crate::geometry::{Point, Pose, Rect};
use crate::level::{Level, Settings, TileLayer};
use crate::physics::{Body, BodyDef, BodyId, Hit, JointView, PhysicsWorld};
use crate::prefab::{Catalog, Role, Spec};

/// The health that a hit takes from each of the two.
pub fn damage_of(hit: &Hit) -> f64 {
    hit.speed / 100.0
}

/// The entities and their bodies: everything that is common to all rule sets.
#[derive(Clone)]
pub struct World {
    pub(super) physics: PhysicsWorld,
    /// Indexed by id. The destroyed stay, so that events can still name them.
    pub(super) entities: Vec<Entity>,
    pub(super) roster: Roster,
    pub(super) dormancy: Dormancy,
    pub(super) debris: Debris,
    joints: Arc<[JointOrigin]>,
    /// What is only drawn.
    decorations: Arc<[(Arc<Spec>, Pose)]>,
    catalog: Arc<Catalog>,
    gravity: Point,
    tiles: Option<Arc<TileLayer>>,
    /// The ground and the tiles come before this entity.
    first_placed: usize,
    bounds: Rect,
    /// How many entities the level itself gave.
    first_spawned: usize,
    /// The living objects that are more than blocks.
    pub(super) cast: BTreeSet<(Role, EntityId)>,
    marked: Vec<(EntityId, Option<Impact>)>,
    pub(super) events: Vec<Event>,
}

impl World {
    pub(super) fn new(level: &Level, settings: &Settings, catalog: &Catalog) -> Self {
        let tiles = level.tiles(catalog).filter(|tiles| !tiles.is_empty()).map(Arc::new);
        let terrain = terrain::bodies(settings, catalog, tiles.as_deref());
        let mut starters: Vec<_> =
            terrain.into_iter().map(|(spec, pose)| (Arc::new(spec), pose, None)).collect();
        let (first_placed, lines, mut decorations) = (starters.len(), level.line_numbers(), Vec::new());
        for (statement, object) in level.objects() {
            match catalog.resolve(&object.prefab, &object.overrides) {
                Some(spec) if spec.does.decor => decorations.push((spec, object.pose)),
                Some(spec) => {
                    starters.push((spec, object.pose, Some(Origin { statement, line: lines.of(statement) })))
                }
                None => {}
            }
        }
        let defs = (0..).zip(&starters).map(|(id, (spec, pose, _))| body_def(EntityId(id), spec, *pose));
        let (physics, bodies) = PhysicsWorld::with_bodies(settings.gravity, &defs.collect::<Vec<_>>());
        let mut world = Self {
            physics,
            entities: Vec::with_capacity(starters.len()),
            roster: Roster::default(),
            dormancy: Dormancy::new(settings.active_range),
            debris: Debris::new(settings.gravity),
            joints: Arc::default(),
            decorations: decorations.into(),
            catalog: Arc::new(catalog.clone()),
            gravity: settings.gravity,
            tiles,
            first_placed,
            bounds: settings.bounds.0,
            first_spawned: starters.len(),
            cast: BTreeSet::new(),
            marked: Vec::new(),
            events: Vec::new(),
        };
        for ((spec, pose, origin), body) in starters.into_iter().zip(bodies) {
            world.enrol(spec, pose, body, origin);
        }
        world.joints = joints::add_all(&mut world, level, &lines).into();
        world
    }

    /// With an impulse in kg·px/s.
    pub(super) fn strike(&mut self, id: EntityId, impulse: Point, at: Point) {
        self.physics.apply_impulse(self.entity(id).body, impulse, at);
    }

    /// In px/s², throughout the next step.
    pub(super) fn push(&mut self, id: EntityId, acceleration: Point) {
        self.physics.push(self.entity(id).body, acceleration);
    }

    /// Leaves its spin alone.
    pub(super) fn set_velocity(&mut self, id: EntityId, velocity: Point) {
        let Some(spin) = self.body(id).map(Body::spin) else { return };
        self.physics.set_motion(self.entity(id).body, velocity, spin);
    }

    /// The entities whose bounds meet `area`, the ground too, in the order that they were made.
    /// One made since the last step is missed.
    pub fn near(&self, area: Rect) -> Vec<(&Entity, Body<'_>)> {
        let mut near: Vec<_> =
            self.physics.bodies_near(area).filter(|body| body.bounds().intersects(area)).collect();
        near.sort_unstable_by_key(|body| body.owner());
        near.into_iter().map(|body| (self.entity(body.owner()), body)).collect()
    }

    /// The last-made body at `at`, the ground aside, and a sensor only if there is no other.
    pub fn body_at(&self, at: Point) -> Option<Body<'_>> {
        let is_there = |(entity, body): &(&Entity, Body<'_>)| {
            body.bounds().contains(at) && entity.spec.shape.distance(body.pose(), at) == 0.0
        };
        self.living().filter(is_there).max_by_key(|(_, body)| !body.is_sensor()).map(|(_, body)| body)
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
        let body = self.physics.add(&BodyDef { velocity, ..body_def(self.next_id(), &spec, pose) });
        self.enrol(spec, pose, body, None)
    }

    fn next_id(&self) -> EntityId {
        EntityId(self.entities.len() as u32)
    }

    fn enrol(&mut self, spec: Arc<Spec>, pose: Pose, body: BodyId, origin: Option<Origin>) -> EntityId {
        let id = self.next_id();
        self.roster.enrol(id, &spec, pose);
        self.cast.extend((spec.role != Role::Block).then_some((spec.role, id)));
        self.entities.push(Entity { health: spec.health, spec, origin, body, shard: None });
        id
    }

    /// Takes an entity away with no score and no event.
    pub(super) fn remove(&mut self, id: EntityId) {
        if self.body(id).is_some() {
            self.cast.remove(&(self.entity(id).spec.role, id));
            self.roster.strike_off(id);
            self.physics.remove(self.entity(id).body);
        }
    }

    /// Advances one step, and returns the points for what it destroyed.
    pub(super) fn step(&mut self) -> u64 {
        behaviours::before_step(self);
        self.events.clear();
        for hit in self.physics.step() {
            for id in hit.owners {
                // Marks only: a later hit may name the same body.
                self.damage(id, damage_of(&hit), Some(Impact::of(hit)));
            }
            self.events.push(Event::Hit(hit));
        }
        self.events.extend(self.physics.breaks().iter().copied().map(Event::Broke));
        behaviours::after_step(self);
        self.marked.extend(self.physics.escaped_from(self.bounds).map(|id| (id, None)));
        let points = self.remove_marked();
        let mut debris = std::mem::take(&mut self.debris);
        debris.step(self, self.bounds);
        self.debris = debris;
        points
    }

    pub(super) fn spare_from_damage(&mut self) {
        for entity in &mut self.entities {
            entity.health = None;
        }
    }

    pub(super) fn damage(&mut self, id: EntityId, amount: f64, impact: Option<Impact>) {
        let Some(health) = &mut self.entities[id.0 as usize].health else { return };
        *health = (*health - amount).max(0.0);
        if *health == 0.0 {
            self.destroy(id, impact);
        }
    }

    /// It goes, and scores, at the end of the step.
    pub(super) fn destroy(&mut self, id: EntityId, impact: Option<Impact>) {
        self.marked.push((id, impact));
    }

    /// A blast marks others in its turn, so a chain runs to its end within the step.
    fn remove_marked(&mut self) -> u64 {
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

    /// Living or destroyed.
    pub fn entity(&self, id: EntityId) -> &Entity {
        &self.entities[id.0 as usize]
    }

    /// `None` once the entity is gone.
    pub fn body(&self, id: EntityId) -> Option<Body<'_>> {
        self.physics.body(self.entities.get(id.0 as usize)?.body)
    }

    /// The living entities in the order that they were made, without the ground and the tiles.
    pub fn living(&self) -> impl Iterator<Item = (&Entity, Body<'_>)> {
        let entities = self.entities.iter().skip(self.first_placed);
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

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn gravity(&self) -> Point {
        self.gravity
    }

    pub fn tiles(&self) -> Option<&TileLayer> {
        self.tiles.as_deref()
    }

    pub fn debris(&self) -> &Debris {
        &self.debris
    }

    pub fn decorations(&self) -> &[(Arc<Spec>, Pose)] {
        &self.decorations
    }

    /// All that fracture has left, standing or loose.
    pub fn pieces(&self) -> impl Iterator<Item = (&Shard, Pose)> {
        let standing = self.living().filter_map(|(entity, body)| Some((entity.shard.as_ref()?, body.pose())));
        standing.chain(self.debris.pieces(|body| body.pose()))
    }

    /// The level's joints, broken or not, each at the index that is its tag.
    pub fn joint_origins(&self) -> &[JointOrigin] {
        &self.joints
    }

    /// The level's joints that still hold.
    pub fn joints(&self) -> impl Iterator<Item = (&JointOrigin, JointView)> {
        self.physics.joints().filter_map(|view| Some((self.joints.get(view.tag as usize)?, view)))
    }

    /// The rounds of the bodies that follow a path.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Point>> {
        self.roster.rounds()
    }

    pub fn is_switched_off(&self, id: EntityId) -> bool {
        self.dormancy.is_off(id)
    }

    pub fn bearing(&self, id: EntityId) -> Bearing {
        self.roster.bearing(id)
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn is_settled(&self) -> bool {
        self.physics.is_settled() && !self.has_something_coming()
    }

    /// Whether something is due to be destroyed, even if nothing moves.
    pub fn has_something_coming(&self) -> bool {
        self.roster.has_lit_fuse() || !self.marked.is_empty()
    }

    /// Whether nothing at all moves, so that nothing will happen until the player acts.
    pub fn is_still(&self) -> bool {
        self.is_settled()
            && self.physics.awake_bodies().next().is_none()
            && self.debris.flying().next().is_none()
    }

    pub(super) fn hash_state(&self, hasher: &mut impl Hasher) {
        for (entity, body) in self.living() {
            hasher.write(&body.owner().0.to_le_bytes());
            hasher.write(&entity.health.unwrap_or(-1.0).to_le_bytes());
            body.hash_state(hasher);
        }
        self.physics.joints().for_each(|joint| hasher.write(&joint.tag.to_le_bytes()));
        self.roster.hash_state(hasher);
        self.debris.hash_state(hasher);
    }
}
