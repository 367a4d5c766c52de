//! Measures how far a level's joints have come apart.

use std::collections::BTreeMap;
use std::sync::Arc;

use fnv::{FnvHashMap, FnvHashSet};
use rapier2d::math::Pose;
use rapier2d::parry::bounding_volume::BoundingVolume as _;
use rapier2d::prelude::{ImpulseJoint, ImpulseJointHandle, JointAxesMask, PhysicsWorld, RigidBodyHandle};

use super::islands::{island_of, touched_by};
use crate::runtime::physics::joint::Attachment;

/// The share of its length by which a rope or a chain may stretch.
const STRETCH: f32 = 0.015;
/// In metres: what the shortest rope or chain may stretch by, what welds may give, and what a lone
/// hinge or a weld that can break may.
const LEAST_STRETCH: f32 = 0.005;
const WELD_GAP: f32 = 0.02;
const JOINT_GAP: f32 = 0.04;
/// For how many steps a rope or a chain may be open, if it can be expected to close again by itself.
const INSTANT: f32 = 15.0;
/// As multiples of the mass of its lightest body. Under a light load it always can, and under a heavy one never.
const LIGHT_LOAD: f32 = 10.0;
const HEAVY_LOAD: f32 = 60.0;
/// The share of its length by which a load between those may stretch it without a blow.
const ROPE_SWING: f32 = 0.02;
const CHAIN_SWING: f32 = 0.04;

/// Joints whose gaps add up: one rope, the hinges and sliders of one chain, or the welds of one structure.
#[derive(Default)]
pub struct Span {
    pub joints: Vec<ImpulseJointHandle>,
    /// Whether they are welds that cannot break.
    pub is_rigid: bool,
    /// In metres: how far a rope or a chain may stretch for an instant as its load swings. `None` for welds.
    swing: Option<f32>,
    /// In metres.
    tolerance: f32,
    /// In metres: how far a turn of one radian at one of the joints can move a point of the bodies.
    lever: f32,
}

impl Span {
    fn gap(&self, world: &PhysicsWorld) -> f32 {
        let joints = self.joints.iter().filter_map(|joint| world.impulse_joints.get(*joint));
        let moves = |joint: &&ImpulseJoint| {
            let ends = [joint.body1(), joint.body2()].map(|end| &world.bodies[end]);
            ends.iter().any(|end| end.is_dynamic())
        };
        joints.filter(moves).map(|joint| gap_of(world, joint, self.lever)).sum()
    }

    /// Whether it has opened only for an instant, as any rope or chain does under a blow.
    fn may_close_again(&self, world: &PhysicsWorld, now: GapHistory) -> bool {
        let Some(swing) = self.swing.filter(|_| now.steps_open <= INSTANT) else { return false };
        let mass_of = |body: RigidBodyHandle| world.bodies[body].mass();
        let lightest =
            dynamic_ends(world, &self.joints).map(|(end, _)| mass_of(end)).fold(f32::INFINITY, f32::min);
        let load: f32 = self.island(world).into_iter().map(mass_of).sum();
        let is_excused = now.was_struck || now.gap < swing;
        load < lightest * if is_excused { HEAVY_LOAD } else { LIGHT_LOAD }
    }

    fn island(&self, world: &PhysicsWorld) -> Vec<RigidBodyHandle> {
        dynamic_ends(world, &self.joints).next().map_or_else(Vec::new, |(end, _)| island_of(world, end))
    }
}

/// A span when it was last awake.
#[derive(Clone, Copy, Default)]
struct GapHistory {
    gap: f32,
    /// One more for each step over the tolerance, and a quarter less for each step within it.
    steps_open: f32,
    /// Whether its island has touched anything since it opened.
    was_struck: bool,
}

impl GapHistory {
    fn record(&mut self, span: &Span, gap: f32, world: &PhysicsWorld) {
        let is_open = gap > span.tolerance;
        let is_struck =
            || span.island(world).into_iter().any(|body| touched_by(world, body).next().is_some());
        self.was_struck =
            (self.was_struck && self.steps_open > 0.0) || (is_open && span.swing.is_some() && is_struck());
        self.steps_open = (self.steps_open + if is_open { 1.0 } else { -0.25 }).clamp(0.0, 2.0 * INSTANT);
        self.gap = gap;
    }
}

#[derive(Clone, Default)]
pub struct Gaps {
    spans: Arc<[Span]>,
    span_of: Arc<FnvHashMap<ImpulseJointHandle, usize>>,
    last: Vec<GapHistory>,
}

impl Gaps {
    /// Call this once all joints are made.
    pub fn new(world: &PhysicsWorld, can_break: impl Fn(ImpulseJointHandle) -> bool) -> Self {
        let is_weld = |joint: &ImpulseJoint| joint.data.locked_axes == JointAxesMask::LOCKED_FIXED_AXES;
        let is_hinge_or_slider = |joint: &ImpulseJoint| !joint.data.locked_axes.is_empty() && !is_weld(joint);
        let mut spans = Vec::new();
        for is_rigid in [true, false] {
            for joints in connected(world, |handle, joint| is_weld(joint) && can_break(handle) != is_rigid) {
                // Welds that can break are meant to give a little, so each has a tolerance of its own.
                let shared = joints.chunks(if is_rigid { joints.len() } else { 1 });
                spans.extend(shared.map(|joints| Span {
                    joints: joints.to_vec(),
                    is_rigid,
                    swing: None,
                    tolerance: if is_rigid { WELD_GAP } else { JOINT_GAP },
                    lever: size_of(world, joints),
                }));
            }
        }
        for joints in connected(world, |_, joint| is_hinge_or_slider(joint)) {
            let length = length_of_links(world, &joints);
            let tolerance = if length > 0.0 { (STRETCH * length).max(WELD_GAP / 2.0) } else { JOINT_GAP };
            spans.push(Span { joints, tolerance, swing: Some(CHAIN_SWING * length), ..Span::default() });
        }
        for (handle, joint) in world.impulse_joints.iter() {
            spans.extend(rope_length(joint).map(|length| Span {
                joints: vec![handle],
                swing: Some(ROPE_SWING * length),
                tolerance: (STRETCH * length).max(LEAST_STRETCH),
                ..Span::default()
            }));
        }
        let numbered = spans.iter().enumerate();
        let span_of = numbered.flat_map(|(index, span)| span.joints.iter().map(move |joint| (*joint, index)));
        Self {
            span_of: Arc::new(span_of.collect()),
            last: spans
                .iter()
                .map(|span| GapHistory { gap: span.gap(world), ..GapHistory::default() })
                .collect(),
            spans: spans.into(),
        }
    }

    pub fn span(&self, index: usize) -> &Span {
        &self.spans[index]
    }

    /// Whether an awake body passes a load on from one joint to another.
    pub fn has_awake_link(&self, world: &PhysicsWorld) -> bool {
        !self.spans.is_empty()
            && world
                .active_bodies()
                .any(|(handle, body)| body.is_dynamic() && world.impulse_joints_with(handle).nth(1).is_some())
    }

    pub fn awake_spans(&self, world: &PhysicsWorld) -> Vec<usize> {
        if self.spans.is_empty() {
            return Vec::new();
        }
        let joints =
            world.active_bodies().flat_map(|(handle, _)| world.impulse_joints.attached_joints(handle));
        let mut awake: Vec<_> =
            joints.filter_map(|(_, _, joint, _)| self.span_of.get(&joint).copied()).collect();
        awake.sort_unstable();
        awake.dedup();
        awake
    }

    /// Call this after each step. Returns the widest gap as a share of its tolerance, and the spans that are over
    /// theirs and still opening. A joint that was made too short is closing, and is not among them.
    /// Nor is one that may close again by itself.
    pub fn measure(&mut self, world: &PhysicsWorld) -> (f32, Vec<usize>) {
        let mut awake = self.awake_spans(world);
        let mut widest = 0.0_f32;
        awake.retain(|&index| {
            let (span, last) = (&self.spans[index], &mut self.last[index]);
            let gap = span.gap(world);
            let is_opening = gap > last.gap.max(span.tolerance);
            last.record(span, gap, world);
            widest = widest.max(gap / span.tolerance);
            is_opening && !span.may_close_again(world, *last)
        });
        (widest, awake)
    }
}

pub fn rope_length(joint: &ImpulseJoint) -> Option<f32> {
    (joint.data.locked_axes.is_empty() && joint.data.limit_axes.contains(JointAxesMask::LIN_X))
        .then_some(joint.data.limits[0].max)
}

fn gap_of(world: &PhysicsWorld, joint: &ImpulseJoint, lever: f32) -> f32 {
    let Attachment { ends, frames, .. } = Attachment::of(joint);
    let [first, second]: [Pose; 2] = [0, 1].map(|end| *world.bodies[ends[end]].position() * frames[end]);
    let apart = first.inv_mul(&second);
    let shift = match rope_length(joint) {
        Some(length) => (apart.translation.length() - length).max(0.0),
        None if joint.data.locked_axes.contains(JointAxesMask::LIN_X) => apart.translation.length(),
        None => apart.translation.y.abs(),
    };
    shift + apart.rotation.im.abs() * lever
}

/// The joints that `counts`, in groups that dynamic bodies connect.
fn connected(
    world: &PhysicsWorld,
    counts: impl Fn(ImpulseJointHandle, &ImpulseJoint) -> bool,
) -> Vec<Vec<ImpulseJointHandle>> {
    let (mut groups, mut seen_joints, mut seen_bodies) =
        (Vec::new(), FnvHashSet::default(), FnvHashSet::default());
    for first in world.impulse_joints.iter() {
        let (mut group, mut open) = (Vec::new(), vec![first]);
        while let Some((handle, joint)) = open.pop() {
            if !counts(handle, joint) || !seen_joints.insert(handle) {
                continue;
            }
            group.push(handle);
            for end in [joint.body1(), joint.body2()] {
                if world.bodies[end].is_dynamic() && seen_bodies.insert(end) {
                    open.extend(
                        world
                            .impulse_joints
                            .attached_joints(end)
                            .map(|(_, _, handle, joint)| (handle, joint)),
                    );
                }
            }
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// The dynamic ends of `joints`, each with its frame.
pub fn dynamic_ends<'a>(
    world: &'a PhysicsWorld,
    joints: &'a [ImpulseJointHandle],
) -> impl Iterator<Item = (RigidBodyHandle, Pose)> + 'a {
    let attachments = joints.iter().filter_map(|joint| world.impulse_joints.get(*joint)).map(Attachment::of);
    attachments
        .flat_map(|made| made.ends.into_iter().zip(made.frames))
        .filter(|(end, _)| world.bodies[*end].is_dynamic())
}

/// The diagonal of the box around the dynamic bodies that `joints` hold.
fn size_of(world: &PhysicsWorld, joints: &[ImpulseJointHandle]) -> f32 {
    let colliders = dynamic_ends(world, joints).flat_map(|(end, _)| world.bodies[end].colliders());
    let bounds =
        colliders.map(|collider| world.colliders[*collider].compute_aabb()).reduce(|a, b| a.merged(&b));
    bounds.map_or(0.0, |bounds| bounds.extents().length())
}

/// The sum of the distances from joint to joint on each body. What hangs on the end adds nothing.
fn length_of_links(world: &PhysicsWorld, joints: &[ImpulseJointHandle]) -> f32 {
    let mut links = BTreeMap::new();
    for (end, frame) in dynamic_ends(world, joints) {
        let (first, length) = links.entry(end.into_raw_parts()).or_insert((frame.translation, 0.0_f32));
        *length = length.max(first.distance(frame.translation));
    }
    links.values().map(|(_, length)| length).sum()
}
