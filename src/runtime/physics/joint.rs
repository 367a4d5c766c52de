//! Joints into rapier's.

use rapier2d::math::Pose as EnginePose;
use rapier2d::prelude::{
    GenericJoint, ImpulseJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBody,
    RigidBodyHandle, RopeJointBuilder, SpringJointBuilder,
};

use super::{EntityId, units};
use crate::runtime::geometry::{Point, Pose};

/// How hard a motor pulls towards its speed, up to its force. High enough to be as good as rigid.
const MOTOR_GAIN: f32 = 1e4;

/// Further than a joint with an open end can go.
const ENDLESS: f64 = 1e7;

/// A joint's handle. It stays safe to use after the joint is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointId(pub(super) ImpulseJointHandle);

/// The free axis of a hinge or a slider. Values are in degrees clockwise or in pixels, of the first body
/// relative to the second.
#[derive(Clone, Copy, Debug, Default)]
pub struct FreeAxis {
    /// An open end is infinite.
    pub limits: Option<[f64; 2]>,
    /// The speed, and the most force in N or torque in N·m.
    pub motor: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Constraint {
    Hinge(FreeAxis),
    Weld,
    /// Along `axis`, in degrees clockwise from the level's x axis.
    Slider {
        axis: f64,
        free_axis: FreeAxis,
    },
    Rope {
        length: f64,
    },
    Spring {
        length: f64,
        hertz: f64,
        damping_ratio: f64,
    },
}

impl Constraint {
    /// In °/s or px/s.
    pub fn motor_speed(self) -> Option<f64> {
        let (Self::Hinge(free_axis) | Self::Slider { free_axis, .. }) = self else { return None };
        free_axis.motor.map(|(speed, _)| speed)
    }
}

/// How two bodies are held together, as they stand when it is made.
#[derive(Clone, Copy, Debug)]
pub struct JointDef {
    /// The caller's number for the joint, kept as its user data.
    pub tag: u32,
    pub constraint: Constraint,
    /// In level coordinates.
    pub anchors: [Point; 2],
    /// In newtons.
    pub breaks_at: Option<f64>,
    /// In N·m.
    pub break_torque: Option<f64>,
    pub collides: bool,
}

/// Where one of rapier's joints is fixed, in rapier's order.
#[derive(Clone, Copy)]
pub(super) struct Attachment {
    pub ends: [RigidBodyHandle; 2],
    /// Each relative to its body.
    pub frames: [EnginePose; 2],
    pub collides: bool,
}

impl Attachment {
    pub fn of(joint: &ImpulseJoint) -> Self {
        Self {
            ends: [joint.body1(), joint.body2()],
            frames: [joint.data.local_frame1, joint.data.local_frame2],
            collides: joint.data.contacts_enabled,
        }
    }
}

/// A read-only view of a joint.
#[derive(Clone, Copy, Debug)]
pub struct JointView {
    pub tag: u32,
    /// `None` is the fixed world.
    pub entity_ids: [Option<EntityId>; 2],
    pub anchors: [Point; 2],
}

/// A joint that broke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Break {
    pub tag: u32,
    pub entity_ids: [Option<EntityId>; 2],
    pub load: Load,
}

/// What broke a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    /// In newtons.
    Force(f64),
    /// In N·m.
    Torque(f64),
    Cut,
}

impl JointDef {
    /// rapier measures the second body against the first, so the two change places.
    pub(super) fn build(&self, [ours, theirs]: [&RigidBody; 2]) -> GenericJoint {
        let mut joint = match self.constraint {
            Constraint::Hinge(free_axis) => {
                free_axis.along(JointAxesMask::LOCKED_REVOLUTE_AXES, JointAxis::AngX, units::angle_to_engine)
            }
            Constraint::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            Constraint::Slider { free_axis, .. } => free_axis.along(
                JointAxesMask::LOCKED_PRISMATIC_AXES,
                JointAxis::LinX,
                units::length_to_engine,
            ),
            Constraint::Rope { length } => RopeJointBuilder::new(units::length_to_engine(length)).into(),
            Constraint::Spring { length, hertz, damping_ratio } => {
                let moving = [ours, theirs].into_iter().filter(|body| body.is_dynamic());
                let mass = moving.map(|body| body.mass().recip()).sum::<f32>().max(1e-9).recip();
                let rate = std::f32::consts::TAU * hertz as f32;
                let (stiffness, damping) = (mass * rate * rate, 2.0 * mass * damping_ratio as f32 * rate);
                SpringJointBuilder::new(units::length_to_engine(length), stiffness, damping).into()
            }
        };
        let axis = if let Constraint::Slider { axis, .. } = self.constraint { axis } else { 0.0 };
        let frame = |body: &RigidBody, anchor: Point| -> EnginePose {
            body.position().inv_mul(&units::pose_to_engine(Pose::new(anchor, axis)))
        };
        joint.set_local_frame1(frame(theirs, self.anchors[1]));
        joint.set_local_frame2(frame(ours, self.anchors[0]));
        joint.set_contacts_enabled(self.collides);
        if self.break_torque.is_some() {
            // A coupled limit on a locked axis adds no row, but keeps the joint out of rapier's wide solver,
            // whose rows come in another order than its torque is read in.
            joint.coupled_axes |= JointAxesMask::LIN_Y;
            joint.limit_axes |= JointAxesMask::LIN_Y;
        }
        joint.user_data = self.tag.into();
        joint
    }
}

impl FreeAxis {
    fn along(self, locked: JointAxesMask, axis: JointAxis, to_engine: fn(f64) -> f32) -> GenericJoint {
        let mut joint = GenericJoint::new(locked);
        if let Some([a, b]) =
            self.limits.map(|limits| limits.map(|limit| to_engine(limit.clamp(-ENDLESS, ENDLESS))))
        {
            joint.set_limits(axis, [a.min(b), a.max(b)]);
        }
        if let Some((speed, force)) = self.motor {
            joint.set_motor_model(axis, MotorModel::AccelerationBased);
            joint.set_motor_velocity(axis, to_engine(speed), MOTOR_GAIN);
            joint.set_motor_max_force(axis, force as f32);
        }
        joint
    }
}
