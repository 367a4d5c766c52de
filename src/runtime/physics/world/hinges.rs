//! What rapier's hinges lack: a motor that keeps its speed, and limits that count whole turns.

use std::f32::consts::{PI, TAU};

use rapier2d::math::Pose;
use rapier2d::prelude::{
    ImpulseJoint, ImpulseJointHandle, JointAxis, PhysicsWorld, RigidBodyHandle, RigidBodySet,
};

use crate::runtime::physics::{FreeAxis, STEP_SECONDS, units};

const STEP: f32 = STEP_SECONDS as f32;
/// In radians: how far a stalled motor's target may run ahead of its joint.
const MAX_LEAD: f32 = 0.05;
/// In rad/s. A faster motor outruns that lead within a step, and so gets a step's turn more.
const FAST_MOTOR: f32 = 7.9;
/// In rad/s. A faster motor would rattle against its limit by over half a degree.
const RATTLING_MOTOR: f32 = 2.1;
/// Per second.
const CATCH_UP_RATE: f32 = 20.0;
/// In radians: the most that a blow can turn a hinge before its limit acts.
const OVERSHOOT: f32 = 0.2;

/// A hinge with a motor or a limit. Angles are rapier's.
#[derive(Clone)]
pub struct Hinge {
    pub handle: ImpulseJointHandle,
    /// An open end is infinite.
    limits: Option<[f32; 2]>,
    pub motor_speed: Option<f32>,
    motor_torque: f32,
    /// From the start, so that it can be many turns.
    angle: f64,
}

impl Hinge {
    pub fn of(handle: ImpulseJointHandle, free_axis: FreeAxis) -> Option<Self> {
        let limits = free_axis.limits.map(|[from, to]| [to, from].map(units::angle_to_engine));
        let motor_speed = free_axis.motor.map(|(speed, _)| units::angle_to_engine(speed));
        (limits.is_some() || motor_speed.is_some()).then_some(Self {
            handle,
            limits,
            motor_speed,
            motor_torque: free_axis.motor.map_or(0.0, |(_, torque)| torque as f32),
            angle: 0.0,
        })
    }

    /// Call this before each step.
    pub fn prepare(&mut self, world: &mut PhysicsWorld) {
        let Some(joint) = world.impulse_joints.get_mut(self.handle, false) else { return };
        let wrapped = angle_of(joint, &world.bodies);
        self.angle += libm::remainder(f64::from(wrapped) - self.angle, std::f64::consts::TAU);
        let spin = world.bodies[joint.body2()].angvel() - world.bodies[joint.body1()].angvel();
        let is_near_wrap = self.set_limits(joint, wrapped, spin);
        self.drive(joint, wrapped, spin, is_near_wrap);
    }

    /// rapier measures an angle from the middle of its limits, within half a turn either way. Near where that
    /// wraps, or near an open end, it gets a range around the present angle. Returns whether it did.
    fn set_limits(&self, joint: &mut ImpulseJoint, wrapped: f32, spin: f32) -> bool {
        let Some([min, max]) = self.limits else { return false };
        let (angle, usual) = (self.angle as f32, [min.max(-PI), max.min(PI)]);
        let reach = OVERSHOOT + spin.abs().max(self.motor_speed.unwrap_or(0.0).abs()) * STEP;
        let is_near_wrap = (angle - usual[0].midpoint(usual[1])).abs() + reach > PI
            || (min.is_infinite() && angle - reach < -PI)
            || (max.is_infinite() && angle + reach > PI);
        let around = [min, max].map(|limit| wrapped + (limit - angle).clamp(-0.75 * PI, 0.75 * PI));
        joint.data.set_limits(JointAxis::AngX, if is_near_wrap { around } else { usual });
        is_near_wrap
    }

    /// rapier's motor keeps a speed only roughly, and lets a long arm sink. So the hinge is also pulled to the
    /// angle that it should have reached.
    fn drive(&self, joint: &mut ImpulseJoint, wrapped: f32, spin: f32, is_near_wrap: bool) {
        let Some(wanted) = self.motor_speed else { return };
        let [min, max] = match self.limits {
            Some(limits) if is_near_wrap || wanted.abs() > RATTLING_MOTOR => {
                limits.map(|limit| limit - self.angle as f32)
            }
            _ => [f32::NEG_INFINITY, f32::INFINITY],
        };
        let speed = wanted.clamp(min.min(0.0) / STEP, max.max(0.0) / STEP);
        let most = MAX_LEAD + if wanted.abs() > FAST_MOTOR { speed.abs() * STEP } else { 0.0 };
        let motor = &mut joint.data.motors[JointAxis::AngX as usize];
        let lead = libm::remainderf(motor.target_pos + speed * STEP - wrapped, TAU);
        motor.target_pos = wrapped + lead.clamp(-most, most).clamp(min, max);
        (motor.target_vel, motor.stiffness) =
            (speed, if speed == wanted { motor.damping * CATCH_UP_RATE } else { 0.0 });
        // Braking is the limit's work, so the motor's own torque does not bound it.
        let is_braking = speed != wanted && (spin - speed) * wanted.signum() > RATTLING_MOTOR;
        motor.max_force = if is_braking { f32::MAX } else { self.motor_torque };
    }
}

fn angle_of(joint: &ImpulseJoint, bodies: &RigidBodySet) -> f32 {
    let turn = |body: RigidBodyHandle, frame: &Pose| bodies[body].position().rotation * frame.rotation;
    let apart = turn(joint.body1(), &joint.data.local_frame1).inverse()
        * turn(joint.body2(), &joint.data.local_frame2);
    libm::atan2f(apart.im, apart.re)
}
