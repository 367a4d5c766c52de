//! Keeps awake what is still being moved, however slowly.
//!
//! rapier puts to sleep whatever has been slower than 5 px/s for half a second. Just before that, a body's
//! recent travel tells whether it is coming to rest, or whether something drives it.

use fnv::FnvHashMap;
use rapier2d::math::{Pose, Vector};
use rapier2d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};

use crate::runtime::physics::{STEP_SECONDS, belts};

const STEPS_BETWEEN_LOOKS: u32 = 10;
/// In metres between two looks. Less is rounding.
const LEAST_TRAVEL: f32 = 2e-5;
/// In metres between two looks, for each m/s² of gravity. Less is a stack's trembling.
const LEAST_FALL: f32 = 2e-4;
/// In radians. A gentler slope is level.
const LEAST_SLOPE: f32 = 0.002;
/// In m/s². Under this, even a swing can stay slow for long enough to sleep.
const WEAK_GRAVITY: f32 = 2.0;

#[derive(Clone, Default)]
pub struct SleepGuard {
    steps: u32,
    /// Each slow body's poses at the last looks, the newest first.
    poses: FnvHashMap<RigidBodyHandle, [Option<Pose>; 3]>,
}

impl SleepGuard {
    /// Call this before each step.
    pub fn prepare(&mut self, world: &mut PhysicsWorld) {
        let awake = || world.active_bodies().filter(|(_, body)| body.is_dynamic() && !body.is_sleeping());
        // A level's first sleep is due at step 30, and by step 8 its contacts have taken up their load.
        if self.steps % STEPS_BETWEEN_LOOKS == 8 {
            let is_slow = |body: &RigidBody| body.activation().time_since_can_sleep > 0.0;
            let looks = awake().filter(|(_, body)| is_slow(body)).map(|(handle, body)| {
                let [last, before, _] = self.poses.get(&handle).copied().unwrap_or_default();
                (handle, [Some(*body.position()), last, before])
            });
            self.poses = looks.collect();
        }
        self.steps = self.steps.wrapping_add(1);

        let last_moment = |body: &RigidBody| body.activation().time_until_sleep - 1.5 * STEP_SECONDS as f32;
        let drowsy = awake().filter(|(_, body)| body.activation().time_since_can_sleep > last_moment(body));
        let driven: Vec<_> =
            drowsy.filter(|(handle, _)| self.is_driven(world, *handle)).map(|(handle, _)| handle).collect();
        for handle in driven {
            let body = &mut world.bodies[handle];
            body.activation_mut().time_since_can_sleep = last_moment(body);
        }
    }

    fn is_driven(&self, world: &PhysicsWorld, handle: RigidBodyHandle) -> bool {
        let Some(&[Some(now), Some(last), Some(first)]) = self.poses.get(&handle) else { return false };
        let (body, gravity) = (&world.bodies[handle], world.gravity * world.bodies[handle].gravity_scale());
        let [before, after] =
            [(first, last), (last, now)].map(|(from, to)| Displacement::between(body, from, to));
        let is_pushed = body.user_force() != Vector::ZERO;
        let joints = || world.impulse_joints_with(handle).map(|(.., joint)| joint);
        let touched = || {
            let pairs = body.colliders().iter().flat_map(|collider| world.contact_pairs_with(*collider));
            let pairs = pairs.filter(|pair| pair.total_impulse_magnitude() > 0.0);
            pairs
                .flat_map(|pair| [pair.collider1, pair.collider2])
                .filter_map(|collider| world.colliders.get(collider))
        };
        if after.length() <= LEAST_TRAVEL {
            return false;
        } else if joints().next().is_none() && touched().next().is_none() {
            return is_pushed || gravity != Vector::ZERO;
        }
        let is_moving_machine = |other: &RigidBody| other.is_kinematic() && other.is_moving();
        let is_powered = || {
            is_pushed
                || joints().any(|joint| {
                    joint.data.motors.iter().any(|motor| motor.target_vel != 0.0)
                        || [joint.body1(), joint.body2()]
                            .iter()
                            .any(|end| is_moving_machine(&world.bodies[*end]))
                })
                || touched().any(|other| {
                    belts::speed_of(other) != 0.0
                        || other.parent().is_some_and(|other| is_moving_machine(&world.bodies[other]))
                })
        };
        is_falling(before.shift, after.shift, gravity) || (after.continues(before) && is_powered())
    }
}

/// In metres.
#[derive(Clone, Copy)]
struct Displacement {
    /// Of the centre of mass.
    shift: Vector,
    /// Of the farthest point, around that.
    swing: f32,
}

impl Displacement {
    fn between(body: &RigidBody, from: Pose, to: Pose) -> Self {
        let mass = body.mass_properties();
        let centre = mass.local_mprops.local_com;
        Self {
            shift: to * centre - from * centre,
            swing: (from.rotation.inverse() * to.rotation).im * mass.max_extent(),
        }
    }

    fn dot(self, other: Self) -> f32 {
        self.shift.dot(other.shift) + self.swing * other.swing
    }

    fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// What is stalled trembles on the spot, or slows down.
    fn continues(self, before: Self) -> bool {
        self.dot(before) > 0.8 * before.dot(before)
    }
}

/// A body that settles also sinks, but ever more slowly.
fn is_falling(before: Vector, after: Vector, gravity: Vector) -> bool {
    let (down, strength) = gravity.normalize_and_length();
    let [first_drop, drop] = [before, after].map(|shift| shift.dot(down));
    strength > 0.0
        && after.length() > LEAST_FALL * strength
        && drop.abs() > LEAST_SLOPE * after.length()
        && after.dot(before) > 0.0
        && (strength < WEAK_GRAVITY || drop >= first_drop - 0.02 * first_drop.abs())
}
