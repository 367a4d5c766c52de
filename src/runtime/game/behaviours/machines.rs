//! Starts, stops and reverses movers, belts, motors and zones.

use crate::runtime::game::{EntityId, Thing, World};
use crate::runtime::physics::BodyKind;

/// How a machine is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drive {
    pub is_stopped: bool,
    pub is_reversed: bool,
}

impl Drive {
    /// What its own speed is multiplied by.
    pub fn factor(self) -> i8 {
        match self {
            Self { is_stopped: true, .. } => 0,
            Self { is_reversed: true, .. } => -1,
            _ => 1,
        }
    }
}

/// Also wakes a dynamic body.
pub fn start(world: &mut World, thing: Thing) {
    set(world, thing, Drive { is_stopped: false, ..world.drive(thing) });
}

pub fn stop(world: &mut World, thing: Thing) {
    set(world, thing, Drive { is_stopped: true, ..world.drive(thing) });
}

pub fn reverse(world: &mut World, thing: Thing) {
    let drive = world.drive(thing);
    set(world, thing, Drive { is_reversed: !drive.is_reversed, ..drive });
}

fn set(world: &mut World, thing: Thing, drive: Drive) {
    world.drives.insert(thing, drive);
    match thing {
        Thing::Object(id) => drive_object(world, id, drive),
        Thing::Joint(index) => {
            let origin = &world.joint_origins()[index as usize];
            if let Some(speed) = origin.constraint.motor_speed() {
                world.physics.set_motor(origin.handle, speed * f64::from(drive.factor()));
            }
        }
    }
}

fn drive_object(world: &mut World, id: EntityId, drive: Drive) {
    let (spec, body, factor) =
        (world.entity(id).spec.clone(), world.entity(id).body, f64::from(drive.factor()));
    if spec.behaviours.belt != 0.0 {
        world.physics.set_belt(body, spec.behaviours.belt * factor);
    }
    if spec.body() == BodyKind::Kinematic {
        let motion = (spec.velocity * factor, spec.spin * factor);
        world.physics.set_motion(body, motion.0, motion.1);
        world.activation.replace_motion(id, motion);
    }
    // What a zone held up must fall. Before the first step, what is to start asleep stays so.
    if world.steps() > 0 {
        world.physics.wake_around(body);
    }
}

/// Whether a mover whose `path_mode` is `once` has yet to get to an end.
pub fn is_any_under_way(world: &World) -> bool {
    let mut followers = world.behaviour_state.path_followers.iter();
    followers.any(|follower| follower.is_under_way(world.drive(Thing::Object(follower.id))))
}
