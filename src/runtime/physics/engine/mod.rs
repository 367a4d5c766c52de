//! rapier's world, tuned to play like Box2D. Stored solutions depend on every value here.

mod corners;
mod filters;
mod hits;
mod hook;
mod seams;
mod sleep;
mod springs;
mod sweeps;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::BoundingVolume as _;
use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderHandle, IntegrationParameters, PhysicsWorld, RigidBody, RigidBodyHandle,
    RigidBodyType,
};

pub use self::filters::Filter;
use self::filters::Filters;
use self::hits::HitFinder;
pub use self::hits::{Hit, HitRule, TOUCHING, touches};
use self::hook::ContactHook;
use self::seams::Seams;
use self::sleep::SleepGuard;
use self::springs::Dampings;
use self::sweeps::Sweeps;
use super::compounds::{self, Compounds, Edit};
use super::stiffening::refinement::{ITERATIONS, RELAX_PASSES, Refinement};
use super::stiffening::sinking::Masses;
use super::{Body, BodyDef, EntityId, STEP_SECONDS, collider};

/// In m/s. A slower body is about to sleep, so it does not wake the bodies ahead of it.
const WAKING_SPEED: f32 = 0.2;

/// What was done to the world since its last step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pending {
    Nothing,
    Values,
    /// Bodies or joints were added or removed, and rapier has not stepped since.
    Topology,
}

pub struct Engine {
    world: PhysicsWorld,
    pending: Pending,
    hit_finder: HitFinder,
    /// How many bodies are dynamic, awake or not.
    dynamic: usize,
    /// Of the dynamic bodies, once the level is built.
    pub masses: Masses,
    compounds: Compounds,
    refinement: Refinement,
    spring_dampings: Arc<Dampings>,
    seams: Arc<Seams>,
    filters: Filters,
    /// Set this before any body is added.
    pub mends_corners: bool,
    sleep_guard: SleepGuard,
    /// `None` for a world of loose pieces, which pass through each other anyway.
    sweeps: Option<Sweeps>,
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
            num_internal_stabilization_iterations: RELAX_PASSES,
            ..IntegrationParameters::default()
        };
        Self {
            world: PhysicsWorld { gravity, integration_parameters, ..PhysicsWorld::default() },
            pending: Pending::Values,
            hit_finder: HitFinder::default(),
            dynamic: 0,
            masses: Masses::default(),
            compounds: Compounds::default(),
            refinement: Refinement::NONE,
            spring_dampings: Arc::default(),
            seams: Arc::default(),
            filters: Filters::default(),
            mends_corners: false,
            sleep_guard: SleepGuard::default(),
            sweeps: None,
        }
    }

    pub fn finish_building(&mut self, hit_rule: HitRule) {
        self.hit_finder.rule = hit_rule;
        self.seams = Arc::new(Seams::find(&mut self.world, &self.filters));
        self.sweeps = Some(Sweeps::default());
        self.spring_dampings = Arc::new(springs::dampings_of(&self.world));
        springs::offset_numerical_damping(&mut self.world, &self.spring_dampings, Refinement::NONE.substep());
        for (_, body) in self.world.bodies.iter() {
            self.masses.include(body);
        }
    }

    pub fn refinement(&self) -> Refinement {
        self.refinement
    }

    pub fn refine(&mut self, to: Refinement) {
        if std::mem::replace(&mut self.refinement, to) != to {
            to.apply(&mut self.world);
            springs::offset_numerical_damping(&mut self.world, &self.spring_dampings, to.substep());
        }
    }

    pub fn compounds(&self) -> &Compounds {
        &self.compounds
    }

    /// Makes one body of these dynamic ones, each at the offset that comes with it.
    pub fn merge(&mut self, layout: &[(RigidBodyHandle, Pose)]) {
        for collider in self.compounds.merge(&mut self.world, layout) {
            self.hit_finder.insert(&self.world, collider);
        }
        self.masses.include(&self.world.bodies[self.mover_of(layout[0].0)]);
        self.mark_topology_changed();
    }

    /// Call this before each step.
    pub fn apply_edits_to_compounds(&mut self) {
        for collider in self.compounds.apply_edits(&mut self.world) {
            self.hit_finder.insert(&self.world, collider);
            self.mark_topology_changed();
        }
    }

    /// The body that rapier moves for this one: itself, or its carrier.
    pub fn mover_of(&self, handle: RigidBodyHandle) -> RigidBodyHandle {
        self.compounds.member(handle).map_or(handle, |member| member.carrier)
    }

    /// The body as the game knows it, which for a member of a compound is its stand-in.
    pub fn own_body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.compounds.member(handle).map(|member| &member.stand_in).or_else(|| self.bodies.get(handle))
    }

    /// The same, to be changed as `edit` says.
    pub fn edit(&mut self, handle: RigidBodyHandle, edit: Edit) -> Option<&mut RigidBody> {
        self.pending = self.pending.max(Pending::Values);
        self.compounds.edit(handle, edit).or_else(|| self.world.bodies.get_mut(handle))
    }

    /// The collider that collides for a body. A joint's anchor has none.
    pub fn collider_of(&self, handle: RigidBodyHandle) -> Option<ColliderHandle> {
        match self.compounds.member(handle) {
            Some(member) => Some(member.copy),
            None => self.bodies.get(handle)?.colliders().first().copied(),
        }
    }

    /// Call this once in each whole step, before rapier's.
    pub fn begin_step(&mut self) {
        self.sleep_guard.prepare(&mut self.world);
        if let Some(sweeps) = &mut self.sweeps {
            sweeps.crossings.clear();
        }
    }

    /// Each sensor with each body that went right through it in the last step.
    pub fn sensor_crossings(&self) -> &[[EntityId; 2]] {
        self.sweeps.as_ref().map_or(&[], |sweeps| &sweeps.crossings)
    }

    pub fn add(&mut self, def: &BodyDef<'_>) -> RigidBodyHandle {
        let (body, mut collider) = (def.build(), collider::build(def));
        if self.mends_corners && collider.shape().as_compound().is_some() {
            collider.set_active_hooks(collider.active_hooks() | ActiveHooks::MODIFY_SOLVER_CONTACTS);
        }
        self.mark_topology_changed();
        self.dynamic += usize::from(body.is_dynamic());
        let (handle, collider) = self.insert(body, collider);
        self.hit_finder.insert(&self.world, collider);
        if self.sweeps.is_some() {
            self.masses.include(&self.world.bodies[handle]);
        }
        handle
    }

    /// Call this before the body's first step.
    pub fn set_filter(&mut self, handle: RigidBodyHandle, filter: Filter) {
        let Some(collider) = self.collider_of(handle) else { return };
        let collider = &mut self.world.colliders[collider];
        collider.set_active_hooks(collider.active_hooks() | filter.hooks());
        self.filters.insert(handle, filter);
    }

    pub fn pass_each_other(&self, a: &Collider, b: &Collider) -> bool {
        self.filters.pass_each_other(a, b)
    }

    /// Wakes what touched the body.
    pub fn remove(&mut self, handle: RigidBodyHandle) {
        let was_dynamic = self.own_body(handle).is_some_and(RigidBody::is_dynamic);
        self.compounds.forget(&mut self.world, handle);
        if self.remove_body(handle).is_some() {
            self.mark_topology_changed();
            self.dynamic -= usize::from(was_dynamic);
        }
    }

    pub fn set_type(&mut self, handle: RigidBodyHandle, body_type: RigidBodyType) {
        let Some(body) = self.edit(handle, Edit::Structure) else { return };
        let was_dynamic = body.is_dynamic();
        body.set_body_type(body_type, true);
        self.dynamic = self.dynamic + usize::from(body_type.is_dynamic()) - usize::from(was_dynamic);
        self.mark_topology_changed();
    }

    pub fn body(&self, handle: RigidBodyHandle) -> Option<Body<'_>> {
        Some(Body { body: self.own_body(handle)?, collider: self.colliders.get(self.collider_of(handle)?)? })
    }

    pub fn body_with(&self, collider: ColliderHandle) -> Option<Body<'_>> {
        self.body(compounds::owner_of(self.colliders.get(collider)?)?)
    }

    pub fn all_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        let handles = self.rigid_bodies().map(|(handle, _)| handle);
        handles.filter(|handle| !self.compounds.is_carrier(*handle)).filter_map(|handle| self.body(handle))
    }

    pub fn awake_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.active_bodies().flat_map(|(_, body)| self.bodies_of(body))
    }

    /// The body itself, or the members of a carrier.
    pub fn bodies_of<'a>(&'a self, body: &'a RigidBody) -> impl Iterator<Item = Body<'a>> {
        body.colliders().iter().filter_map(move |handle| {
            let collider = self.colliders.get(*handle)?;
            if compounds::is_copy(collider) { self.body_with(*handle) } else { Some(Body { body, collider }) }
        })
    }

    /// Call this when a body or a joint is added or removed.
    pub fn mark_topology_changed(&mut self) {
        self.pending = Pending::Topology;
    }

    pub fn has_topology_changed(&self) -> bool {
        self.pending == Pending::Topology
    }

    pub fn follow_carriers(&mut self) {
        self.compounds.follow_carriers(&self.world);
    }

    pub fn mark_stepped(&mut self) {
        if !self.has_topology_changed() {
            self.pending = Pending::Nothing;
        }
    }

    /// Whether a step would move nothing. rapier's would still take time for each sleeper.
    pub fn is_idle(&self) -> bool {
        self.pending == Pending::Nothing && self.islands.num_active_bodies() == 0
    }

    /// Chooses between whole steps and one substep per solver iteration. Returns the substeps per step.
    pub fn divide_steps(&mut self, by_iteration: bool) -> usize {
        let iterations = ITERATIONS * self.refinement.substeps;
        let parts = if by_iteration { iterations } else { 1 };
        self.integration_parameters.dt = STEP_SECONDS as f32 / parts as f32;
        self.integration_parameters.num_solver_iterations = iterations / parts;
        parts
    }

    /// Lets rapier register added and removed bodies and joints. Returns whether there were any.
    pub fn sync_topology(&mut self) -> bool {
        let has_topology_changed = self.has_topology_changed();
        if has_topology_changed {
            self.pending = Pending::Values;
            // A step of no length makes new bodies count as awake, and wakes what lost its support.
            self.advance(0.0);
        }
        has_topology_changed
    }

    /// Takes one of rapier's steps, and adds its hits to `hits`, some of them twice.
    pub fn advance_with_hits(&mut self, hits: &mut Vec<Hit>) {
        let has_sleepers = self.hit_finder.before_step(&self.world) < self.dynamic;
        if has_sleepers && self.wake_what_is_about_to_be_hit() {
            self.hit_finder.before_step(&self.world);
        }
        if let Some(sweeps) = &mut self.sweeps {
            sweeps.before_step(&self.world);
        }
        self.advance(1.0);
        self.hit_finder.after_step(&self.world, hits);
        if let Some(sweeps) = &mut self.sweeps {
            sweeps.after_step(&mut self.world, &self.compounds, &self.filters);
        }
    }

    /// By `fraction` of rapier's step.
    pub fn advance(&mut self, fraction: f32) {
        let dt = self.integration_parameters.dt;
        self.integration_parameters.dt = dt * fraction;
        let hook = ContactHook {
            seams: &self.seams,
            compounds: &self.compounds,
            filters: &self.filters,
            mends_corners: self.mends_corners,
        };
        self.world.step_with_events(&hook, &());
        self.integration_parameters.dt = dt;
    }

    /// Wakes the sleepers that a moving body could touch in the coming step.
    ///
    /// When a contact wakes an island, rapier leaves that island's own contacts unsolved for the
    /// step, and a struck box sinks into the ground. Only moving bodies wake others: waking
    /// restarts an island's sleep timer, so two resting neighbours would keep each other up.
    /// Returns whether it woke any.
    fn wake_what_is_about_to_be_hit(&mut self) -> bool {
        let margin = self.integration_parameters.prediction_distance();
        let queries = self.query_pipeline();
        let sleepers: Vec<RigidBodyHandle> = self
            .active_bodies()
            .flat_map(|(_, body)| body.colliders().iter().map(move |collider| (body, *collider)))
            .filter_map(|(body, collider)| {
                let collider = self.colliders.get(collider)?;
                let reach = collider.compute_aabb();
                let velocity = body.linvel() + compounds::arm_of(body, collider).perp() * body.angvel();
                let speed = velocity.length() + body.angvel().abs() * reach.half_extents().length();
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
        for sleeper in &sleepers {
            self.wake_up(*sleeper, false);
        }
        !sleepers.is_empty()
    }
}

pub fn are_within(a: &Collider, b: &Collider, gap: f32) -> bool {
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
        Self {
            world,
            hit_finder: self.hit_finder.clone(),
            compounds: self.compounds.clone(),
            spring_dampings: self.spring_dampings.clone(),
            seams: self.seams.clone(),
            filters: self.filters.clone(),
            sleep_guard: self.sleep_guard.clone(),
            sweeps: self.sweeps.clone(),
            ..*self
        }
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
        self.pending = self.pending.max(Pending::Values);
        &mut self.world
    }
}
