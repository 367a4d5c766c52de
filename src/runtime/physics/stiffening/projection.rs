//! Closes the gaps of joints by moving their bodies, with no change to any velocity.
//!
//! rapier closes a gap within a substep, so one that is left when substeps get shorter would be a violent jerk.
//! This finds the least movement that closes them all, as if all bodies weighed the same.

use fnv::FnvHashMap;
use rapier2d::math::{Pose, Rotation, Vector};
use rapier2d::prelude::{ImpulseJoint, ImpulseJointHandle, JointAxesMask, PhysicsWorld, RigidBodyHandle};

use super::gaps::rope_length;
use crate::runtime::physics::joint::Attachment;

/// In metres or radians. A wider gap was made so, and rapier goes on closing it.
const MAX_CLOSED: f32 = 0.5;
/// Keeps the movement small where no movement could close the gaps, as in a bridge that is pulled straight.
const REGULARISATION: f64 = 1e-8;
/// In radians: how far one round may turn a body. The estimate holds for small turns only.
const MAX_TURN: f32 = 0.1;
const MAX_ITERATIONS: usize = 2000;

/// One direction in which a joint is off.
struct Row {
    /// For each dynamic end, its index and how its shift and its turn widen the gap.
    ends: Vec<(usize, [f64; 3])>,
    gap: f64,
}

pub fn close_gaps(world: &mut PhysicsWorld, joints: &[ImpulseJointHandle]) {
    // The radians of a turn that counts as much as a shift of one metre. A long chain must not be shortened by
    // swinging its links round, so the more there are, the dearer a turn is.
    let turn_per_metre = 3.0 / joints.len().max(1) as f32;
    // The second round takes up what the first one's straight-line estimate left.
    for _ in 0..2 {
        let (mut bodies, mut indices, mut rows) = (Vec::new(), FnvHashMap::default(), Vec::new());
        let mut index_of = |body: RigidBodyHandle| {
            *indices.entry(body).or_insert_with(|| {
                bodies.push(body);
                bodies.len() - 1
            })
        };
        for joint in joints.iter().filter_map(|joint| world.impulse_joints.get(*joint)) {
            rows.extend(rows_of(world, joint, turn_per_metre, &mut index_of));
        }
        let moves = least_moves(&rows, bodies.len());
        let turns = moves.iter().map(|[.., swing]| *swing as f32 * turn_per_metre);
        let share = MAX_TURN / turns.map(f32::abs).fold(MAX_TURN, f32::max);
        for (handle, parts) in bodies.into_iter().zip(moves) {
            let [x, y, swing] = parts.map(|part| part as f32 * share);
            let body = &mut world.bodies[handle];
            let axis = Vector::new(1.0, swing * turn_per_metre).normalize();
            let rotation = Rotation::from_cos_sin_unchecked(axis.x, axis.y) * *body.rotation();
            let centre = body.center_of_mass() + Vector::new(x, y);
            body.set_position(
                Pose::from_parts(centre - rotation * body.local_center_of_mass(), rotation),
                false,
            );
        }
    }
}

fn rows_of(
    world: &PhysicsWorld,
    joint: &ImpulseJoint,
    turn_per_metre: f32,
    mut index_of: impl FnMut(RigidBodyHandle) -> usize,
) -> Vec<Row> {
    let Attachment { ends, frames, .. } = Attachment::of(joint);
    let frames: [Pose; 2] = [0, 1].map(|end| *world.bodies[ends[end]].position() * frames[end]);
    let (apart, locked) = (frames[1].translation - frames[0].translation, joint.data.locked_axes);
    // Each is a direction or a turn, and the gap in it.
    let mut gaps = Vec::new();
    for (mask, axis) in [(JointAxesMask::LIN_X, Vector::X), (JointAxesMask::LIN_Y, Vector::Y)] {
        let way = frames[0].rotation * axis;
        gaps.extend(locked.contains(mask).then_some((way, 0.0, way.dot(apart))));
    }
    if locked.contains(JointAxesMask::ANG_X) {
        gaps.push((Vector::ZERO, 1.0, (frames[0].rotation.inverse() * frames[1].rotation).im));
    }
    if let Some(length) = rope_length(joint).filter(|length| apart.length() > *length) {
        gaps.push((apart.normalize_or_zero(), 0.0, apart.length() - length));
    }
    let mut rows = Vec::new();
    for (way, turn, gap) in gaps {
        let mut row = Row { ends: Vec::new(), gap: gap.clamp(-MAX_CLOSED, MAX_CLOSED).into() };
        for (end, sign) in [(0, -1.0), (1, 1.0)] {
            let body = &world.bodies[ends[end]];
            // A slider's ends can be far apart, and both bear on each other where the second one is.
            let at = frames[if locked.is_empty() { end } else { 1 }].translation;
            let swing = ((at - body.center_of_mass()).perp_dot(way) + turn) * turn_per_metre;
            let swing = if body.is_rotation_locked() { 0.0 } else { swing };
            if body.is_dynamic() {
                row.ends
                    .push((index_of(ends[end]), [way.x, way.y, swing].map(|part| f64::from(part) * sign)));
            }
        }
        rows.extend((!row.ends.is_empty()).then_some(row));
    }
    rows
}

/// By conjugate gradients, which take about one iteration for each link of a chain.
fn least_moves(rows: &[Row], bodies: usize) -> Vec<[f64; 3]> {
    let moves_of = |pulls: &[f64]| {
        let mut moves = vec![[0.0; 3]; bodies];
        for (row, pull) in rows.iter().zip(pulls) {
            for (body, effect) in &row.ends {
                moves[*body] = [0, 1, 2].map(|axis| moves[*body][axis] + effect[axis] * pull);
            }
        }
        moves
    };
    let mut pulls = vec![0.0; rows.len()];
    let mut left: Vec<_> = rows.iter().map(|row| -row.gap).collect();
    let (mut way, mut error) = (left.clone(), dot(&left, &left));
    let enough = error * 1e-8;
    for _ in 0..MAX_ITERATIONS {
        if error <= enough {
            break;
        }
        let moves = moves_of(&way);
        let widening =
            |row: &Row| row.ends.iter().map(|(body, effect)| dot(effect, &moves[*body])).sum::<f64>();
        let effect: Vec<_> =
            rows.iter().zip(&way).map(|(row, way)| widening(row) + REGULARISATION * way).collect();
        let length = error / dot(&way, &effect);
        for index in 0..rows.len() {
            pulls[index] += length * way[index];
            left[index] -= length * effect[index];
        }
        let last_error = std::mem::replace(&mut error, dot(&left, &left));
        for (way, left) in way.iter_mut().zip(&left) {
            *way = left + *way * error / last_error;
        }
    }
    moves_of(&pulls)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
