//! rapier's world, tuned to play like Box2D. Stored solutions depend on every value here.

use std::ops::{Deref, DerefMut};

use rapier2d::math::Vector;
use rapier2d::parry::bounding_volume::BoundingVolume as _;
use rapier2d::prelude::{Collider, IntegrationParameters, PhysicsWorld, RigidBodyHandle};

use super::STEP_SECONDS;
use super::belt::Belts;

/// In m/s. Anything slower is about to sleep itself, and wakes nothing ahead of it.
const WAKING_SPEED: f32 = 0.2;

const ITERATIONS: usize = 4;

pub struct Engine {
    world: PhysicsWorld,
    /// Nothing was changed since [`Self::mark_stepped`].
    is_untouched: bool,
}

impl Engine {
    pub fn new(gravity: Vector) -> Self {
        let integration_parameters = IntegrationParameters {
            dt: STEP_SECONDS as f32,
            num_solver_iterations: ITERATIONS,
            // Keeps chains from stretching.
            warmstart_joints: true,
            // Without this a fast bounce gets the wrong spin.
            friction_in_bias_pass: true,
            // With both on, tall levels never fall asleep.
            contact_recycling: false,
            // With one pass, a pyramid of 5,050 boxes keeps trembling; with two it sleeps.
            num_internal_stabilization_iterations: 2,
            ..IntegrationParameters::default()
        };
        Self {
            world: PhysicsWorld { gravity, integration_parameters, ..PhysicsWorld::default() },
            is_untouched: false,
        }
    }

    pub fn mark_stepped(&mut self) {
        self.is_untouched = true;
    }

    /// Whether a step would move nothing. rapier's would still take time for each sleeper.
    pub fn is_idle(&self) -> bool {
        self.is_untouched && self.islands.num_active_bodies() == 0
    }

    /// Says how many calls of [`Self::advance`] make a whole step from now on.
    pub fn divide_steps(&mut self, by_iteration: bool) -> usize {
        let parts = if by_iteration { ITERATIONS } else { 1 };
        self.integration_parameters.dt = STEP_SECONDS as f32 / parts as f32;
        self.integration_parameters.num_solver_iterations = ITERATIONS / parts;
        parts
    }

    /// By `share` of rapier's step.
    pub fn advance(&mut self, share: f32) {
        let dt = self.integration_parameters.dt;
        self.integration_parameters.dt = dt * share;
        self.step_with_events(&Belts, &());
        self.integration_parameters.dt = dt;
    }

    /// Wakes the sleepers that a moving body could touch in the coming step.
    ///
    /// When a contact wakes an island, rapier leaves that island's own contacts unsolved for the
    /// step, and a struck box sinks into the ground. Only moving bodies wake others: waking
    /// restarts an island's sleep timer, so two resting neighbours would keep each other up.
    /// Says whether it woke any.
    pub fn wake_what_is_about_to_be_hit(&mut self) -> bool {
        let margin = self.integration_parameters.prediction_distance();
        let queries = self.query_pipeline();
        let sleepers: Vec<RigidBodyHandle> = self
            .active_bodies()
            .flat_map(|(_, body)| body.colliders().iter().map(move |collider| (body, *collider)))
            .filter_map(|(body, collider)| {
                let collider = self.colliders.get(collider)?;
                let reach = collider.compute_aabb();
                let speed = body.linvel().length() + body.angvel().abs() * reach.half_extents().length();
                let is_machine = body.is_kinematic();
                (speed > WAKING_SPEED).then(|| {
                    (
                        reach.loosened(margin),
                        is_machine.then_some((collider, margin + speed * STEP_SECONDS as f32)),
                    )
                })
            })
            .flat_map(|(reach, machine)| {
                let near = queries.intersect_aabb_conservative(reach).map(|(_, other)| other);
                // A machine never rests, so it must not keep awake what only lies within its bounds.
                near.filter(move |other| machine.is_none_or(|(machine, gap)| are_within(machine, other, gap)))
            })
            .filter_map(Collider::parent)
            .filter(|&other| self.bodies.get(other).is_some_and(|b| b.is_dynamic() && b.is_sleeping()))
            .collect();
        sleepers.iter().for_each(|sleeper| self.wake_up(*sleeper, false));
        !sleepers.is_empty()
    }
}

fn are_within(a: &Collider, b: &Collider, gap: f32) -> bool {
    let distance = rapier2d::parry::query::distance(a.position(), a.shape(), b.position(), b.shape());
    !distance.is_ok_and(|apart| apart.distance > gap)
}

impl Clone for Engine {
    /// The pipelines are scratch space, so fresh ones step alike.
    fn clone(&self) -> Self {
        let world = PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..PhysicsWorld::default()
        };
        Self { world, is_untouched: self.is_untouched }
    }
}

impl Deref for Engine {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.world
    }
}

impl DerefMut for Engine {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        self.is_untouched = false;
        &mut self.world
    }
}
