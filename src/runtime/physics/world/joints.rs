//! The world's joints: making them, driving them and looking at them.

use std::collections::BTreeMap;

use rapier2d::prelude::{ImpulseJointHandle, JointAxis, RigidBody, RigidBodyBuilder};

use super::PhysicsWorld;
use super::breaking::Breakable;
use super::hinges::Hinge;
use crate::runtime::geometry::{Point, normal_degrees};
use crate::runtime::physics::compounds::Edit;
use crate::runtime::physics::joint::Attachment;
use crate::runtime::physics::{
    Body, BodyId, Constraint, EntityId, JointDef, JointId, JointView, STEP_SECONDS, units,
};

/// For each body that a hinge's motor turns, its centre of mass and its rotation before the last step.
pub(super) type TurnedBodies = BTreeMap<EntityId, (Point, f64)>;

impl PhysicsWorld {
    /// Joins two bodies, and wakes neither. `None` is the fixed world.
    pub fn join(&mut self, ends: [Option<BodyId>; 2], def: &JointDef) -> Option<JointId> {
        let [ours, theirs] = ends.map(|end| match end {
            Some(id) => id.0,
            None => self.engine.insert_body(RigidBodyBuilder::fixed()),
        });
        let joint = def.build([self.engine.own_body(ours)?, self.engine.own_body(theirs)?]);
        let handle = self.engine.impulse_joints.insert(theirs, ours, joint, false);
        for end in [ours, theirs] {
            if self.engine.mover_of(end) != end {
                self.engine.edit(end, Edit::Structure);
            }
        }
        self.breakable.extend(Breakable::of(handle, def));
        if let Constraint::Hinge(free_axis) = def.constraint {
            self.hinges.extend(Hinge::of(handle, free_axis));
        }
        self.motors.extend(def.constraint.motor_speed().is_some_and(|speed| speed != 0.0).then_some(handle));
        self.engine.mark_topology_changed();
        Some(JointId(handle))
    }

    pub(super) fn prepare_hinges(&mut self) {
        for hinge in &mut self.hinges {
            hinge.prepare(&mut self.engine);
        }
        let running = self.hinges.iter().filter(|hinge| hinge.motor_speed.is_some_and(|speed| speed != 0.0));
        let mut joints: Vec<_> =
            running.filter_map(|hinge| self.engine.impulse_joints.get(hinge.handle)).collect();
        self.turned.clear();
        while let Some(joint) = joints.pop() {
            for end in
                [joint.body1(), joint.body2()].into_iter().filter(|end| self.engine.bodies[*end].is_dynamic())
            {
                let mut bodies = self.engine.bodies_of(&self.engine.bodies[end]).peekable();
                if bodies.peek().is_some_and(|body| !self.turned.contains_key(&body.entity_id())) {
                    self.turned.extend(
                        bodies.map(|body| (body.entity_id(), (body.centre_of_mass(), body.pose().rotation))),
                    );
                    joints.extend(self.engine.impulse_joints_with(end).map(|(.., joint)| joint));
                }
            }
        }
    }

    /// The velocity and the spin that a body is seen to have. A motor runs fast at the start of each step and
    /// slow at its end, so for what it turns these are the means over the last step.
    pub fn seen_motion(&self, body: Body<'_>) -> (Point, f64) {
        match self.turned.get(&body.entity_id()).filter(|_| !body.is_asleep()) {
            Some(&(centre, rotation)) => (
                (body.centre_of_mass() - centre) / STEP_SECONDS,
                normal_degrees(body.pose().rotation - rotation) / STEP_SECONDS,
            ),
            None => (body.velocity(), body.spin()),
        }
    }

    pub fn joints(&self) -> impl Iterator<Item = JointView> {
        self.engine.impulse_joints().filter_map(|(handle, _)| self.view_joint(handle))
    }

    /// `None` once it is broken or cut, or has lost an end.
    pub fn joint(&self, id: JointId) -> Option<JointView> {
        self.view_joint(id.0).filter(|_| !self.cuts.contains(&id))
    }

    /// Of a joint that was made with a motor, in °/s or px/s. At 0 it holds the joint where it is.
    pub fn set_motor(&mut self, JointId(handle): JointId, speed: f64) {
        // Before the first step, what is to start asleep must stay so.
        let Some(joint) = self.engine.impulse_joints.get_mut(handle, self.has_stepped) else { return };
        match self.hinges.iter_mut().find(|hinge| hinge.handle == handle) {
            Some(hinge) => hinge.motor_speed = Some(units::angle_to_engine(speed)),
            None => joint.data.motors[JointAxis::LinX as usize].target_vel = units::length_to_engine(speed),
        }
        self.motors.retain(|motor| *motor != handle);
        self.motors.extend((speed != 0.0).then_some(handle));
        if self.has_stepped {
            self.engine.mark_topology_changed();
        }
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
        self.motors.clear();
        for speed in self.hinges.iter_mut().filter_map(|hinge| hinge.motor_speed.as_mut()) {
            *speed = 0.0;
        }
        for (_, joint) in self.engine.impulse_joints.iter_mut() {
            joint.data.motors[JointAxis::LinX as usize].target_vel = 0.0;
        }
    }

    pub(super) fn view_joint(&self, handle: ImpulseJointHandle) -> Option<JointView> {
        let joint = self.engine.impulse_joints.get(handle)?;
        let Attachment { ends, frames, .. } =
            self.engine.compounds().moved_joint(handle).unwrap_or_else(|| Attachment::of(joint));
        let [ours, theirs] = [self.engine.own_body(ends[1])?, self.engine.own_body(ends[0])?];
        let anchors = [*ours.position() * frames[1].translation, *theirs.position() * frames[0].translation];
        let entity_id = |body: &RigidBody| (!body.colliders().is_empty()).then(|| EntityId::of(body));
        Some(JointView {
            tag: joint.data.user_data as u32,
            entity_ids: [ours, theirs].map(entity_id),
            anchors: anchors.map(units::vector_from_engine),
        })
    }
}
