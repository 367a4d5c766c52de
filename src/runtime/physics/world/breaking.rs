//! Joints that break under too much force or torque, or are cut.

use rapier2d::math::Vector;
use rapier2d::prelude::{ImpulseJoint, ImpulseJointHandle, JointAxis, RigidBodySet};

use super::PhysicsWorld;
use crate::runtime::physics::compounds::Edit;
use crate::runtime::physics::{Break, JointDef, JointId, JointView, Load, STEP_SECONDS};

#[derive(Clone, Copy)]
pub(super) struct Breakable {
    pub handle: ImpulseJointHandle,
    /// In newtons.
    max_force: f64,
    /// In N·m.
    max_torque: f64,
    /// Both are summed over the step under way.
    impulse: Vector,
    angular_impulse: f32,
}

impl Breakable {
    pub fn of(handle: ImpulseJointHandle, def: &JointDef) -> Option<Self> {
        let [max_force, max_torque] =
            [def.breaks_at, def.break_torque].map(|most| most.unwrap_or(f64::INFINITY));
        def.breaks_at.or(def.break_torque).map(|_| Self {
            handle,
            max_force,
            max_torque,
            impulse: Vector::ZERO,
            angular_impulse: 0.0,
        })
    }

    /// The step's load, if it is too much. The sums start again.
    fn take_overload(&mut self) -> Option<Load> {
        let impulses =
            [std::mem::take(&mut self.impulse).length(), std::mem::take(&mut self.angular_impulse).abs()];
        let [force, torque] = impulses.map(|impulse| f64::from(impulse) / STEP_SECONDS);
        (force > self.max_force)
            .then_some(Load::Force(force))
            .or((torque > self.max_torque).then_some(Load::Torque(torque)))
    }
}

impl PhysicsWorld {
    /// The joints that broke in the last step.
    pub fn breaks(&self) -> &[Break] {
        &self.breaks
    }

    /// The joint is among the breaks of the next step.
    pub fn cut(&mut self, joint: JointId) {
        self.cuts.push(joint);
    }

    pub(super) fn apply_cuts(&mut self) {
        for JointId(handle) in std::mem::take(&mut self.cuts) {
            let Some(JointView { tag, entity_ids, .. }) = self.view_joint(handle) else { continue };
            // A weld within a compound has kept its members as its ends, and they must part.
            let ends = self.engine.impulse_joints.get(handle).map(|joint| [joint.body1(), joint.body2()]);
            for end in ends.into_iter().flatten() {
                if self.engine.mover_of(end) != end {
                    self.engine.edit(end, Edit::Structure);
                }
            }
            self.engine.remove_impulse_joint(handle);
            self.engine.mark_topology_changed();
            self.breaks.push(Break { tag, entity_ids, load: Load::Cut });
        }
    }

    /// Call this after each substep.
    pub(super) fn add_up_joint_impulses(&mut self) {
        let engine = &*self.engine;
        for breakable in &mut self.breakable {
            let Some(joint) = engine.impulse_joints.get(breakable.handle) else { continue };
            breakable.impulse += impulse_of(joint);
            breakable.angular_impulse += angular_impulse_of(joint, &engine.bodies);
        }
    }

    pub(super) fn break_strained_joints(&mut self) {
        for mut breakable in std::mem::take(&mut self.breakable) {
            match (self.view_joint(breakable.handle), breakable.take_overload()) {
                (Some(JointView { tag, entity_ids, .. }), Some(load)) => {
                    self.breaks.push(Break { tag, entity_ids, load });
                    self.engine.remove_impulse_joint(breakable.handle);
                    self.engine.mark_topology_changed();
                }
                (Some(_), None) => self.breakable.push(breakable),
                (None, _) => {}
            }
        }
    }
}

/// The linear impulse of the last solver iteration. A rope is a limit to rapier, and a spring a motor.
fn impulse_of(joint: &ImpulseJoint) -> Vector {
    let along = joint.data.limits[0].impulse + joint.data.motors[0].impulse;
    Vector::new(joint.impulses.x + along, joint.impulses.y)
}

/// About the anchor, in the last solver iteration. A hinge's motor does not count.
fn angular_impulse_of(joint: &ImpulseJoint, bodies: &RigidBodySet) -> f32 {
    if !joint.data.locked_axes.contains(JointAxis::AngX.into()) {
        return joint.data.limits[JointAxis::AngX as usize].impulse;
    }
    // rapier makes a joint's rows orthogonal. Its angular impulse is then about the centres of mass, and its
    // impulse along x has a share of that along y.
    let ends = [&bodies[joint.body1()], &bodies[joint.body2()]];
    let (anchor, frame) = (
        *ends[1].position() * joint.data.local_anchor2(),
        ends[0].position().rotation * joint.data.local_frame1.rotation,
    );
    let masses = ends.map(|body| body.mass_properties());
    let [first, second] = masses.map(|mass| mass.effective_world_inv_inertia);
    let [arm1, arm2] = ends.map(|body| (frame.inverse() * (anchor - body.center_of_mass())).perp());
    if first + second == 0.0 {
        return 0.0;
    }
    let (shared, apart) = (first * second / (first + second), arm1 - arm2);
    let along_x =
        masses[0].effective_inv_mass.x + masses[1].effective_inv_mass.x + shared * apart.x * apart.x;
    let mut impulse = impulse_of(joint);
    if joint.data.locked_axes.contains(JointAxis::LinX.into()) {
        impulse.x -= impulse.y * shared * apart.x * apart.y / along_x;
    }
    joint.impulses.z - ((arm1 * first + arm2 * second) / (first + second)).dot(impulse)
}
