//! Hits as Box2D defines them: rapier's own events come too late to tell the approach speed.

use rapier2d::math::Vector;
use rapier2d::prelude::{ContactPair, PhysicsWorld, RigidBodyHandle};

use super::{Owner, units};
use crate::geometry::Point;

/// In px/s. Slower contacts are not hits.
const HIT_SPEED: f64 = 50.0;

/// Two bodies that ran into each other during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The later-made of the two comes first, so a projectile precedes its target.
    pub owners: [Owner; 2],
    /// How fast they closed along the normal before the solver ran, in px/s.
    pub speed: f64,
    pub point: Point,
    /// How each moved just before, in px/s and degrees/s.
    pub motions: [(Point, f64); 2],
}

#[derive(Clone, Copy, Default)]
struct Motion {
    linear: Vector,
    angular: f32,
    /// The step that this was saved in. An older entry is of a body that has fallen asleep since.
    stamp: u64,
}

impl Motion {
    fn at(self, arm: Vector) -> Vector {
        self.linear + arm.perp() * self.angular
    }
}

/// Remembers how bodies moved before a step, to measure that step's hits.
#[derive(Clone, Default)]
pub struct HitFinder {
    before: Vec<Motion>,
    stamp: u64,
    awake: Vec<RigidBodyHandle>,
}

impl HitFinder {
    pub fn before_step(&mut self, world: &PhysicsWorld) {
        self.stamp += 1;
        self.awake.clear();
        for (handle, body) in world.active_bodies() {
            let slot = slot_of(handle);
            if self.before.len() <= slot {
                self.before.resize(slot + 1, Motion::default());
            }
            self.before[slot] = Motion { linear: body.linvel(), angular: body.angvel(), stamp: self.stamp };
            self.awake.push(handle);
        }
    }

    /// Adds the step's hits to `hits`, some of them twice.
    pub fn after_step(&self, world: &PhysicsWorld, hits: &mut Vec<Hit>) {
        let found = self
            .awake
            .iter()
            .filter_map(|&handle| Some((self.motion(handle), world.bodies.get(handle)?)))
            .flat_map(|(motion, body)| body.colliders().iter().map(move |collider| (motion, *collider)))
            // In any hit, one of the two moves at half its speed or more.
            .filter(|&(motion, collider)| {
                let reach = world.colliders[collider].shape().compute_local_bounding_sphere().radius;
                let fastest = motion.linear.length() + motion.angular.abs() * 2.0 * reach;
                units::length_from_engine(fastest) > HIT_SPEED / 2.0
            })
            .flat_map(|(_, collider)| world.contact_pairs_with(collider))
            .filter_map(|pair| self.hit_of(world, pair));
        hits.extend(found);
    }

    fn motion(&self, handle: RigidBodyHandle) -> Motion {
        let saved = self.before.get(slot_of(handle)).copied();
        saved.filter(|motion| motion.stamp == self.stamp).unwrap_or_default()
    }

    fn hit_of(&self, world: &PhysicsWorld, pair: &ContactPair) -> Option<Hit> {
        let first = world.colliders.get(pair.collider1)?.parent()?;
        let second = world.colliders.get(pair.collider2)?.parent()?;
        let (motion1, motion2) = (self.motion(first), self.motion(second));
        let (speed, manifold, contact) = pair
            .solver_manifolds()
            .iter()
            .flat_map(|manifold| manifold.data.solver_contacts.iter().map(move |c| (manifold, c)))
            .filter_map(|(manifold, contact)| {
                let data = &manifold.points.get(contact.contact_indices()[0] as usize)?.data;
                let closing = motion1.at(data.solver_dp1) - motion2.at(data.solver_dp2);
                (data.impulse > 0.0).then(|| (closing.dot(manifold.data.normal), manifold, contact))
            })
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        let speed = units::length_from_engine(speed);
        (speed > HIT_SPEED).then(|| {
            let [a, b] = [first, second].map(|body| Owner::of(&world.bodies[body]));
            let (on_first, on_second) = manifold.data.solver_contact_world_points(contact, &world.bodies);
            let point = units::vector_from_engine((on_first + on_second) / 2.0);
            let motions = if a > b { [motion1, motion2] } else { [motion2, motion1] };
            let motions = motions.map(|motion| {
                (units::vector_from_engine(motion.linear), units::angle_from_engine(motion.angular))
            });
            Hit { owners: [a.max(b), a.min(b)], speed, point, motions }
        })
    }
}

fn slot_of(handle: RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
