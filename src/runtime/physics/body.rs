use std::hash::Hasher;

use rapier2d::prelude::{Collider, PhysicsWorld, RigidBody, RigidBodyHandle, RigidBodyType};

use super::{BodyKind, EntityId, collider, compounds, units};
use crate::runtime::geometry::{Point, Pose, Rect, Shape};

/// A body's handle. It stays safe to use after the body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyId(pub(super) RigidBodyHandle);

impl EntityId {
    pub(super) fn of(body: &RigidBody) -> Self {
        Self(body.user_data as u32)
    }

    pub(super) fn of_collider(world: &PhysicsWorld, collider: &Collider) -> Option<Self> {
        Some(Self::of(world.bodies.get(compounds::owner_of(collider)?)?))
    }
}

/// A read-only view of a body.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(super) body: &'a RigidBody,
    pub(super) collider: &'a Collider,
}

impl Body<'_> {
    pub fn entity_id(self) -> EntityId {
        EntityId::of(self.body)
    }

    pub fn kind(self) -> BodyKind {
        match self.body.body_type() {
            RigidBodyType::Dynamic => BodyKind::Dynamic,
            RigidBodyType::Fixed => BodyKind::Static,
            _ => BodyKind::Kinematic,
        }
    }

    pub fn position(self) -> Point {
        units::vector_from_engine(self.body.translation())
    }

    pub fn pose(self) -> Pose {
        units::pose_from_engine(self.body.position())
    }

    /// In px/s.
    pub fn velocity(self) -> Point {
        units::vector_from_engine(self.body.linvel())
    }

    /// In degrees/s, clockwise.
    pub fn spin(self) -> f64 {
        units::angle_from_engine(self.body.angvel())
    }

    pub fn is_asleep(self) -> bool {
        self.body.is_sleeping()
    }

    /// Whether it moved too much in the last step to start falling asleep.
    pub fn is_moving(self) -> bool {
        self.kind() != BodyKind::Static
            && !self.is_asleep()
            && self.body.activation().time_since_can_sleep == 0.0
    }

    pub fn is_sensor(self) -> bool {
        self.collider.is_sensor()
    }

    /// In kg.
    pub fn mass(self) -> f64 {
        self.body.mass().into()
    }

    /// In joules.
    pub fn kinetic_energy(self) -> f64 {
        self.body.kinetic_energy().into()
    }

    pub fn centre_of_mass(self) -> Point {
        units::vector_from_engine(self.body.center_of_mass())
    }

    pub fn velocity_at(self, point: Point) -> Point {
        units::vector_from_engine(self.body.velocity_at_point(units::vector_to_engine(point)))
    }

    pub fn bounds(self) -> Rect {
        // The collider's own pose lags behind one that was set until the next step.
        let bounds = self.collider.shape().compute_aabb(self.body.position());
        Rect::between(units::vector_from_engine(bounds.mins), units::vector_from_engine(bounds.maxs))
    }

    /// The convex shapes that really collide, about the body's pose.
    pub fn collider_shapes(self) -> Vec<Shape> {
        collider::shapes_of(self.collider)
    }

    /// Feeds the exact state to `hasher`, in the same byte order on every platform.
    pub fn hash_state(self, hasher: &mut impl Hasher) {
        let (pose, velocity) = (self.body.position(), self.body.linvel());
        let numbers = [
            pose.translation.x,
            pose.translation.y,
            pose.rotation.re,
            pose.rotation.im,
            velocity.x,
            velocity.y,
            self.body.angvel(),
            self.body.activation().time_since_can_sleep,
        ];
        for number in numbers {
            hasher.write(&number.to_le_bytes());
        }
        hasher.write_u8(self.is_asleep().into());
    }
}
