//! Loose pieces. They have a physics world of their own, with copies of the static bodies near
//! them, so nothing that they do can reach the game.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::Arc;

use super::{EntityId, World};
use crate::runtime::geometry::shatter::{Piece, area_of};
use crate::runtime::geometry::{Outline, Point, Pose, Rect, Shape, polygon};
use crate::runtime::physics::{
    Body, BodyDef, BodyId, BodyKind, BodyOptions, PhysicsWorld, STEP_SECONDS, STEPS_PER_SECOND,
};
use crate::runtime::prefab::Spec;

const STEPS_BETWEEN_LOOKS: u32 = 4;
/// A piece that still rocks after this long is put to rest, if it is slower than `CREEP` px/s.
const PATIENCE_STEPS: u32 = 5 * STEPS_PER_SECOND;
const CREEP: f64 = 20.0;
/// Further pieces vanish: they change nothing, and a cloud of them costs the square of its size.
const MAX_FLYING: usize = 1024;
/// Above every entity's number, so that a piece is never taken for one.
const FIRST_ID: u32 = 1 << 31;

/// How one object broke.
#[derive(Debug, PartialEq)]
pub struct Pattern {
    pub spec: Arc<Spec>,
    pub line: Option<u32>,
    /// About the object's origin.
    pub pieces: Vec<Piece>,
}

/// One piece of a pattern. Its pose is that which the whole object would have.
#[derive(Clone, Debug, PartialEq)]
pub struct Shard {
    pub pattern: Arc<Pattern>,
    pub index: usize,
}

impl Shard {
    pub fn parts(&self) -> &Piece {
        &self.pattern.pieces[self.index]
    }

    pub fn shape(&self) -> Shape {
        Shape::Polygon(Outline::of_parts(self.parts().clone()))
    }

    pub fn area(&self) -> f64 {
        area_of(self.parts())
    }

    pub fn centre(&self, pose: Pose) -> Point {
        pose.world_from_local(polygon::centroid(self.parts()))
    }
}

#[derive(Clone)]
struct Flying {
    shard: Shard,
    body: BodyId,
    steps: u32,
}

#[derive(Clone, Default)]
pub struct Debris {
    gravity: Point,
    /// `None` while no piece is moving.
    physics: Option<Box<PhysicsWorld>>,
    copies: BTreeMap<EntityId, BodyId>,
    flying: Vec<Flying>,
    resting: Vec<(Shard, Pose)>,
    made: u32,
    /// New pieces are discarded, as in the analysis.
    pub(super) is_ignored: bool,
}

impl Debris {
    pub(super) fn new(gravity: Point) -> Self {
        Self { gravity, ..Self::default() }
    }

    pub(super) fn has_room(&self) -> bool {
        !self.is_ignored && self.flying.len() < MAX_FLYING
    }

    pub(super) fn add(&mut self, shard: Shard, pose: Pose, velocity: Point, spin: f64) {
        if !self.has_room() {
            return;
        }
        let physics = self.physics.get_or_insert_with(|| Box::new(PhysicsWorld::new(self.gravity)));
        let (entity_id, shape) = (EntityId(FIRST_ID | self.made), shard.shape());
        let options = BodyOptions {
            ignores_debris: true,
            damping: if self.gravity == Point::ZERO { 2.0 } else { 0.0 },
            spin_damping: 1.0,
            ..BodyOptions::default()
        };
        let body = physics.add(&BodyDef {
            velocity,
            spin,
            options,
            ..BodyDef::plain(entity_id, &shape, shard.pattern.spec.surface(), pose)
        });
        self.made = self.made.wrapping_add(1);
        self.flying.push(Flying { shard, body, steps: 0 });
    }

    pub(super) fn step(&mut self, world: &World, bounds: Rect) {
        let Some(mut physics) = self.physics.take() else { return };
        self.copy_static_bodies(&mut physics, world);
        physics.step();
        self.flying.retain_mut(|piece| {
            let Some(body) = physics.body(piece.body) else { return false };
            piece.steps += 1;
            let rests =
                body.is_asleep() || (piece.steps > PATIENCE_STEPS && body.velocity().length() < CREEP);
            let is_inside = bounds.contains(body.centre_of_mass());
            self.resting.extend((rests && is_inside).then(|| (piece.shard.clone(), body.pose())));
            if rests || !is_inside {
                physics.remove(piece.body);
            }
            is_inside && !rests
        });
        if self.flying.is_empty() { self.copies.clear() } else { self.physics = Some(physics) }
    }

    fn copy_static_bodies(&mut self, physics: &mut PhysicsWorld, world: &World) {
        for (_, copy) in self.copies.extract_if(.., |id, _| world.body(*id).is_none()) {
            physics.remove(copy);
        }
        let due = self.flying.iter().filter(|piece| piece.steps.is_multiple_of(STEPS_BETWEEN_LOOKS));
        let reach = |body: Body<'_>| {
            body.bounds()
                .grown(20.0 + body.velocity().length() * STEP_SECONDS * f64::from(STEPS_BETWEEN_LOOKS))
        };
        for area in due.filter_map(|piece| physics.body(piece.body)).map(reach).collect::<Vec<_>>() {
            for (entity, body) in world.near(area) {
                let spec = &entity.spec;
                if spec.body() == BodyKind::Static && spec.is_solid() && entity.shard.is_none() {
                    let def = BodyDef {
                        kind: BodyKind::Static,
                        ..BodyDef::plain(body.entity_id(), &spec.shape, spec.surface(), body.pose())
                    };
                    self.copies.entry(body.entity_id()).or_insert_with(|| physics.add(&def));
                }
            }
        }
    }

    pub fn flying(&self) -> impl Iterator<Item = (&Shard, Body<'_>)> {
        self.flying.iter().filter_map(|piece| Some((&piece.shard, self.physics.as_ref()?.body(piece.body)?)))
    }

    /// With the poses that `pose_of` gives the flying ones.
    pub fn pieces<'a>(
        &'a self,
        pose_of: impl Fn(Body<'_>) -> Pose + 'a,
    ) -> impl Iterator<Item = (&'a Shard, Pose)> {
        let resting = self.resting.iter().map(|(shard, pose)| (shard, *pose));
        resting.chain(self.flying().map(move |(shard, body)| (shard, pose_of(body))))
    }

    pub(super) fn hash_state(&self, hasher: &mut impl Hasher) {
        for (_, pose) in self.pieces(|body| body.pose()) {
            for number in [pose.position.x, pose.position.y, pose.rotation] {
                hasher.write(&number.to_le_bytes());
            }
        }
    }
}
