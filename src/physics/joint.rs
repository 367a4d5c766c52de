use rapier2d::math::{Pose as EnginePose, Vector};
use rapier2d::prelude::{
    GenericJoint, GenericJointBuilder, JointAxesMask, RigidBody, RopeJointBuilder, SpringJointBuilder,
};

use super::units;
use crate::geometry::{Point, Pose};

const SPRING_HERTZ: f32 = 2.0;
const SPRING_DAMPING_RATIO: f32 = 0.3;

/// How two bodies are held together, as they stand when it is made.
#[derive(Clone, Copy, Debug)]
pub enum Link {
    Hinge {
        pivot: Point,
    },
    Weld,
    /// Along the first body's own x axis.
    Slider {
        pivot: Point,
    },
    /// Between the two origins; by default as long as they are apart.
    Rope {
        length: Option<f64>,
    },
    Spring {
        length: Option<f64>,
    },
}

impl Link {
    pub(super) fn build(self, first: &RigidBody, second: &RigidBody) -> GenericJoint {
        let locked = |axes: JointAxesMask, origin: Vector| {
            let frame = EnginePose::from_parts(origin, first.position().rotation);
            let joint = GenericJointBuilder::new(axes).contacts_enabled(false);
            joint
                .local_frame1(first.position().inv_mul(&frame))
                .local_frame2(second.position().inv_mul(&frame))
                .build()
        };
        let at = |pivot: Point| units::pose_to_engine(Pose::at(pivot)).translation;
        let length_or_now = |length: Option<f64>| {
            length.map_or_else(|| first.translation().distance(second.translation()), units::length_to_engine)
        };
        match self {
            Self::Hinge { pivot } => locked(JointAxesMask::LOCKED_REVOLUTE_AXES, at(pivot)),
            Self::Weld => {
                locked(JointAxesMask::LOCKED_FIXED_AXES, (first.translation() + second.translation()) / 2.0)
            }
            Self::Slider { pivot } => locked(JointAxesMask::LOCKED_PRISMATIC_AXES, at(pivot)),
            Self::Rope { length } => RopeJointBuilder::new(length_or_now(length)).into(),
            Self::Spring { length } => {
                let lightness: f32 = [first, second]
                    .iter()
                    .filter(|body| body.is_dynamic())
                    .map(|body| body.mass().recip())
                    .sum();
                let (mass, rate) = (lightness.max(1e-9).recip(), std::f32::consts::TAU * SPRING_HERTZ);
                SpringJointBuilder::new(
                    length_or_now(length),
                    mass * rate * rate,
                    2.0 * mass * SPRING_DAMPING_RATIO * rate,
                )
                .into()
            }
        }
    }
}
