//! Measures how far heavy bodies have sunk into light ones.
//!
//! rapier's contact is a spring as stiff as the lighter body is heavy, so it gives by the ratio of the masses.

use fnv::{FnvHashMap, FnvHashSet};
use rapier2d::math::Vector;
use rapier2d::prelude::{PhysicsWorld, QueryFilter, RigidBody, RigidBodyHandle};

use super::piles::{LEAST_PILE_RATIO, StackedBody, UNLIKE_RATIO, borne_masses};

/// Bodies that differ less in mass are left to rapier.
const LEAST_RATIO: f32 = 50.0;
/// In metres: how far a light body may be pressed together.
const TOLERANCE: f32 = 0.01;
/// The cosine of the widest angle between a push and what resists it.
const OPPOSED: f32 = 0.5;

/// The range and the sum of the masses of all dynamic bodies that the world has had, in kg.
#[derive(Clone, Copy)]
pub struct Masses {
    least: f32,
    most: f32,
    sum: f32,
}

impl Default for Masses {
    fn default() -> Self {
        Self { least: f32::INFINITY, most: 0.0, sum: 0.0 }
    }
}

impl Masses {
    pub fn include(&mut self, body: &RigidBody) {
        if body.is_dynamic() {
            (self.least, self.most) = (self.least.min(body.mass()), self.most.max(body.mass()));
            self.sum += body.mass();
        }
    }

    fn differ_widely(self) -> bool {
        self.most >= LEAST_RATIO * self.least
    }

    /// Whether the bodies, piled up, could be too heavy for one of this mass.
    fn could_pile_on(self, mass: f32) -> bool {
        self.most >= UNLIKE_RATIO as f32 * mass && self.sum >= LEAST_PILE_RATIO as f32 * mass
    }

    /// The presses of heavier bodies on those that bear a pile of many times their mass.
    fn presses_under_piles(self, world: &PhysicsWorld) -> Vec<Press> {
        if !self.could_pile_on(self.least) || world.gravity == Vector::ZERO {
            return Vec::new();
        }
        let down = world.gravity.normalize();
        let mut presses = Vec::new();
        for (handle, body) in world.active_bodies() {
            // Few bodies pass this, and it spares the others the weighing of the pile.
            let least_impulse = LEAST_PILE_RATIO as f32 / 2.0
                * body.mass()
                * world.gravity.length()
                * world.integration_parameters.dt;
            let pairs = body.colliders().iter().flat_map(|collider| world.contact_pairs_with(*collider));
            if !body.is_dynamic()
                || !self.could_pile_on(body.mass())
                || pairs.map(|pair| pair.total_impulse_magnitude()).sum::<f32>() < least_impulse
            {
                continue;
            }
            let is_from_heavier = |press: &Press| {
                let upper = &world.bodies[press.on];
                press.way.dot(down) < -OPPOSED
                    && upper.is_dynamic()
                    && upper.mass() >= UNLIKE_RATIO as f32 * body.mass()
            };
            let upward = presses_of(world, handle).filter(is_from_heavier);
            presses.extend(upward.map(|press| Press { on: handle, way: -press.way, ..press }));
        }
        if !presses.is_empty() {
            let borne = awake_loads(world, down);
            presses.retain(|press| {
                borne[&press.on] >= LEAST_PILE_RATIO * f64::from(world.bodies[press.on].mass())
            });
        }
        presses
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
        let (mut squeezing, mut seen) = (self.presses_under_piles(world), FnvHashSet::default());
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
                open.extend(press.onward(world));
                squeezing.extend((load.mass() >= LEAST_RATIO * body.mass()).then_some(press));
            }
        }
        let (mut deepest, mut is_sinking) = (0.0_f32, false);
        for press in squeezing {
            // What nothing holds is pushed away, and a joint holds without a depth of its own.
            let by_joint = world.impulse_joints_with(press.on).next().map(|_| (0.0, 0.0));
            for (depth, before) in
                press.onward(world).map(|next| (next.depth, next.depth_before)).chain(by_joint)
            {
                deepest = deepest.max((press.depth + depth) / TOLERANCE);
                is_sinking |= press.depth + depth > TOLERANCE.max(press.depth_before + before);
            }
        }
        (deepest, is_sinking)
    }
}

/// The mass that each awake dynamic body bears, in kg.
fn awake_loads(world: &PhysicsWorld, down: Vector) -> FnvHashMap<RigidBodyHandle, f64> {
    let awake: Vec<_> = world.active_bodies().filter(|(_, body)| body.is_dynamic()).collect();
    let indices: FnvHashMap<_, _> =
        awake.iter().enumerate().map(|(index, (handle, _))| (*handle, index)).collect();
    let mut piled = Vec::new();
    for &(handle, body) in &awake {
        let pressed =
            presses_of(world, handle).filter(|press| press.way.dot(down) > OPPOSED).map(|press| press.on);
        let joined = world.impulse_joints.attached_joints(handle).flat_map(|(a, b, ..)| [a, b]);
        let is_lower = |other: &RigidBodyHandle| {
            (world.bodies[*other].center_of_mass() - body.center_of_mass()).dot(down) > TOLERANCE
        };
        let mut supports: Vec<_> =
            pressed.chain(joined.filter(is_lower)).map(|support| indices.get(&support).copied()).collect();
        supports.sort_unstable();
        supports.dedup();
        piled.push(StackedBody { mass: body.mass().into(), supports });
    }
    awake.iter().map(|(handle, _)| *handle).zip(borne_masses(&piled)).collect()
}

/// A contact that bore a load in the last step.
#[derive(Clone, Copy)]
struct Press {
    on: RigidBodyHandle,
    way: Vector,
    /// In metres, after the step and before it.
    depth: f32,
    depth_before: f32,
}

impl Press {
    /// Those by which the pressed body passes it on.
    fn onward(self, world: &PhysicsWorld) -> impl Iterator<Item = Self> {
        presses_of(world, self.on).filter(move |next| next.way.dot(self.way) > OPPOSED)
    }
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
