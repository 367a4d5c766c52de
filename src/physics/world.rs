use rapier2d::prelude::RigidBody;

use super::engine::Engine;
use super::hits::HitFinder;
use super::{Body, BodyDef, BodyId, BodyKind, Hit, collider, units};
use crate::geometry::Point;

/// Bodies under gravity. A clone steps bit for bit as its original does.
#[derive(Clone)]
pub struct PhysicsWorld {
    engine: Engine,
    hit_finder: HitFinder,
    /// Bodies were added or removed since the last step, and rapier has yet to see it.
    disturbed: bool,
}

impl PhysicsWorld {
    /// `gravity` is in px/s².
    pub fn new(gravity: Point) -> Self {
        let engine = Engine::new(units::vector_to_engine(gravity));
        Self { engine, hit_finder: HitFinder::default(), disturbed: false }
    }

    pub fn add(&mut self, def: &BodyDef<'_>) -> BodyId {
        self.disturbed = true;
        BodyId(self.engine.insert(def.build(), collider::build(def.shape, def.surface)).0)
    }

    /// Removes a body and wakes what touched it. A body that is already gone is left so.
    pub fn remove(&mut self, id: BodyId) {
        self.disturbed |= self.engine.remove_body(id.0).is_some();
    }

    pub fn body(&self, id: BodyId) -> Option<Body<'_>> {
        self.view(self.engine.bodies.get(id.0)?)
    }

    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.engine.rigid_bodies().filter_map(|(_, body)| self.view(body))
    }

    /// The bodies that can have moved in the last step.
    pub fn awake_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.engine.active_bodies().filter_map(|(_, body)| self.view(body))
    }

    /// Whether every dynamic body is asleep.
    pub fn is_settled(&self) -> bool {
        !self.disturbed && self.awake_bodies().all(|body| body.kind() != BodyKind::Dynamic)
    }

    /// Strikes a body at `point` with an impulse in kg·px/s, waking it.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Point, point: Point) {
        let Some(body) = self.engine.bodies.get_mut(id.0) else { return };
        body.apply_impulse_at_point(units::vector_to_engine(impulse), units::vector_to_engine(point), true);
        self.engine.wake_up(id.0, true);
    }

    /// Advances one fixed step, and returns its hits.
    pub fn step(&mut self) -> Vec<Hit> {
        if std::mem::take(&mut self.disturbed) {
            // A step of no length makes new bodies count as awake, and wakes what lost its support.
            let dt = std::mem::take(&mut self.engine.integration_parameters.dt);
            self.engine.step();
            self.engine.integration_parameters.dt = dt;
        }
        self.engine.wake_what_is_about_to_be_hit();
        self.hit_finder.before_step(&self.engine);
        self.engine.step();
        self.hit_finder.after_step(&self.engine)
    }

    fn view<'a>(&'a self, body: &'a RigidBody) -> Option<Body<'a>> {
        Some(Body { body, collider: self.engine.colliders.get(*body.colliders().first()?)? })
    }
}
