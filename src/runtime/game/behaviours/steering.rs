//! Bodies that move themselves. Each steering behaviour gives a desired velocity, and the body
//! accelerates towards their weighted sum, within its top speed and its top force.

use std::hash::Hasher;

use crate::runtime::game::{EntityId, World};
use crate::runtime::geometry::{Dice, Point, Pose, Rect, direction};
use crate::runtime::physics::{Body, BodyKind, STEP_SECONDS};
use crate::runtime::prefab::{Behaviours, Spec};

/// A pursuer looks no further ahead than this, in seconds.
const LONGEST_LEAD: f64 = 1.0;
/// Bounds on the work for one body, however crowded the level is.
const MOST_QUARRIES: usize = 256;
const MOST_NEIGHBOURS: usize = 32;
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
pub struct Urges {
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
    urges: Urges,
    home: Point,
    wandering: f64,
    dice: Dice,
}

impl Steerer {
    pub(super) fn of(id: EntityId, spec: &Spec, pose: Pose) -> Option<Self> {
        (spec.does.steers && spec.body() == BodyKind::Dynamic).then(|| Self {
            orders: Orders::Own,
            alarm: 0.0,
            urges: Urges::default(),
            home: pose.position,
            wandering: pose.rotation,
            dice: Dice(id.0.into()),
        })
    }

    pub(super) fn hash_state(&self, hasher: &mut impl Hasher) {
        hasher.write(&self.wandering.to_le_bytes());
    }

    fn decide(&mut self, world: &World, body: Body<'_>, spec: &Spec) {
        let (does, at) = (&*spec.does, body.position());
        (self.urges, self.alarm) = (Urges::default(), 0.0);
        match self.orders {
            Orders::Hold => {}
            Orders::Wander => self.urges.wander = self.wander(at) * does.top_speed / 2.0,
            Orders::Reach { target, pace } => self.urges.seek = arrival(target - at, does, pace),
            Orders::Own => {
                if let Some(quarry) = nearest_quarry(world, body, does) {
                    let way = quarry.position() - at;
                    let lead = (way.length() / does.top_speed.max(1.0)).min(LONGEST_LEAD);
                    let towards = |way: Point| way.normalize_or_zero() * does.top_speed;
                    self.urges.seek = towards(way) * does.seek;
                    self.urges.pursue = towards(way + quarry.velocity() * lead) * does.pursue;
                    self.alarm = (1.0 - way.length() / does.alarm).max(0.0);
                }
                if does.separate > 0.0 {
                    self.urges.separate = separation(world, body, spec) * does.top_speed * does.separate;
                }
                if does.wander > 0.0 {
                    self.urges.wander = self.wander(at) * does.top_speed * does.wander;
                }
            }
        }
    }

    fn wander(&mut self, at: Point) -> Point {
        self.wandering += (2.0 * self.dice.share() - 1.0) * WANDER_TURN;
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
        self.roster.steerers.entry(id).and_modify(|steerer| steerer.orders = orders);
    }

    pub(in crate::runtime::game) fn order_all_but(&mut self, spared: &[EntityId], orders: Orders) {
        self.roster
            .steerers
            .iter_mut()
            .filter(|(id, _)| !spared.contains(id))
            .for_each(|(_, steerer)| steerer.orders = orders);
    }

    pub fn has_steering(&self) -> bool {
        !self.roster.steerers.is_empty()
    }

    pub fn urges(&self, id: EntityId) -> Option<Urges> {
        self.roster.steerers.get(&id).map(|steerer| steerer.urges)
    }
}

pub(super) fn steer(world: &mut World) {
    let mut steerers = std::mem::take(&mut world.roster.steerers);
    let mut velocities = Vec::with_capacity(steerers.len());
    for (&id, steerer) in &mut steerers {
        let Some(body) = world.body(id).filter(|body| body.kind() == BodyKind::Dynamic) else { continue };
        let spec = &world.entity(id).spec;
        steerer.decide(world, body, spec);
        let (Urges { seek, pursue, separate, wander }, does) = (steerer.urges, &*spec.does);
        let wanted = (seek + pursue + separate + wander).clamp_length_max(does.top_speed);
        let change = wanted - body.velocity() - world.gravity() * does.gravity_scale * STEP_SECONDS;
        if change.length() > IDLE {
            velocities.push((id, body.velocity() + change.clamp_length_max(does.top_force * STEP_SECONDS)));
        }
    }
    // Velocities are set last, so that every body decides from the same state.
    velocities.into_iter().for_each(|(id, velocity)| world.set_velocity(id, velocity));
    world.roster.steerers = steerers;
}

/// The fastest velocity along `way` from which it can still stop at the end.
fn arrival(way: Point, does: &Behaviours, pace: f64) -> Point {
    let stoppable = 0.9 * (2.0 * does.top_force * way.length()).sqrt();
    way.normalize_or_zero() * stoppable.min(does.top_speed * pace).min(way.length() / (2.0 * STEP_SECONDS))
}

fn nearest_quarry<'a>(world: &'a World, body: Body<'_>, does: &Behaviours) -> Option<Body<'a>> {
    world.nearest(
        world.with_role(does.quarry?).filter(|id| *id != body.owner()).take(MOST_QUARRIES),
        body.position(),
    )
}

/// Away from each neighbour, from 1 when they share a centre to 0 at the spacing.
fn separation(world: &World, body: Body<'_>, spec: &Spec) -> Point {
    let (at, spacing) = (body.position(), spec.does.spacing);
    let is_peer = |other: &Body<'_>| {
        let theirs = &world.entity(other.owner()).spec;
        other.owner() != body.owner() && theirs.role == spec.role && theirs.does.steers
    };
    let near = world.physics().bodies_near(Rect::centred(at, Point::splat(2.0 * spacing))).filter(is_peer);
    let aways = near.map(|other| at - other.position()).filter(|away| away.length() < spacing);
    aways.take(MOST_NEIGHBOURS).map(|away| away.normalize_or_zero() * (1.0 - away.length() / spacing)).sum()
}
