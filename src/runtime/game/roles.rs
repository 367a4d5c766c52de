//! Looks entities up by role, and respawns them.

use std::sync::Arc;

use super::{EntityId, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::physics::Body;
use crate::runtime::prefab::{Role, Spec};

impl World {
    /// The living objects of any role but [`Role::Block`], oldest first.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = EntityId> {
        self.by_role.range((role, EntityId(0))..=(role, EntityId(u32::MAX))).map(|(_, id)| *id)
    }

    pub fn pigs_left(&self) -> u32 {
        self.with_role(Role::Pig).count() as u32
    }

    pub(super) fn nearest(&self, among: impl Iterator<Item = EntityId>, to: Point) -> Option<Body<'_>> {
        let distance = |body: &Body<'_>| body.position().distance_squared(to);
        among.filter_map(|id| self.body(id)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// From a point to an object's outline: 0 inside it, and infinite once it is gone.
    pub(super) fn gap(&self, from: Point, to: EntityId) -> f64 {
        self.body(to).map_or(f64::INFINITY, |body| self.entity(to).spec.shape.distance(body.pose(), from))
    }

    /// What an object `spawns`.
    pub(super) fn spawned_by(&self, id: EntityId) -> Option<Arc<Spec>> {
        self.catalog().prefab(self.entity(id).spec.behaviours.spawns.as_ref()?).ok().cloned()
    }
}

/// An object that a rule set needs for the whole game, and so respawns when it is destroyed.
#[derive(Clone, Copy)]
pub struct Actor {
    pub id: EntityId,
    /// Where the designer put it.
    pub home: Pose,
}

impl Actor {
    pub fn all(world: &World, role: Role) -> impl Iterator<Item = Self> {
        world.with_role(role).filter_map(|id| Some(Self { id, home: world.body(id)?.pose() }))
    }

    pub fn first(world: &World, role: Role) -> Option<Self> {
        Self::all(world, role).next()
    }

    pub fn position(self, world: &World) -> Point {
        world.body(self.id).map_or(self.home.position, Body::position)
    }

    pub fn velocity(self, world: &World) -> Point {
        world.body(self.id).map_or(Point::ZERO, Body::velocity)
    }

    pub fn reach(self, world: &World) -> f64 {
        world.entity(self.id).spec.reach()
    }

    pub fn is_gone(self, world: &World) -> bool {
        world.body(self.id).is_none()
    }

    /// Puts it at rest at `pose`, as a new body if the old one is gone.
    pub fn put(&mut self, world: &mut World, pose: Pose) {
        let entity = world.entity(self.id);
        let (body, spec) = (entity.body, entity.spec.clone());
        if self.is_gone(world) {
            self.id = world.spawn(spec, pose, Point::ZERO);
        } else {
            world.physics.set_pose(body, pose);
            world.physics.set_motion(body, Point::ZERO, 0.0);
        }
    }

    pub fn go_home(&mut self, world: &mut World) {
        self.put(world, self.home);
    }
}
