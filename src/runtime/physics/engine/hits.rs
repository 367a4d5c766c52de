//! Hits as Box2D defines them: rapier's own events come too late to tell the approach speed.

use rapier2d::math::Vector;
use rapier2d::prelude::{ColliderHandle, ContactPair, PhysicsWorld};

use crate::runtime::geometry::Point;
use crate::runtime::physics::{EntityId, compounds, units};

/// In metres. Two bodies that are nearer than this already touch.
pub const TOUCHING: f32 = 0.01;

/// Which contacts are hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitRule {
    /// In px/s. Slower contacts are not hits.
    pub min_speed: f64,
    /// Counts the whole relative speed, once, as a contact begins. Otherwise its part along the normal counts.
    pub is_whole_speed: bool,
}

impl Default for HitRule {
    fn default() -> Self {
        Self { min_speed: 50.0, is_whole_speed: false }
    }
}

/// Two bodies that ran into each other during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The later-made of the two comes first, so a projectile precedes its target.
    pub entity_ids: [EntityId; 2],
    /// How fast they met before the solver ran, in px/s, as the [`HitRule`] measures it.
    pub speed: f64,
    pub point: Point,
    /// How each moved just before, in px/s and degrees/s.
    pub motions: [(Point, f64); 2],
}

#[derive(Clone, Copy, Default)]
struct Motion {
    linear: Vector,
    angular: f32,
    /// From the centre of mass to the collider, if that is one member of a compound.
    arm: Vector,
    /// No point of the collider is further than this from the centre of mass.
    span: f32,
    /// The step that this was saved in. An older entry is of a body that has fallen asleep since.
    stamp: u64,
}

impl Motion {
    /// The highest speed that its spin gives any of its points.
    fn swing(self) -> f32 {
        self.angular.abs() * self.span
    }

    fn is_fast(self, rule: HitRule) -> bool {
        units::length_from_engine(self.linear.length() + self.swing()) > rule.min_speed / 2.0
    }

    fn at(self, arm: Vector) -> Vector {
        self.linear + arm.perp() * self.angular
    }

    fn of_member(self) -> Vector {
        self.at(self.arm)
    }
}

/// Remembers how bodies moved before a step, to measure that step's hits. The tables go by collider,
/// so that most pairs are dismissed without a look at their bodies.
#[derive(Clone, Default)]
pub struct HitFinder {
    pub rule: HitRule,
    before: Vec<Motion>,
    stamp: u64,
    /// In any hit, one of the two is among these: it moves at half a hit's speed or more.
    fast: Vec<ColliderHandle>,
    /// The slots of their pairs that touched before the step, in order. Only the whole speed's rule needs them.
    touching: Vec<[usize; 2]>,
}

impl HitFinder {
    pub fn insert(&mut self, world: &PhysicsWorld, collider: ColliderHandle) {
        let slot = slot_of(collider);
        if self.before.len() <= slot {
            self.before.resize(slot + 1, Motion::default());
        }
        let collider = &world.colliders[collider];
        let arm =
            collider.parent().map_or(Vector::ZERO, |body| compounds::arm_of(&world.bodies[body], collider));
        let span = 2.0 * collider.shape().compute_local_bounding_sphere().radius + arm.length();
        self.before[slot] = Motion { span, ..Motion::default() };
    }

    /// Returns how many dynamic bodies are awake.
    pub fn before_step(&mut self, world: &PhysicsWorld) -> usize {
        self.stamp += 1;
        self.fast.clear();
        let mut awake = 0;
        for (_, body) in world.active_bodies() {
            for &collider in body.colliders() {
                let saved = &mut self.before[slot_of(collider)];
                *saved =
                    Motion { linear: body.linvel(), angular: body.angvel(), stamp: self.stamp, ..*saved };
                if body.colliders().len() > 1 {
                    saved.arm = compounds::arm_of(body, &world.colliders[collider]);
                }
                self.fast.extend(saved.is_fast(self.rule).then_some(collider));
                awake += usize::from(body.is_dynamic() && !body.is_sleeping());
            }
        }
        if self.rule.is_whole_speed {
            let pairs = self.fast.iter().flat_map(|collider| world.contact_pairs_with(*collider));
            self.touching = pairs.filter(|pair| touches(pair)).map(slots_of).collect();
            self.touching.sort_unstable();
        }
        awake
    }

    /// Adds the step's hits to `hits`, some of them twice.
    pub fn after_step(&self, world: &PhysicsWorld, hits: &mut Vec<Hit>) {
        // Going through all pairs in order is quicker than following each of many colliders' own.
        if self.fast.len() * 4 > world.colliders.len() {
            hits.extend(world.contact_pairs().filter_map(|pair| self.hit_of(world, pair)));
        } else {
            let pairs = self.fast.iter().flat_map(|collider| world.contact_pairs_with(*collider));
            hits.extend(pairs.filter_map(|pair| self.hit_of(world, pair)));
        }
    }

    fn motion(&self, collider: ColliderHandle) -> Motion {
        let saved = self.before.get(slot_of(collider)).copied();
        saved.filter(|motion| motion.stamp == self.stamp).unwrap_or_default()
    }

    fn hit_of(&self, world: &PhysicsWorld, pair: &ContactPair) -> Option<Hit> {
        let (motion1, motion2) = (self.motion(pair.collider1), self.motion(pair.collider2));
        let most = (motion1.linear - motion2.linear).length() + motion1.swing() + motion2.swing();
        if !(motion1.is_fast(self.rule) || motion2.is_fast(self.rule))
            || units::length_from_engine(most) <= self.rule.min_speed
            || self.touching.binary_search(&slots_of(pair)).is_ok()
        {
            return None;
        }
        let first = compounds::owner_of(world.colliders.get(pair.collider1)?)?;
        let second = compounds::owner_of(world.colliders.get(pair.collider2)?)?;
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
        let whole_speed = (motion1.of_member() - motion2.of_member()).length();
        let speed = units::length_from_engine(if self.rule.is_whole_speed { whole_speed } else { speed });
        (speed > self.rule.min_speed).then(|| {
            let [a, b] = [first, second].map(|body| EntityId::of(&world.bodies[body]));
            let (on_first, on_second) = manifold.data.solver_contact_world_points(contact, &world.bodies);
            let point = units::vector_from_engine((on_first + on_second) / 2.0);
            let motions = if a > b { [motion1, motion2] } else { [motion2, motion1] };
            let motions = motions.map(|motion| {
                (units::vector_from_engine(motion.of_member()), units::angle_from_engine(motion.angular))
            });
            Hit { entity_ids: [a.max(b), a.min(b)], speed, point, motions }
        })
    }
}

pub fn touches(pair: &ContactPair) -> bool {
    pair.total_impulse_magnitude() > 0.0
        || pair
            .solver_manifolds()
            .iter()
            .flat_map(|manifold| &manifold.data.solver_contacts)
            .any(|contact| contact.dist < TOUCHING)
}

fn slots_of(pair: &ContactPair) -> [usize; 2] {
    [pair.collider1, pair.collider2].map(slot_of)
}

fn slot_of(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
