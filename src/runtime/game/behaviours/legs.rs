//! Bodies that run over what they stand on, jump, and swing from handles.

use std::hash::Hasher;

use crate::runtime::game::{EntityId, Gait, Signal, World};
use crate::runtime::geometry::Point;
use crate::runtime::physics::{Body, BodyKind, Constraint, JointDef, STEP_SECONDS};
use crate::runtime::prefab::{Role, Spec};

/// Coyote time and the jump buffer: a jump works this long after leaving the ground, and a tap counts
/// this long before landing.
const GRACE_STEPS: u32 = 8;
/// The cosine of the steepest slope that counts as ground.
const MIN_GROUND_COSINE: f64 = 0.5;
/// Fractions of the running force: off the ground, and against extra speed from a slope or a zone.
const AIR_CONTROL: f64 = 0.3;
const COASTING: f64 = 0.25;
/// Letting go of a handle is this fraction of a jump.
const HOP: f64 = 0.6;
const GRAB_REACH: f64 = 150.0;
/// A tap this soon after a grab zone has grabbed was meant as the grab, so it does not let go.
const LATE_GRAB_STEPS: u32 = 12;
/// A grab zone does not grab again this soon after letting go.
const FREE_STEPS: u32 = 30;
/// Sets a grip's joint apart from the level's own, whose tags count from 0.
const GRIP_TAG: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
pub struct Legs {
    /// A fraction of its running speed: negative to the left, 0 to stand.
    pub(super) pace: f64,
    pub(super) is_reversed: bool,
    handle: Option<EntityId>,
    /// Timers that count down each step.
    coyote_steps: u32,
    jump_buffer_steps: u32,
    ignore_tap_steps: u32,
    ignore_aid_steps: u32,
}

/// What a body stands on.
struct Support {
    /// Along the surface, to the right.
    tangent: Point,
    /// Of the surface, along the tangent.
    speed: f64,
}

impl Legs {
    pub(super) fn of(spec: &Spec) -> Option<Self> {
        let pace = if spec.mirror { -1.0 } else { 1.0 };
        (spec.behaviours.run_speed > 0.0 && spec.body() == BodyKind::Dynamic).then(|| Self {
            pace,
            coyote_steps: GRACE_STEPS,
            ..Self::default()
        })
    }

    pub(super) fn gait(&self) -> Gait {
        match (self.coyote_steps, self.pace) {
            (0, _) => Gait::Airborne,
            (_, 0.0) => Gait::Standing,
            _ => Gait::Moving,
        }
    }

    pub(super) fn hash_state(&self, hasher: &mut impl Hasher) {
        hasher.write(&self.pace.to_le_bytes());
        for steps in [self.coyote_steps, self.jump_buffer_steps, self.ignore_tap_steps, self.ignore_aid_steps]
        {
            hasher.write(&steps.to_le_bytes());
        }
    }

    fn step(&mut self, world: &mut World, id: EntityId) {
        let Some(body) = world.body(id).filter(|body| body.kind() == BodyKind::Dynamic) else { return };
        let spec = world.entity(id).spec.clone();
        let (up, before) = (-world.gravity().normalize_or(Point::Y), body.velocity());
        let support = support(world, body, up);
        self.handle = self.handle.filter(|handle| world.body(*handle).is_some());
        self.coyote_steps = if support.is_some() { GRACE_STEPS } else { self.coyote_steps.saturating_sub(1) };
        if self.pace != 0.0 {
            self.is_reversed = (self.pace < 0.0) != spec.mirror;
        }

        let mut velocity = before + self.run(&spec, before, support, world.gravity(), up);
        if self.jump_buffer_steps > 0
            && let Some(fraction) = self.use_tap(world, id)
        {
            world.signal(Signal::Jumped, id);
            // Half of the speed that it was rising with counts too, so ramps and swings throw it.
            let rising = velocity.dot(up);
            velocity += up * (fraction * spec.behaviours.jump_speed + rising.max(0.0) / 2.0 - rising);
        }
        for steps in [&mut self.jump_buffer_steps, &mut self.ignore_tap_steps, &mut self.ignore_aid_steps] {
            *steps = steps.saturating_sub(1);
        }
        if velocity.distance(before) > 0.01 {
            world.set_velocity(id, velocity);
        }
    }

    /// The change of velocity that running makes in a step.
    fn run(
        &self,
        spec: &Spec,
        velocity: Point,
        support: Option<Support>,
        gravity: Point,
        up: Point,
    ) -> Point {
        let (wanted, most) =
            (self.pace * spec.behaviours.run_speed, spec.behaviours.run_force * STEP_SECONDS);
        let Some(Support { tangent, speed }) = support else {
            let missing = wanted - velocity.dot(up.perp());
            let most = if missing * self.pace > 0.0 { most * AIR_CONTROL } else { 0.0 };
            return up.perp() * missing.clamp(-most, most);
        };
        let missing = wanted + speed - velocity.dot(tangent);
        let most = if missing * self.pace < 0.0 { most * COASTING } else { most };
        let sliding = gravity.dot(tangent) * spec.behaviours.gravity_scale * STEP_SECONDS;
        tangent * (missing.clamp(-most, most) - sliding)
    }

    /// Lets go, jumps or grabs, if it can. Returns the fraction of a jump that this gives.
    fn use_tap(&mut self, world: &mut World, id: EntityId) -> Option<f64> {
        if self.handle.take().is_some() {
            world.physics.unjoin(GRIP_TAG | id.0);
            (self.jump_buffer_steps, self.ignore_aid_steps) = (0, FREE_STEPS);
            return Some(HOP);
        }
        if self.coyote_steps > 0 {
            (self.jump_buffer_steps, self.coyote_steps) = (0, 0);
            return Some(1.0);
        }
        self.grab(world, id);
        None
    }

    fn grab(&mut self, world: &mut World, id: EntityId) -> Option<()> {
        let at = world.body(id)?.position();
        let handle =
            world.nearest(world.with_role(Role::Handle), at).filter(|handle| handle.entity_id() != id)?;
        let (length, anchors, handle) =
            (handle.position().distance(at), [at, handle.position()], handle.entity_id());
        (length <= GRAB_REACH).then(|| {
            let def = JointDef {
                tag: GRIP_TAG | id.0,
                constraint: Constraint::Rope { length: length.max(1.0) },
                anchors,
                breaks_at: None,
                break_torque: None,
                collides: false,
            };
            world.physics.join([id, handle].map(|end| Some(world.entity(end).body)), &def);
            world.signal(Signal::Grabbed, handle);
            (self.handle, self.jump_buffer_steps) = (Some(handle), 0);
        })
    }
}

impl World {
    pub(in crate::runtime::game) fn set_pace(&mut self, id: EntityId, pace: f64) {
        self.behaviour_state.legs.entry(id).and_modify(|legs| legs.pace = pace);
    }

    /// Asks it to jump, to grab a handle or to let go, whichever it can.
    pub(in crate::runtime::game) fn tap(&mut self, id: EntityId) {
        self.behaviour_state.legs.entry(id).and_modify(|legs| {
            legs.jump_buffer_steps = if legs.ignore_tap_steps > 0 { 0 } else { GRACE_STEPS }
        });
    }

    /// Each body that hangs, and its handle.
    pub fn grips(&self) -> impl Iterator<Item = [Body<'_>; 2]> {
        self.behaviour_state
            .legs
            .iter()
            .filter_map(|(id, legs)| Some([self.body(*id)?, self.body(legs.handle?)?]))
    }
}

pub(super) fn step_all(world: &mut World) {
    let mut all = std::mem::take(&mut world.behaviour_state.legs);
    for (id, legs) in &mut all {
        legs.step(world, *id);
    }
    world.behaviour_state.legs = all;
}

/// Grabs for a body in the air that has not just let go.
pub(super) fn auto_grab(world: &mut World, id: EntityId) {
    let is_ready =
        |legs: &Legs| legs.handle.is_none() && legs.ignore_aid_steps == 0 && legs.coyote_steps == 0;
    if let Some(mut legs) = world.behaviour_state.legs.get(&id).copied().filter(is_ready)
        && legs.grab(world, id).is_some()
    {
        world.behaviour_state.legs.insert(id, Legs { ignore_tap_steps: LATE_GRAB_STEPS, ..legs });
    }
}

fn support(world: &World, body: Body<'_>, up: Point) -> Option<Support> {
    let id = body.entity_id();
    let touches =
        world.physics().contacts_of(world.entity(id).body).map(|contact| match contact.entity_ids {
            [first, other] if first == id => (other, -contact.normal, contact.point),
            [other, _] => (other, contact.normal, contact.point),
        });
    let (other, normal, at) = touches
        .filter(|(_, normal, _)| normal.dot(up) > MIN_GROUND_COSINE)
        .max_by(|a, b| a.1.dot(up).total_cmp(&b.1.dot(up)))?;
    let tangent = normal.perp();
    Some(Support {
        tangent,
        speed: world.body(other)?.velocity_at(at).dot(tangent) + world.entity(other).spec.behaviours.belt,
    })
}
