//! Bodies that move themselves. Each steering behaviour gives a desired velocity, and the body
//! accelerates towards their weighted sum, within its top speed and its top force.

use std::hash::Hasher;

use crate::runtime::game::{EntityId, World};
use crate::runtime::geometry::{Point, Pose, Rect, Rng, direction};
use crate::runtime::physics::{Body, BodyKind, STEP_SECONDS};
use crate::runtime::prefab::{Behaviours, Spec};

/// A pursuer looks no further ahead than this, in seconds.
const MAX_LEAD: f64 = 1.0;
/// Bounds on the work for one body, however crowded the level is.
const MAX_QUARRIES: usize = 256;
const MAX_NEIGHBOURS: usize = 32;
/// The most that a wanderer's heading changes in a step, in degrees.
const WANDER_TURN: f64 = 14.0;
/// At this distance from home, a wanderer is drawn back as strongly as it is drawn on.
const WANDER_RANGE: f64 = 260.0;
/// A change of velocity under this, in px/s, is not worth waking for.
const IDLE: f64 = 0.5;

/// What a rule set tells a body that steers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orders {
    /// Follow the weights of its own prefab.
    Own,
    Hold,
    Wander,
    /// Go there and stop, at no more than `pace` times its top speed.
    Reach {
        target: Point,
        pace: f64,
    },
}

/// The weighted velocity that each of a body's steering behaviours asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DesiredVelocities {
    pub seek: Point,
    pub pursue: Point,
    pub separate: Point,
    pub wander: Point,
}

#[derive(Clone, Copy)]
pub struct Steerer {
    pub(super) orders: Orders,
    /// From 0 when its quarry is far to 1 when it is on top of it.
    pub(super) alarm: f64,
    desired_velocities: DesiredVelocities,
    home: Point,
    wandering: f64,
    rng: Rng,
}

impl Steerer {
    pub(super) fn of(id: EntityId, spec: &Spec, pose: Pose) -> Option<Self> {
        (spec.behaviours.steers && spec.body() == BodyKind::Dynamic).then(|| Self {
            orders: Orders::Own,
            alarm: 0.0,
            desired_velocities: DesiredVelocities::default(),
            home: pose.position,
            wandering: pose.rotation,
            rng: Rng(id.0.into()),
        })
    }

    pub(super) fn hash_state(&self, hasher: &mut impl Hasher) {
        hasher.write(&self.wandering.to_le_bytes());
    }

    fn decide(&mut self, world: &World, body: Body<'_>, spec: &Spec) {
        let (behaviours, at) = (&*spec.behaviours, body.position());
        (self.desired_velocities, self.alarm) = (DesiredVelocities::default(), 0.0);
        match self.orders {
            Orders::Hold => {}
            Orders::Wander => self.desired_velocities.wander = self.wander(at) * behaviours.top_speed / 2.0,
            Orders::Reach { target, pace } => {
                self.desired_velocities.seek = arrival(target - at, behaviours, pace)
            }
            Orders::Own => {
                if let Some(quarry) = nearest_quarry(world, body, behaviours) {
                    let way = quarry.position() - at;
                    let lead = (way.length() / behaviours.top_speed.max(1.0)).min(MAX_LEAD);
                    let towards = |way: Point| way.normalize_or_zero() * behaviours.top_speed;
                    self.desired_velocities.seek = towards(way) * behaviours.seek;
                    self.desired_velocities.pursue =
                        towards(way + quarry.velocity() * lead) * behaviours.pursue;
                    self.alarm = (1.0 - way.length() / behaviours.alarm).max(0.0);
                }
                if behaviours.separate > 0.0 {
                    self.desired_velocities.separate =
                        separation(world, body, spec) * behaviours.top_speed * behaviours.separate;
                }
                if behaviours.wander > 0.0 {
                    self.desired_velocities.wander =
                        self.wander(at) * behaviours.top_speed * behaviours.wander;
                }
            }
        }
    }

    fn wander(&mut self, at: Point) -> Point {
        self.wandering += (2.0 * self.rng.uniform() - 1.0) * WANDER_TURN;
        let (onward, homeward) = (direction(self.wandering), (self.home - at) / WANDER_RANGE);
        // Turning the heading too keeps it from straining at the end of its range.
        self.wandering += onward.perp_dot(homeward.clamp_length_max(1.0))
            * homeward.length_squared().min(1.0)
            * WANDER_TURN
            / 3.0;
        (onward + homeward * homeward.length() / 2.0).normalize_or_zero()
    }
}

impl World {
    pub(in crate::runtime::game) fn order(&mut self, id: EntityId, orders: Orders) {
        self.behaviour_state.steerers.entry(id).and_modify(|steerer| steerer.orders = orders);
    }

    pub(in crate::runtime::game) fn order_all_but(&mut self, spared: &[EntityId], orders: Orders) {
        for (_, steerer) in self.behaviour_state.steerers.iter_mut().filter(|(id, _)| !spared.contains(id)) {
            steerer.orders = orders;
        }
    }

    pub fn has_steering(&self) -> bool {
        !self.behaviour_state.steerers.is_empty()
    }

    pub fn desired_velocities(&self, id: EntityId) -> Option<DesiredVelocities> {
        self.behaviour_state.steerers.get(&id).map(|steerer| steerer.desired_velocities)
    }
}

pub(super) fn steer(world: &mut World) {
    let mut steerers = std::mem::take(&mut world.behaviour_state.steerers);
    let mut velocities = Vec::with_capacity(steerers.len());
    for (&id, steerer) in &mut steerers {
        let Some(body) = world.body(id).filter(|body| body.kind() == BodyKind::Dynamic) else { continue };
        let spec = &world.entity(id).spec;
        steerer.decide(world, body, spec);
        let (DesiredVelocities { seek, pursue, separate, wander }, behaviours) =
            (steerer.desired_velocities, &*spec.behaviours);
        let wanted = (seek + pursue + separate + wander).clamp_length_max(behaviours.top_speed);
        let change = wanted - body.velocity() - world.gravity() * behaviours.gravity_scale * STEP_SECONDS;
        if change.length() > IDLE {
            velocities
                .push((id, body.velocity() + change.clamp_length_max(behaviours.top_force * STEP_SECONDS)));
        }
    }
    // Velocities are set last, so that every body decides from the same state.
    for (id, velocity) in velocities {
        world.set_velocity(id, velocity);
    }
    world.behaviour_state.steerers = steerers;
}

/// The fastest velocity along `way` from which it can still stop at the end.
fn arrival(way: Point, behaviours: &Behaviours, pace: f64) -> Point {
    let stoppable = 0.9 * (2.0 * behaviours.top_force * way.length()).sqrt();
    way.normalize_or_zero()
        * stoppable.min(behaviours.top_speed * pace).min(way.length() / (2.0 * STEP_SECONDS))
}

fn nearest_quarry<'a>(world: &'a World, body: Body<'_>, behaviours: &Behaviours) -> Option<Body<'a>> {
    let quarries = world
        .groups()
        .get(world.groups().id_of(&world.groups().as_played(behaviours.quarry.as_ref()?))?)
        .objects();
    world.nearest(quarries.filter(|id| *id != body.entity_id()).take(MAX_QUARRIES), body.position())
}

/// Away from each neighbour, from 1 when they share a centre to 0 at the spacing.
fn separation(world: &World, body: Body<'_>, spec: &Spec) -> Point {
    let (at, spacing) = (body.position(), spec.behaviours.spacing);
    let is_peer = |other: &Body<'_>| {
        let theirs = &world.entity(other.entity_id()).spec;
        other.entity_id() != body.entity_id() && theirs.role == spec.role && theirs.behaviours.steers
    };
    let near = world.physics().bodies_near(Rect::centred(at, Point::splat(2.0 * spacing))).filter(is_peer);
    let aways = near.map(|other| at - other.position()).filter(|away| away.length() < spacing);
    aways.take(MAX_NEIGHBOURS).map(|away| away.normalize_or_zero() * (1.0 - away.length() / spacing)).sum()
}
