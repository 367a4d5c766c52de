//! Breaking into pieces.

use std::sync::Arc;

use crate::runtime::game::{EntityId, Pattern, Shard, World};
use crate::runtime::geometry::shatter::shatter;
use crate::runtime::geometry::{Point, Pose, Rng, polygon};
use crate::runtime::physics::{Body, BodyKind, Hit};
use crate::runtime::prefab::{Role, Spec};

/// The fraction of its relative speed that a body keeps when it breaks something.
pub const CARRY_THROUGH: f64 = 0.85;
/// The fraction of the impact's speed that the nearest pieces are thrown with.
const THROW: f64 = 0.6;
/// In pixels. A piece this far from the impact is thrown half as hard.
const THROW_REACH: f64 = 50.0;
/// In px/s, for a blast.
const SCATTER: f64 = 250.0;
/// In pixels: the margin around a body's path, and the radius around a blast, in which a static pane's
/// pieces come loose.
pub const HOLE_MARGIN: f64 = 6.0;
pub const BLAST_HOLE: f64 = 40.0;

/// What destroyed something, and where.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    point: Point,
    hit: Option<Hit>,
}

impl Impact {
    pub fn at(point: Point) -> Self {
        Self { point, hit: None }
    }

    pub fn of(hit: Hit) -> Self {
        Self { point: hit.point, hit: Some(hit) }
    }
}

/// An entity at the moment that it breaks.
pub struct Fracture {
    id: EntityId,
    pose: Pose,
    centre: Point,
    motion: (Point, f64),
    point: Point,
    /// What ran into it, and how that was moving.
    breaker: Option<(EntityId, (Point, f64))>,
}

impl Fracture {
    pub fn of(spec: &Spec, body: Body<'_>, impact: Option<Impact>) -> Option<Self> {
        let (id, Impact { point, hit }) = (body.entity_id(), impact.unwrap_or(Impact::at(body.position())));
        let side = |is_own: bool| {
            hit.map(|hit| {
                let index = usize::from((hit.entity_ids[1] == id) == is_own);
                (hit.entity_ids[index], hit.motions[index])
            })
        };
        let motion = side(true).map_or((body.velocity(), body.spin()), |(_, motion)| motion);
        (spec.behaviours.fracture > 0).then(|| Self {
            id,
            pose: body.pose(),
            centre: body.centre_of_mass(),
            motion,
            point,
            breaker: side(false),
        })
    }

    /// Call this after the entity is removed from the world.
    pub fn scatter(self, world: &mut World) {
        let (entity, mut rng) = (world.entity(self.id).clone(), Rng(self.id.0.into()));
        let blow = self.breaker.map_or(Point::ZERO, |(_, (velocity, _))| velocity - self.motion.0);
        if let Some((breaker, (velocity, spin))) = self.breaker
            && world.body(breaker).is_some_and(|body| body.kind() == BodyKind::Dynamic)
        {
            world.physics.set_motion(
                world.entity(breaker).body,
                velocity - blow * (1.0 - CARRY_THROUGH),
                spin,
            );
        }
        if let Some(shard) = entity.shard {
            return self.throw(world, shard, blow, &mut rng);
        }
        if entity.spec.body() != BodyKind::Static && !world.debris.has_room() {
            return;
        }
        let pieces = shatter(
            &entity.spec.shape,
            self.pose.local_from_world(self.point),
            entity.spec.behaviours.fracture,
            &mut rng,
        );
        let pattern = Arc::new(Pattern {
            spec: entity.spec.clone(),
            line: entity.origin.map(|origin| origin.line),
            pieces,
        });
        let shards: Vec<_> =
            (0..pattern.pieces.len()).map(|index| Shard { pattern: pattern.clone(), index }).collect();
        let gaps: Vec<f64> = shards.iter().map(|shard| self.gap_to_hole(world, shard, blow)).collect();
        // The nearest piece always goes.
        let reach = gaps.iter().copied().fold(f64::INFINITY, f64::min).max(0.0);
        for (shard, gap) in shards.into_iter().zip(gaps) {
            if entity.spec.body() == BodyKind::Static && gap > reach {
                self.leave_standing(world, shard);
            } else {
                self.throw(world, shard, blow, &mut rng);
            }
        }
    }

    /// How far a piece lies outside the hole that the impact needs.
    fn gap_to_hole(&self, world: &World, shard: &Shard, blow: Point) -> f64 {
        let breaker =
            self.breaker.and_then(|(id, _)| Some((world.body(id)?.position(), &world.entity(id).spec.shape)));
        let Some(((from, shape), ahead)) = breaker.zip(blow.try_normalize()) else {
            return shard.shape().distance(self.pose, self.point) - BLAST_HOLE;
        };
        let (radius, from) =
            (shape.local_bounds().size().max_element() / 2.0, self.pose.local_from_world(from));
        let aside = crate::runtime::geometry::direction(-self.pose.rotation).rotate(ahead.perp());
        let offsets = shard.parts().iter().flatten().map(|corner| (*corner - from).dot(aside));
        let (min_count, most) =
            offsets.fold((f64::MAX, f64::MIN), |(min_count, most), at| (min_count.min(at), most.max(at)));
        min_count.max(-most) - radius - HOLE_MARGIN
    }

    fn leave_standing(&self, world: &mut World, shard: Shard) {
        let mut spec = Spec::clone(&shard.pattern.spec);
        spec.reshape(shard.shape());
        (spec.points, spec.role, spec.id, spec.label) = (0, Role::Block, None, None);
        spec.behaviours = Default::default();
        spec.behaviours.fracture = 1;
        world.add_shard(Arc::new(spec), self.pose, shard);
    }

    fn throw(&self, world: &mut World, shard: Shard, blow: Point, rng: &mut Rng) {
        let (middle, (velocity, spin)) =
            (self.pose.world_from_local(polygon::centroid(shard.parts())), self.motion);
        let (outward, nearness) = (
            (middle - self.point).normalize_or_zero(),
            1.0 / (1.0 + middle.distance(self.point) / THROW_REACH),
        );
        let scatter = if self.breaker.is_some() { 0.3 * blow.length() } else { SCATTER };
        let own = velocity + (middle - self.centre).perp() * spin.to_radians();
        let thrown = (blow * THROW + outward * scatter) * nearness * (0.7 + 0.6 * rng.uniform());
        world.debris.add(shard, self.pose, own + thrown, spin + scatter * nearness * 2.0 * rng.normal());
    }
}
