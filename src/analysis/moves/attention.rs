//! What draws a player's eye: what the goal is about, and what lies near that.

use crate::analysis::trials::{Goal, middle_of};
use crate::runtime::game::{Entity, Thing, World};
use crate::runtime::geometry::{Point, Rect, Rng};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Role, Zone};

/// In pixels. An object this far from what the goal is about draws half the attention of one beside it.
const NEARNESS: f64 = 150.0;
const MAX_NOTICED: usize = 16;

pub(super) struct Attention {
    pub focus: Vec<Thing>,
    /// Each with the sum of the attention up to and with it. They are in order of place, not of line.
    targets: Vec<(f64, Thing)>,
}

impl Attention {
    /// `shares` are for what the goal is about, for the loose objects, and for the fixed ones. Each is then
    /// weighed by the `size_of` its bounds.
    pub fn new(world: &World, goal: &Goal, shares: [f64; 3], size_of: fn(Rect) -> f64) -> Self {
        let focus = goal.focus(world);
        let places: Vec<Point> =
            focus.iter().take(MAX_NOTICED).filter_map(|thing| middle_of(world, *thing)).collect();
        let objects = world.living().filter_map(|(entity, body)| {
            let (spec, thing) = (&entity.spec, Thing::Object(body.entity_id()));
            let kind = match focus.binary_search(&thing) {
                Ok(_) => 0,
                _ if entity.origin.is_none() && (spec.role == Role::Bird || entity.shard.is_some()) => {
                    return None;
                }
                _ if spec.behaviours.zone == Zone::Hazard && !spec.is_solid() => return None,
                _ if can_give_way(entity) => 1,
                _ => 2,
            };
            let distances = places.iter().map(|place| spec.shape.distance(body.pose(), *place));
            let distance = distances.reduce(f64::min).unwrap_or(0.0) / NEARNESS;
            let appeal = if spec.behaviours.blast > 0.0 { 4.0 } else { 1.0 };
            Some((kind, body.position(), appeal / (1.0 + distance * distance), size_of(body.bounds()), thing))
        });
        let joints = focus.iter().filter(|thing| thing.object().is_none());
        let joints = joints.filter_map(|joint| Some((0, middle_of(world, *joint)?, 1.0, 1.0, *joint)));
        let mut salient: Vec<_> = objects.chain(joints).collect();
        salient.sort_by_key(|(kind, place, ..)| {
            (*kind, (*place + 0.25).floor().to_array().map(|along| along as i64))
        });
        let (mut targets, mut total) = (Vec::new(), 0.0);
        for group in salient.chunk_by(|a, b| a.0 == b.0).filter(|group| shares[group[0].0] > 0.0) {
            let sum: f64 = group.iter().map(|target| target.2).sum();
            for &(kind, _, weight, size, thing) in group {
                total += shares[kind] * size * weight / sum;
                targets.push((total, thing));
            }
        }
        Self { focus, targets }
    }

    pub fn draw(&self, rng: &mut Rng) -> Option<Thing> {
        let attention = rng.uniform() * self.targets.last()?.0;
        Some(self.targets.get(self.targets.partition_point(|(sum, _)| *sum < attention))?.1)
    }
}

pub(super) fn can_give_way(entity: &Entity) -> bool {
    entity.spec.body() == BodyKind::Dynamic || entity.health.is_some()
}
