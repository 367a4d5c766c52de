//! Deactivates bodies that are far from the focus points. They become static, so they still support their
//! neighbours.

use std::collections::BTreeMap;

use crate::runtime::game::{EntityId, World};
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::physics::{Body, BodyKind};

pub const STEPS_BETWEEN_SWEEPS: u32 = 6;
/// In pixels. An active body stays active this much further out, so that nothing flickers at the edge.
pub const SLACK: f64 = 100.0;

#[derive(Clone, Default)]
pub struct Activation {
    pub range: Option<f64>,
    /// The velocity and spin of each inactive body.
    off: BTreeMap<EntityId, (Point, f64)>,
}

impl Activation {
    pub fn new(range: Option<f64>) -> Self {
        Self { range, off: BTreeMap::new() }
    }

    pub fn is_off(&self, id: EntityId) -> bool {
        self.off.contains_key(&id)
    }

    /// Sets what an inactive body goes on with.
    pub(super) fn replace_motion(&mut self, id: EntityId, motion: (Point, f64)) {
        self.off.entry(id).and_modify(|kept| *kept = motion);
    }
}

/// Updates which bodies are active, around the points that `action` gives.
pub fn sweep(world: &mut World, action: impl FnOnce(&World) -> Vec<Point>) {
    let step = world.steps();
    let Some(range) = world.activation.range.filter(|_| step.is_multiple_of(STEPS_BETWEEN_SWEEPS)) else {
        return;
    };
    let areas: Vec<Rect> =
        action(world).into_iter().map(|at| Rect::centred(at, Point::splat(2.0 * range))).collect();
    let is_far = |body: &Body<'_>| {
        body.kind() != BodyKind::Static
            && !body.is_asleep()
            && areas.iter().all(|area| !area.grown(SLACK).intersects(body.bounds()))
    };
    let motion = |body: Body<'_>| (body.entity_id(), (body.velocity(), body.spin()));
    // Before the first step, the physics has yet to list what is awake.
    let far: BTreeMap<_, _> = match step {
        0 => world.physics.bodies().filter(is_far).map(motion).collect(),
        _ => world.physics.awake_bodies().filter(is_far).map(motion).collect(),
    };
    for id in far.keys() {
        world.physics.set_kind(world.entity(*id).body, BodyKind::Static);
    }
    world.activation.off.extend(far);
    let near = areas.iter().flat_map(|area| world.near(*area)).map(|(_, body)| body.entity_id());
    activate(world, near.collect());
}

/// Reactivates every body and turns `active_range` off.
pub fn activate_all(world: &mut World) {
    world.activation.range = None;
    activate(world, world.activation.off.keys().copied().collect());
}

fn activate(world: &mut World, ids: Vec<EntityId>) {
    for id in ids {
        let Some((velocity, spin)) = world.activation.off.remove(&id) else { continue };
        let (body, kind) = (world.entity(id).body, world.entity(id).spec.body());
        world.physics.set_kind(body, kind);
        world.physics.set_motion(body, velocity, spin);
    }
}
