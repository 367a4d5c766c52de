//! The world's joints: making them, looking at them, and breaking them.

use rapier2d::math::{Pose, Vector};
use rapier2d::prelude::{
    ImpulseJoint, ImpulseJointHandle, JointAxis, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};

use super::joint::impulse_of;
use super::{
    BodyId, Break, Constraint, EntityId, JointDef, JointView, PhysicsWorld, STEP_SECONDS, Travel, units,
};

/// In radians: how far a stalled motor's target may run ahead of its joint.
const MAX_LEAD: f32 = 0.05;
/// Per second.
const CATCH_UP_RATE: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) struct Breakable {
    handle: ImpulseJointHandle,
    /// In newtons.
    strength: f64,
    /// Summed over the step under way.
    impulse: Vector,
}

impl PhysicsWorld {
    /// Joins two bodies, and wakes neither. `None` is the fixed world.
    pub fn join(&mut self, ends: [Option<BodyId>; 2], def: &JointDef) {
        let [ours, theirs] = ends.map(|end| match end {
            Some(id) => id.0,
            None => self.engine.insert_body(RigidBodyBuilder::fixed()),
        });
        let engine = &mut *self.engine;
        let (Some(a), Some(b)) = (engine.bodies.get(ours), engine.bodies.get(theirs)) else { return };
        let handle = engine.impulse_joints.insert(theirs, ours, def.build([a, b]), false);
        self.breakable.extend(def.breaks_at.map(|strength| Breakable {
            handle,
            strength,
            impulse: Vector::ZERO,
        }));
        self.motors.extend(
            matches!(def.constraint, Constraint::Hinge(Travel { motor: Some(_), .. })).then_some(handle),
        );
        self.engine.mark_topology_changed();
    }

    /// rapier's motor keeps a speed only roughly, and lets a long arm sink. So each hinge is also
    /// pulled to the angle that it should have reached.
    pub(super) fn drive_hinge_motors(&mut self) {
        let engine = &mut *self.engine;
        for &handle in &self.motors {
            let Some(joint) = engine.impulse_joints.get_mut(handle, false) else { continue };
            let turn = |body: RigidBodyHandle, frame: &Pose| {
                engine.bodies[body].position().rotation * frame.rotation
            };
            let apart = turn(joint.body1(), &joint.data.local_frame1).inverse()
                * turn(joint.body2(), &joint.data.local_frame2);
            let (angle, motor) =
                (libm::atan2f(apart.im, apart.re), &mut joint.data.motors[JointAxis::AngX as usize]);
            let lead = libm::remainderf(
                motor.target_pos + motor.target_vel * STEP_SECONDS as f32 - angle,
                std::f32::consts::TAU,
            );
            motor.target_pos = angle + lead.clamp(-MAX_LEAD, MAX_LEAD);
            motor.stiffness = motor.damping * CATCH_UP_RATE;
        }
    }

    pub fn joints(&self) -> impl Iterator<Item = JointView> {
        self.engine.impulse_joints().filter_map(|(_, joint)| self.view_joint(joint))
    }

    /// Removes the joints with this tag, and wakes what they held.
    pub fn unjoin(&mut self, tag: u32) {
        let tagged = self.engine.impulse_joints().filter(|(_, joint)| joint.data.user_data == tag.into());
        for handle in tagged.map(|(handle, _)| handle).collect::<Vec<_>>() {
            self.engine.remove_impulse_joint(handle);
        }
    }

    /// Makes each motor hold its joint where it is.
    pub fn stop_motors(&mut self) {
        for (_, joint) in self.engine.impulse_joints.iter_mut() {
            for axis in [JointAxis::LinX, JointAxis::AngX] {
                joint.data.motors[axis as usize].target_vel = 0.0;
            }
        }
    }

    /// The joints that broke in the last step.
    pub fn breaks(&self) -> &[Break] {
        &self.breaks
    }

    fn view_joint(&self, joint: &ImpulseJoint) -> Option<JointView> {
        let [ours, theirs] = [self.engine.bodies.get(joint.body2())?, self.engine.bodies.get(joint.body1())?];
        let anchors =
            [*ours.position() * joint.data.local_anchor2(), *theirs.position() * joint.data.local_anchor1()];
        let entity_id = |body: &RigidBody| (!body.colliders().is_empty()).then(|| EntityId::of(body));
        Some(JointView {
            tag: joint.data.user_data as u32,
            entity_ids: [ours, theirs].map(entity_id),
            anchors: anchors.map(units::vector_from_engine),
        })
    }

    /// Call this after each substep.
    pub(super) fn add_up_joint_impulses(&mut self) {
        let engine = &*self.engine;
        for breakable in &mut self.breakable {
            breakable.impulse += engine.impulse_joints.get(breakable.handle).map_or(Vector::ZERO, impulse_of);
        }
    }

    pub(super) fn break_strained_joints(&mut self) {
        for mut breakable in std::mem::take(&mut self.breakable) {
            let force = f64::from(std::mem::take(&mut breakable.impulse).length()) / STEP_SECONDS;
            match self.engine.impulse_joints.get(breakable.handle).and_then(|joint| self.view_joint(joint)) {
                Some(JointView { tag, entity_ids, .. }) if force > breakable.strength => {
                    self.breaks.push(Break { tag, entity_ids, force });
                    self.engine.remove_impulse_joint(breakable.handle);
                    self.engine.mark_topology_changed();
                }
                Some(_) => self.breakable.push(breakable),
                None => {}
            }
        }
    }
}
