mod building;
mod damage;
mod membership;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::sync::Arc;

use crate::runtime::game::behaviours::activation::Activation;
use crate::runtime::game::behaviours::machines::Drive;
use crate::runtime::game::behaviours::{self, BehaviourState, Impact};
use crate::runtime::game::debris::Debris;
use crate::runtime::game::joints::JointOrigin;
use crate::runtime::game::logic::{Conditions, GroupId, Groups, Relation, Sense, Switches};
use crate::runtime::game::signal::Signals;
use crate::runtime::game::{
    AnimationState, Cause, Entity, EntityId, Event, Shard, Signal, Signalled, Thing, TrayPiece,
};
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::{Mechanics, TileLayer};
use crate::runtime::physics::{Body, JointView, PhysicsWorld};
use crate::runtime::prefab::{Catalog, OnTap, Role, Spec};

/// The entities and their bodies: everything that is common to all rule sets.
#[derive(Clone)]
pub struct World {
    pub(in crate::runtime::game) physics: PhysicsWorld,
    /// Indexed by id. The destroyed stay, so that events can still name them.
    pub(in crate::runtime::game) entities: Vec<Entity>,
    pub(in crate::runtime::game) behaviour_state: BehaviourState,
    pub(in crate::runtime::game) activation: Activation,
    pub(in crate::runtime::game) debris: Debris,
    pub(in crate::runtime::game) joints: Arc<[JointOrigin]>,
    /// Each object with each joint that holds it and is in a group.
    pub(in crate::runtime::game) named_joint_ends: Arc<BTreeSet<(EntityId, u32)>>,
    tray: Arc<[TrayPiece]>,
    pub(in crate::runtime::game) groups: Groups,
    pub(in crate::runtime::game) relations: Vec<Relation>,
    pub(in crate::runtime::game) conditions: Conditions,
    pub(in crate::runtime::game) switches: Switches,
    /// Of the machines that began stopped, or that a switch has acted on.
    pub(in crate::runtime::game) drives: BTreeMap<Thing, Drive>,
    /// The living entities that have an `on_tap`, and have not been tapped away.
    tappable: BTreeSet<EntityId>,
    /// What was tapped since the last step, with the groups that it was in then.
    pub(in crate::runtime::game) taps: Vec<(EntityId, Vec<GroupId>)>,
    steps: u32,
    /// The objects that have no body.
    decorations: Arc<[(Arc<Spec>, Pose)]>,
    catalog: Arc<Catalog>,
    gravity: Point,
    mechanics: Mechanics,
    /// For this many more steps nothing loses health.
    grace_steps: u32,
    tiles: Arc<[TileLayer]>,
    first_placed: usize,
    bounds: Rect,
    /// How many entities the level itself gave.
    first_spawned: usize,
    /// The living entities of every role but `Block`.
    pub(in crate::runtime::game) by_role: BTreeSet<(Role, EntityId)>,
    marked: Vec<(EntityId, Cause, Option<Impact>)>,
    pub(in crate::runtime::game) events: Vec<Event>,
    pub(in crate::runtime::game) signals: Signals,
}

impl World {
    /// `impulse` is in kg·px/s.
    pub(in crate::runtime::game) fn apply_impulse(&mut self, id: EntityId, impulse: Point, at: Point) {
        self.physics.apply_impulse(self.entity(id).body, impulse, at);
    }

    /// In px/s², throughout the next step.
    pub(in crate::runtime::game) fn accelerate(&mut self, id: EntityId, acceleration: Point) {
        self.physics.accelerate(self.entity(id).body, acceleration);
    }

    /// Leaves its spin alone.
    pub(in crate::runtime::game) fn set_velocity(&mut self, id: EntityId, velocity: Point) {
        let Some(spin) = self.body(id).map(Body::spin) else { return };
        self.physics.set_motion(self.entity(id).body, velocity, spin);
    }

    /// The entities whose bounds meet `area`, the ground too, in the order that they were made.
    /// One made since the last step is missed.
    pub fn near(&self, area: Rect) -> Vec<(&Entity, Body<'_>)> {
        let mut near: Vec<_> =
            self.physics.bodies_near(area).filter(|body| body.bounds().intersects(area)).collect();
        near.sort_unstable_by_key(|body| body.entity_id());
        near.into_iter().map(|body| (self.entity(body.entity_id()), body)).collect()
    }

    /// The last-made body at `at`, the ground aside, and a sensor only if there is no other.
    pub fn body_at(&self, at: Point) -> Option<Body<'_>> {
        let is_there = |(entity, body): &(&Entity, Body<'_>)| {
            body.bounds().contains(at) && entity.spec.shape.distance(body.pose(), at) == 0.0
        };
        self.living().filter(is_there).max_by_key(|(_, body)| !body.is_sensor()).map(|(_, body)| body)
    }

    /// Includes destroyed entities.
    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// The number of the first entity after the ground and the tiles.
    pub fn first_placed(&self) -> usize {
        self.first_placed
    }

    /// The number of the first entity that came after the start.
    pub fn first_spawned(&self) -> usize {
        self.first_spawned
    }

    /// Takes an entity away with no score and no event.
    pub(in crate::runtime::game) fn remove(&mut self, id: EntityId) {
        if self.body(id).is_some() {
            self.by_role.remove(&(self.entity(id).spec.role, id));
            self.behaviour_state.remove(id);
            self.tappable.remove(&id);
            self.leave_groups(Thing::Object(id));
            self.physics.remove(self.entity(id).body);
        }
    }

    /// The next step's conditions see the tap.
    pub(in crate::runtime::game) fn take_tap(&mut self, id: EntityId) {
        self.signal(Signal::Tapped, id);
        if self.taps.iter().all(|(tapped, _)| *tapped != id) {
            self.taps.push((id, self.groups.of(Thing::Object(id)).collect()));
        }
        if self.entity(id).spec.behaviours.on_tap == OnTap::Remove {
            self.tappable.remove(&id);
            self.destroy(id, Cause::Removed);
        }
    }

    /// It breaks as the next step begins.
    pub(in crate::runtime::game) fn cut(&mut self, joint: u32) {
        self.physics.cut(self.joints[joint as usize].handle);
    }

    /// Advances one step, and returns the points for what it destroyed.
    pub(in crate::runtime::game) fn step(&mut self) -> u64 {
        behaviours::before_step(self);
        self.events.clear();
        for hit in self.physics.step() {
            self.take_hit(hit);
        }
        self.crush();
        for broken in self.physics.breaks().to_vec() {
            self.events.push(Event::Broke(broken));
            self.count_as_gone(Thing::Joint(broken.tag), false);
        }
        behaviours::after_step(self);
        self.marked.extend(self.physics.escaped_from(self.bounds).map(|id| (id, Cause::OutOfBounds, None)));
        // A touch counts even if it destroys, but what is gone is in nothing.
        self.sense(Sense::Touches);
        let points = self.remove_marked();
        self.sense(Sense::In);
        let mut debris = std::mem::take(&mut self.debris);
        debris.step(self, self.bounds);
        self.debris = debris;
        self.grace_steps = self.grace_steps.saturating_sub(1);
        self.steps = self.steps.saturating_add(1);
        points
    }

    /// For how many steps it has run. A game's steps also count those in which it stood still.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// All the pieces that the level offers, placed or not.
    pub fn tray(&self) -> &[TrayPiece] {
        &self.tray
    }

    /// The living objects that the player can tap, oldest first.
    pub fn tappable(&self) -> &BTreeSet<EntityId> {
        &self.tappable
    }

    pub fn drive(&self, machine: Thing) -> Drive {
        self.drives.get(&machine).copied().unwrap_or_default()
    }

    /// Includes destroyed entities.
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

    /// Those that have any tile.
    pub fn tile_layers(&self) -> &[TileLayer] {
        &self.tiles
    }

    pub fn debris(&self) -> &Debris {
        &self.debris
    }

    pub fn decorations(&self) -> &[(Arc<Spec>, Pose)] {
        &self.decorations
    }

    /// All that fracture has left, standing or loose, with the poses that `pose_of` gives the flying ones.
    pub fn pieces<'a>(
        &'a self,
        pose_of: impl Fn(Body<'_>) -> Pose + 'a,
    ) -> impl Iterator<Item = (&'a Shard, Pose)> {
        let standing = self.living().filter_map(|(entity, body)| Some((entity.shard.as_ref()?, body.pose())));
        standing.chain(self.debris.pieces(pose_of))
    }

    /// The level's joints, broken or not, each at the index that is its tag.
    pub fn joint_origins(&self) -> &[JointOrigin] {
        &self.joints
    }

    /// `None` unless the level has a joint at `index`, and it still holds.
    pub fn joint(&self, index: u32) -> Option<JointView> {
        self.physics.joint(self.joints.get(index as usize)?.handle)
    }

    /// The level's joints that still hold.
    pub fn joints(&self) -> impl Iterator<Item = (&JointOrigin, JointView)> {
        self.physics.joints().filter_map(|view| Some((self.joints.get(view.tag as usize)?, view)))
    }

    /// The waypoints of each body that follows a path.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Point>> {
        self.behaviour_state.rounds()
    }

    /// The seconds that a round takes, for each that is running and will go on for ever.
    pub fn path_periods(&self) -> impl Iterator<Item = f64> {
        let periods = self.behaviour_state.path_periods();
        periods.filter(|(id, _)| !self.drive(Thing::Object(*id)).is_stopped).map(|(_, period)| period)
    }

    pub fn is_inactive(&self, id: EntityId) -> bool {
        self.activation.is_off(id)
    }

    pub fn animation(&self, id: EntityId) -> AnimationState {
        self.behaviour_state.animation(id)
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What the rules and the player did in the last step.
    pub fn signals(&self) -> &[Signalled] {
        self.signals.of_last_step()
    }

    /// Sends it from where `subject` is, unless that is gone.
    pub(in crate::runtime::game) fn signal(&mut self, signal: Signal, subject: EntityId) {
        if let Some(at) = self.body(subject).map(Body::position) {
            self.signals.send(signal, Some(subject), at);
        }
    }

    pub fn is_in_grace(&self) -> bool {
        self.grace_steps > 0
    }

    pub fn is_settled(&self) -> bool {
        self.physics.is_settled() && !self.is_in_grace() && !self.has_pending_destruction()
    }

    /// Whether something is due to be destroyed, even if nothing moves.
    pub fn has_pending_destruction(&self) -> bool {
        self.behaviour_state.has_lit_fuse() || !self.marked.is_empty()
    }

    /// Whether nothing at all moves, so that nothing will happen until the player acts.
    pub fn is_still(&self) -> bool {
        self.is_settled()
            && self.physics.awake_bodies().next().is_none()
            && self.debris.flying().next().is_none()
    }

    pub(in crate::runtime::game) fn hash_state(&self, hasher: &mut impl Hasher) {
        for (entity, body) in self.living() {
            hasher.write(&body.entity_id().0.to_le_bytes());
            hasher.write(&entity.health.unwrap_or(-1.0).to_le_bytes());
            body.hash_state(hasher);
        }
        for joint in self.physics.joints() {
            hasher.write(&joint.tag.to_le_bytes());
        }
        self.behaviour_state.hash_state(hasher);
        self.debris.hash_state(hasher);
        self.conditions.hash_state(hasher);
        self.switches.hash_state(hasher);
        for drive in self.drives.values() {
            hasher.write(&[drive.is_stopped.into(), drive.is_reversed.into()]);
        }
    }
}
