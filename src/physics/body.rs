use std::hash::Hasher;

use rapier2d::prelude::{Collider, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};

use super::{STEP_SECONDS, collider, units};
use crate::geometry::{Point, Pose, Rect, Shape};

/// In pixels. Covers the gap across which rapier makes a contact.
pub(super) const CONTACT_GAP: f64 = 1.0;

/// Names a body. It stays safe to use after the body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyId(pub(super) Home);

/// Where a body was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Main(RigidBodyHandle),
    /// In an annex, at this berth.
    Berth(u32),
}

/// The caller's own number for a body, which leads from a hit back to what was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner(pub u32);

impl Owner {
    pub(super) fn of(body: &RigidBody) -> Self {
        Self(body.user_data as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    /// Moved by gravity and by contacts.
    Dynamic,
    /// Never moves.
    Static,
    /// Keeps its velocity, whatever it meets.
    Kinematic,
}

/// What a body is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// In kg/m².
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
}

/// Everything needed to make a body.
#[derive(Clone, Debug)]
pub struct BodyDef<'a> {
    pub owner: Owner,
    pub kind: BodyKind,
    pub shape: &'a Shape,
    pub surface: Surface,
    pub pose: Pose,
    /// In px/s.
    pub velocity: Point,
    /// In degrees/s.
    pub spin: f64,
    /// Swept against other moving bodies too, so that it never passes through a thin one.
    pub continuous: bool,
    /// Takes up an area without colliding.
    pub sensor: bool,
    pub traits: Traits,
}

/// What few bodies have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    /// Starts asleep, and stays so until something touches it.
    pub asleep: bool,
    /// Its surface runs clockwise at this speed, in px/s.
    pub belt: f64,
    /// The rates at which speed and spin die away, per second.
    pub damping: f64,
    pub spin_damping: f64,
    pub gravity_scale: f64,
    /// Nothing that it meets can turn it.
    pub upright: bool,
    /// Passes through other bodies that have this too.
    pub aloof: bool,
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            asleep: false,
            belt: 0.0,
            damping: 0.0,
            spin_damping: 0.0,
            gravity_scale: 1.0,
            upright: false,
            aloof: false,
        }
    }
}

impl BodyDef<'_> {
    /// A dynamic body at rest.
    pub fn plain(owner: Owner, shape: &Shape, surface: Surface, pose: Pose) -> BodyDef<'_> {
        BodyDef {
            owner,
            kind: BodyKind::Dynamic,
            shape,
            surface,
            pose,
            velocity: Point::ZERO,
            spin: 0.0,
            continuous: false,
            sensor: false,
            traits: Traits::default(),
        }
    }

    pub(super) fn starts_asleep(&self) -> bool {
        self.traits.asleep && self.kind == BodyKind::Dynamic
    }

    /// Whether it does nothing to others but stand in their way.
    pub(super) fn is_inert(&self) -> bool {
        !self.sensor && self.traits.belt == 0.0
    }

    pub(super) fn build(&self) -> RigidBody {
        let builder = match self.kind {
            BodyKind::Dynamic => RigidBodyBuilder::dynamic(),
            BodyKind::Static => RigidBodyBuilder::fixed(),
            BodyKind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        }
        .pose(units::pose_to_engine(self.pose))
        .user_data(self.owner.0.into());
        if self.kind == BodyKind::Static {
            return builder.build();
        }
        let builder = if self.traits.upright { builder.lock_rotations() } else { builder };
        builder
            .linear_damping(self.traits.damping as f32)
            .angular_damping(self.traits.spin_damping as f32)
            .gravity_scale(self.traits.gravity_scale as f32)
            .linvel(units::vector_to_engine(self.velocity))
            .angvel(units::angle_to_engine(self.spin))
            .ccd_enabled(self.continuous)
            .build()
    }
}

/// A look at a living body.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(super) body: &'a RigidBody,
    pub(super) collider: &'a Collider,
}

impl Body<'_> {
    pub fn owner(self) -> Owner {
        Owner::of(self.body)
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
    pub fn is_restless(self) -> bool {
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

    /// All that it could touch in the coming step.
    pub(super) fn reach(self) -> Rect {
        let bounds = self.bounds();
        let speed = self.velocity().length() + self.spin().to_radians().abs() * bounds.size().length() / 2.0;
        bounds.grown(speed * STEP_SECONDS + CONTACT_GAP)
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
