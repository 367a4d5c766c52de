use rapier2d::prelude::{RigidBody, RigidBodyBuilder};

use super::engine::Engine;
use super::hits::HitFinder;
use super::{Body, BodyDef, BodyId, BodyKind, Contact, Hit, Link, collider, contact, units};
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
        BodyId(self.engine.insert(def.build(), collider::build(def.shape, def.surface, def.sensor)).0)
    }

    /// Removes a body and wakes what touched it. A body that is already gone is left so.
    pub fn remove(&mut self, id: BodyId) {
        self.disturbed |= self.engine.remove_body(id.0).is_some();
    }

    /// Joins two bodies. `None` is the fixed world, at the other body's pose.
    pub fn join(&mut self, ends: [Option<BodyId>; 2], link: Link) {
        let Some(pose) = ends.iter().flatten().find_map(|id| Some(*self.engine.bodies.get(id.0)?.position()))
        else {
            return;
        };
        let [first, second] = ends.map(|end| {
            end.map_or_else(|| self.engine.insert_body(RigidBodyBuilder::fixed().pose(pose)), |id| id.0)
        });
        if let (Some(a), Some(b)) = (self.engine.bodies.get(first), self.engine.bodies.get(second)) {
            let joint = link.build(a, b);
            self.engine.insert_impulse_joint(first, second, joint);
            self.disturbed = true;
        }
    }

    /// For each joint: the first body, its anchor, the second's anchor, and the second body.
    pub fn joint_paths(&self) -> impl Iterator<Item = [Point; 4]> {
        self.engine.impulse_joints().filter_map(|(_, joint)| {
            let end = |body, local_anchor| {
                let body: &RigidBody = self.engine.bodies.get(body)?;
                let anchor = *body.position() * local_anchor;
                // The fixed world has no centre to draw a line to.
                Some((if body.colliders().is_empty() { anchor } else { body.translation() }, anchor))
            };
            let (a, b) = (
                end(joint.body1(), joint.data.local_anchor1())?,
                end(joint.body2(), joint.data.local_anchor2())?,
            );
            let path = [a.0, a.1, b.1, b.0];
            Some(path.map(units::vector_from_engine))
        })
    }

    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.engine.contact_pairs().flat_map(|pair| contact::of_pair(&self.engine, pair))
    }

    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = Contact> {
        let colliders = self.engine.bodies.get(id.0).into_iter().flat_map(RigidBody::colliders);
        colliders
            .flat_map(|collider| self.engine.contact_pairs_with(*collider))
            .flat_map(|pair| contact::of_pair(&self.engine, pair))
    }

    /// The force that passes through a body, in newtons: it is pressed from both sides, so half
    /// of all that presses on it.
    pub fn load_on(&self, id: BodyId) -> f64 {
        self.contacts_of(id).map(|contact| contact.force).sum::<f64>() / 2.0 + 0.0
    }

    pub fn awake_count(&self) -> usize {
        self.engine.islands.num_active_bodies()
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
