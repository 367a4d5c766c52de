//! Catches what a fast body passed through within one step.
//!
//! rapier sweeps a body against static ones, and a continuous body against all but other continuous ones. This
//! does the rest, and the sensors. It acts only where a body would come out on the far side.

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::BoundingVolume as _;
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::{Collider, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::{EntityId, STEP_SECONDS};

#[derive(Clone, Default)]
pub struct Sweeps {
    /// The bodies that go further than their own half thickness in a step, with where each began it.
    fast: Vec<(RigidBodyHandle, Vector)>,
    /// Each sensor with each body that went right through it in the last step.
    pub crossings: Vec<[EntityId; 2]>,
}

impl Sweeps {
    pub fn before_step(&mut self, world: &PhysicsWorld) {
        let is_fast = |body: &RigidBody| {
            let travel = body.linvel().length() * STEP_SECONDS as f32;
            travel > 0.005
                && collider_of(world, body).is_some_and(|collider| travel > collider.shape().ccd_thickness())
        };
        let fast = world.active_bodies().filter(|(_, body)| is_fast(body));
        self.fast = fast.map(|(handle, body)| (handle, body.translation())).collect();
        self.fast.sort_unstable_by_key(|(handle, _)| handle.into_raw_parts());
    }

    /// Takes each body back to what it first passed through, so that the next step has the hit. Returns
    /// whether it took any back.
    pub fn after_step(&mut self, world: &mut PhysicsWorld) -> bool {
        let travels = self.fast.iter().map(|(handle, _)| self.travel_of(world, *handle).length());
        // Two fast bodies can both have left the place where they met.
        let (margin, mut stopped) = (travels.fold(0.0, f32::max), false);
        for (handle, _) in self.fast.clone() {
            let Some(collider) = collider_of(world, &world.bodies[handle]) else { continue };
            let area = collider.compute_aabb().loosened(self.travel_of(world, handle).length() + margin);
            let near = world.intersect_aabb_conservative(area, Default::default());
            let others = near.filter_map(|(_, other)| other.parent()).filter(|other| *other != handle);
            let mut passages: Vec<_> =
                others.filter_map(|other| self.passage(world, [handle, other])).collect();
            passages.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.entity_ids.cmp(&b.entity_ids)));
            for passage in passages {
                let Some((mover, to)) = passage.stop else {
                    self.crossings.push(passage.entity_ids);
                    continue;
                };
                world.bodies[mover].set_translation(to, true);
                stopped = true;
                break;
            }
        }
        stopped
    }

    /// A slow body's counts as none.
    fn travel_of(&self, world: &PhysicsWorld, body: RigidBodyHandle) -> Vector {
        let found =
            self.fast.binary_search_by_key(&body.into_raw_parts(), |(handle, _)| handle.into_raw_parts());
        found.map_or(Vector::ZERO, |index| world.bodies[body].translation() - self.fast[index].1)
    }

    fn passage(&self, world: &PhysicsWorld, [fast, other]: [RigidBodyHandle; 2]) -> Option<Passage> {
        let is_solid_and_dynamic = |handle: RigidBodyHandle| {
            let body = &world.bodies[handle];
            body.is_dynamic() && collider_of(world, body).is_some_and(|collider| !collider.is_sensor())
        };
        let [mover, target] = if is_solid_and_dynamic(fast) { [fast, other] } else { [other, fast] };
        let [ours, theirs] = [mover, target].map(|handle| &world.bodies[handle]);
        let (own, obstacle) = (collider_of(world, ours)?, collider_of(world, theirs)?);
        let travel = self.travel_of(world, mover) - self.travel_of(world, target);
        let thickness = own.shape().ccd_thickness() + obstacle.shape().ccd_thickness();
        let is_sensor = obstacle.is_sensor();
        if !is_solid_and_dynamic(mover) || (!is_sensor && (theirs.is_fixed() || travel.length() <= thickness))
        {
            return None;
        }

        let start = Pose::from_parts(ours.translation() - travel, *ours.rotation());
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = query::cast_shapes(
            theirs.position(),
            Vector::ZERO,
            obstacle.shape(),
            &start,
            travel,
            own.shape(),
            options,
        )
        .ok()??;
        let time = hit.time_of_impact;
        let is_missed = if is_sensor {
            let inside =
                query::intersection_test(theirs.position(), obstacle.shape(), ours.position(), own.shape());
            !inside.ok()?.intersecting
        } else {
            let depth = -travel.dot(*theirs.rotation() * hit.normal1) * (1.0 - time);
            depth > thickness
                && world
                    .impulse_joints
                    .joints_between(mover, target)
                    .all(|(_, joint)| joint.data.contacts_enabled)
        };
        (is_missed && time > 0.0).then(|| Passage {
            time,
            entity_ids: [theirs, ours].map(EntityId::of),
            stop: (!is_sensor).then(|| (mover, start.translation + travel * time)),
        })
    }
}

struct Passage {
    /// As a fraction of the step.
    time: f32,
    /// What was passed through comes first.
    entity_ids: [EntityId; 2],
    /// The body to take back, and where to. A sensor stops nothing.
    stop: Option<(RigidBodyHandle, Vector)>,
}

fn collider_of<'a>(world: &'a PhysicsWorld, body: &RigidBody) -> Option<&'a Collider> {
    world.colliders.get(*body.colliders().first()?)
}
