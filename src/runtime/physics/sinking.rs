//! Measures how far heavy bodies have sunk into light ones.
//!
//! rapier's contact is a spring as stiff as the lighter body is heavy, so it gives by the ratio of the masses.

use fnv::FnvHashSet;
use rapier2d::math::Vector;
use rapier2d::prelude::{PhysicsWorld, QueryFilter, RigidBody, RigidBodyHandle};

/// Bodies that differ less in mass are left to rapier.
const LEAST_RATIO: f32 = 50.0;
/// The greatest ratio of masses that a stack is sure to bear.
pub const MAX_MASS_RATIO: f64 = 1000.0;
/// In metres: how far a light body may be pressed together.
const TOLERANCE: f32 = 0.01;
/// The cosine of the widest angle between a push and what resists it.
const OPPOSED: f32 = 0.5;

/// The range of the masses of all dynamic bodies that the world has had, in kg.
#[derive(Clone, Copy)]
pub struct Masses {
    least: f32,
    most: f32,
}

impl Default for Masses {
    fn default() -> Self {
        Self { least: f32::INFINITY, most: 0.0 }
    }
}

impl Masses {
    pub fn include(&mut self, body: &RigidBody) {
        if body.is_dynamic() {
            (self.least, self.most) = (self.least.min(body.mass()), self.most.max(body.mass()));
        }
    }

    pub fn differ_widely(self) -> bool {
        self.most >= LEAST_RATIO * self.least
    }

    fn awake_heavy_bodies(self, world: &PhysicsWorld) -> impl Iterator<Item = (RigidBodyHandle, &RigidBody)> {
        let awake = self.differ_widely().then(|| world.active_bodies()).into_iter().flatten();
        awake.filter(move |(_, body)| body.is_dynamic() && body.mass() >= LEAST_RATIO * self.least)
    }

    /// Whether an awake body is at one that is far lighter.
    pub fn has_heavy_at_light(self, world: &PhysicsWorld) -> bool {
        self.awake_heavy_bodies(world).any(|(_, heavy)| {
            let areas = heavy.colliders().iter().map(|collider| world.colliders[*collider].compute_aabb());
            let near =
                areas.flat_map(|area| world.intersect_aabb_conservative(area, QueryFilter::only_dynamic()));
            near.filter_map(|(_, collider)| collider.parent())
                .any(|other| heavy.mass() >= LEAST_RATIO * world.bodies[other].mass())
        })
    }

    /// Call this after each step. Returns the deepest sinking as a share of the tolerance, and whether any is over
    /// that and going on.
    pub fn measure(self, world: &PhysicsWorld) -> (f32, bool) {
        let mut heavy: Vec<_> = self.awake_heavy_bodies(world).collect();
        heavy.sort_by(|a, b| b.1.mass().total_cmp(&a.1.mass()));
        let (mut deepest, mut is_sinking, mut seen) = (0.0_f32, false, FnvHashSet::default());
        for (source, load) in heavy {
            let mut open: Vec<_> = presses_of(world, source).collect();
            while let Some(press) = open.pop() {
                let body = &world.bodies[press.on];
                if !body.is_dynamic()
                    || body.mass() >= load.mass()
                    || !seen.insert((press.on, press.way.y > 0.0))
                {
                    continue;
                }
                let onward: Vec<_> =
                    presses_of(world, press.on).filter(|next| next.way.dot(press.way) > OPPOSED).collect();
                if load.mass() >= LEAST_RATIO * body.mass() {
                    // What nothing holds is pushed away, and a joint holds without a depth of its own.
                    let by_joint = world.impulse_joints_with(press.on).next().map(|_| (0.0, 0.0));
                    for (depth, before) in
                        onward.iter().map(|next| (next.depth, next.depth_before)).chain(by_joint)
                    {
                        deepest = deepest.max((press.depth + depth) / TOLERANCE);
                        is_sinking |= press.depth + depth > TOLERANCE.max(press.depth_before + before);
                    }
                }
                open.extend(onward);
            }
        }
        (deepest, is_sinking)
    }
}

/// A contact that bore a load in the last step.
struct Press {
    on: RigidBodyHandle,
    way: Vector,
    /// In metres, after the step and before it.
    depth: f32,
    depth_before: f32,
}

fn presses_of(world: &PhysicsWorld, body: RigidBodyHandle) -> impl Iterator<Item = Press> {
    let pairs =
        world.bodies[body].colliders().iter().flat_map(|collider| world.contact_pairs_with(*collider));
    let manifolds =
        pairs.filter(|pair| pair.total_impulse_magnitude() > 0.0).flat_map(|pair| pair.solver_manifolds());
    manifolds.filter_map(move |manifold| {
        let data = &manifold.data;
        let depths = data.solver_contacts.iter().map(|contact| {
            let (on_first, on_second) = data.solver_contact_world_points(contact, &world.bodies);
            ((on_first - on_second).dot(data.normal), -contact.dist)
        });
        let (depth, depth_before) = depths.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let (on, way) = if data.rigid_body1 == Some(body) {
            (data.rigid_body2?, data.normal)
        } else {
            (data.rigid_body1?, -data.normal)
        };
        Some(Press { on, way, depth, depth_before })
    })
}
