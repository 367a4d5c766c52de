use rapier2d::prelude::{RigidBody, RigidBodyBuilder};

use super::{EntityId, units};
use crate::runtime::geometry::{Point, Pose, Shape};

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
    pub entity_id: EntityId,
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
    /// Reports overlaps, and collides with nothing.
    pub sensor: bool,
    pub options: BodyOptions,
}

/// Optional body properties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyOptions {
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
    /// Does not collide with other bodies that have this set.
    pub ignores_debris: bool,
    /// In pixels: how far outside its shape it touches.
    pub skin: f64,
}

impl Default for BodyOptions {
    fn default() -> Self {
        Self {
            asleep: false,
            belt: 0.0,
            damping: 0.0,
            spin_damping: 0.0,
            gravity_scale: 1.0,
            upright: false,
            ignores_debris: false,
            skin: 0.0,
        }
    }
}

impl BodyDef<'_> {
    /// A dynamic body at rest.
    pub fn plain(entity_id: EntityId, shape: &Shape, surface: Surface, pose: Pose) -> BodyDef<'_> {
        BodyDef {
            entity_id,
            kind: BodyKind::Dynamic,
            shape,
            surface,
            pose,
            velocity: Point::ZERO,
            spin: 0.0,
            continuous: false,
            sensor: false,
            options: BodyOptions::default(),
        }
    }

    pub(super) fn starts_asleep(&self) -> bool {
        self.options.asleep && self.kind == BodyKind::Dynamic
    }

    pub(super) fn build(&self) -> RigidBody {
        let builder = match self.kind {
            BodyKind::Dynamic => RigidBodyBuilder::dynamic(),
            BodyKind::Static => RigidBodyBuilder::fixed(),
            BodyKind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        }
        .pose(units::pose_to_engine(self.pose))
        .user_data(self.entity_id.0.into());
        if self.kind == BodyKind::Static {
            return builder.build();
        }
        let builder = if self.options.upright { builder.lock_rotations() } else { builder };
        builder
            .linear_damping(self.options.damping as f32)
            .angular_damping(self.options.spin_damping as f32)
            .gravity_scale(self.options.gravity_scale as f32)
            .linvel(units::vector_to_engine(self.velocity))
            .angvel(units::angle_to_engine(self.spin))
            .ccd_enabled(self.continuous)
            .build()
    }
}
