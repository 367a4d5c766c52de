//! rapier's world, tuned to play like Box2D. Stored solutions depend on every value here.

use std::ops::{Deref, DerefMut};

use rapier2d::math::Vector;
use rapier2d::parry::bounding_volume::BoundingVolume as _;
use rapier2d::prelude::{IntegrationParameters, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::STEP_SECONDS;

/// In m/s. Anything slower is about to sleep itself, and wakes nothing ahead of it.
const WAKING_SPEED: f32 = 0.2;

pub struct Engine(PhysicsWorld);

impl Engine {
    pub fn new(gravity: Vector) -> Self {
        let integration_parameters = IntegrationParameters {
            dt: STEP_SECONDS as f32,
            // Without this a fast bounce gets the wrong spin.
            friction_in_bias_pass: true,
            // With both on, tall levels never fall asleep.
            contact_recycling: false,
            // With one pass, a pyramid of 5,050 boxes keeps trembling; with two it sleeps.
            num_internal_stabilization_iterations: 2,
            ..IntegrationParameters::default()
        };
        Self(PhysicsWorld { gravity, integration_parameters, ..PhysicsWorld::default() })
    }

    /// Wakes the sleepers that a moving body could touch in the coming step.
    ///
    /// When a contact wakes an island, rapier leaves that island's own contacts unsolved for the
    /// step, and a struck box sinks into the ground. Only moving bodies wake others: waking
    /// restarts an island's sleep timer, so two resting neighbours would keep each other up.
    pub fn wake_what_is_about_to_be_hit(&mut self) {
        let margin = self.integration_parameters.prediction_distance();
        let queries = self.query_pipeline();
        let sleepers: Vec<RigidBodyHandle> = self
            .active_bodies()
            .flat_map(|(_, body)| body.colliders().iter().map(move |collider| (body, *collider)))
            .filter_map(|(body, collider)| {
                let reach = self.colliders.get(collider)?.compute_aabb();
                is_moving(body, reach.half_extents().length()).then(|| reach.loosened(margin))
            })
            .flat_map(|reach| queries.intersect_aabb_conservative(reach))
            .filter_map(|(_, collider)| collider.parent())
            .filter(|&other| self.bodies.get(other).is_some_and(|b| b.is_dynamic() && b.is_sleeping()))
            .collect();
        for sleeper in sleepers {
            self.wake_up(sleeper, false);
        }
    }
}

fn is_moving(body: &RigidBody, radius: f32) -> bool {
    body.linvel().length() + body.angvel().abs() * radius > WAKING_SPEED
}

impl Clone for Engine {
    /// The pipelines are scratch space, so fresh ones step alike.
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..PhysicsWorld::default()
        })
    }
}

impl Deref for Engine {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Engine {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
