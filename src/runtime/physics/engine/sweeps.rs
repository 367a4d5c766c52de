//! Catches what a fast body passed through within one step.
//!
//! rapier sweeps a body against static ones, and a continuous body against all but other continuous ones. This
//! does the rest, and the sensors. It acts only where a body would come out on the far side.

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::BoundingVolume as _;
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::{Collider, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::filters::Filters;
use crate::runtime::physics::compounds::{self, Compounds};
use crate::runtime::physics::{EntityId, STEP_SECONDS};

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
                && colliders_of(world, body).any(|collider| travel > collider.shape().ccd_thickness())
        };
        let fast = world.active_bodies().filter(|(_, body)| is_fast(body));
        self.fast = fast.map(|(handle, body)| (handle, body.translation())).collect();
        self.fast.sort_unstable_by_key(|(handle, _)| handle.into_raw_parts());
    }

    /// Takes each body back to what it first passed through, so that the next step has the hit.
    pub fn after_step(&mut self, world: &mut PhysicsWorld, compounds: &Compounds, filters: &Filters) {
        let travels = self.fast.iter().map(|(handle, _)| self.travel_of(world, *handle).length());
        // Two fast bodies can both have left the place where they met.
        let margin = travels.fold(0.0, f32::max);
        for (handle, _) in self.fast.clone() {
            let mut tunnellings = Vec::new();
            for collider in colliders_of(world, &world.bodies[handle]) {
                let area = collider.compute_aabb().loosened(self.travel_of(world, handle).length() + margin);
                let near =
                    world.intersect_aabb_conservative(area, Default::default()).map(|(_, other)| other);
                let others = near
                    .filter(|other| other.parent() != Some(handle) && !compounds.are_exempt(collider, other));
                tunnellings
                    .extend(others.filter_map(|other| self.tunnelling(world, [collider, other], filters)));
            }
            tunnellings.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.entity_ids.cmp(&b.entity_ids)));
            for tunnelling in tunnellings {
                let Some((mover, to)) = tunnelling.stop else {
                    self.crossings.push(tunnelling.entity_ids);
                    continue;
                };
                world.bodies[mover].set_translation(to, true);
                break;
            }
        }
    }

    /// A slow body's counts as none.
    fn travel_of(&self, world: &PhysicsWorld, body: RigidBodyHandle) -> Vector {
        let found =
            self.fast.binary_search_by_key(&body.into_raw_parts(), |(handle, _)| handle.into_raw_parts());
        found.map_or(Vector::ZERO, |index| world.bodies[body].translation() - self.fast[index].1)
    }

    fn tunnelling(
        &self,
        world: &PhysicsWorld,
        [fast, other]: [&Collider; 2],
        filters: &Filters,
    ) -> Option<Tunnelling> {
        let is_solid_and_dynamic = |collider: &Collider| {
            !collider.is_sensor() && collider.parent().is_some_and(|body| world.bodies[body].is_dynamic())
        };
        let [own, obstacle] = if is_solid_and_dynamic(fast) { [fast, other] } else { [other, fast] };
        let [mover, target] = [own.parent()?, obstacle.parent()?];
        let [ours, theirs] = [mover, target].map(|handle| &world.bodies[handle]);
        let [our_pose, their_pose] = [compounds::pose_of(ours, own), compounds::pose_of(theirs, obstacle)];
        let travel = self.travel_of(world, mover) - self.travel_of(world, target);
        let thickness = own.shape().ccd_thickness() + obstacle.shape().ccd_thickness();
        let is_sensor = obstacle.is_sensor();
        let needs_no_stop = || {
            theirs.is_fixed() || travel.length() <= thickness || filters.let_through([own, obstacle], travel)
        };
        if !is_solid_and_dynamic(own) || (!is_sensor && needs_no_stop()) {
            return None;
        }

        let start = Pose::from_parts(our_pose.translation - travel, our_pose.rotation);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = query::cast_shapes(
            &their_pose,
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
            let inside = query::intersection_test(&their_pose, obstacle.shape(), &our_pose, own.shape());
            !inside.ok()?.intersecting
        } else {
            let depth = -travel.dot(their_pose.rotation * hit.normal1) * (1.0 - time);
            depth > thickness
                && world
                    .impulse_joints
                    .joints_between(mover, target)
                    .all(|(_, joint)| joint.data.contacts_enabled)
        };
        let entity_ids = [EntityId::of_collider(world, obstacle)?, EntityId::of_collider(world, own)?];
        (is_missed && time > 0.0).then(|| Tunnelling {
            time,
            entity_ids,
            stop: (!is_sensor).then(|| (mover, ours.translation() - travel + travel * time)),
        })
    }
}

/// A body went right through another within a step.
struct Tunnelling {
    /// As a fraction of the step.
    time: f32,
    /// What was passed through comes first.
    entity_ids: [EntityId; 2],
    /// The body to take back, and where to. A sensor stops nothing.
    stop: Option<(RigidBodyHandle, Vector)>,
}

fn colliders_of<'a>(world: &'a PhysicsWorld, body: &'a RigidBody) -> impl Iterator<Item = &'a Collider> {
    body.colliders().iter().filter_map(|collider| world.colliders.get(*collider))
}
