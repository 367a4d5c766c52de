//! Welded bodies that move as one.
//!
//! A carrier is a body with a copy of each member's collider. It takes over the members' joints to the outside, and
//! their own bodies are left static and shapeless. The game still reads and moves members: each has a stand-in for that, which is
//! summed into the carrier before a step and follows it afterwards.

use fnv::{FnvHashMap, FnvHashSet};
use rapier2d::math::{Pose, Rotation, Vector};
use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderHandle, ImpulseJointHandle, PhysicsWorld, RigidBody, RigidBodyBuilder,
    RigidBodyHandle, RigidBodyType,
};

use super::joint::Attachment;

/// In a copied collider's user data, this bit is set, and the upper half is the member's handle.
const IS_COPY: u128 = 1 << 32;

pub fn is_copy(collider: &Collider) -> bool {
    collider.user_data & IS_COPY != 0
}

/// The body that a collider was made for.
pub fn owner_of(collider: &Collider) -> Option<RigidBodyHandle> {
    if is_copy(collider) {
        let [index, generation] = [64, 96].map(|shift| (collider.user_data >> shift) as u32);
        Some(RigidBodyHandle::from_raw_parts(index, generation))
    } else {
        collider.parent()
    }
}

/// Where a collider of `body` is. Its own pose lags behind one that was set.
pub fn pose_of(body: &RigidBody, collider: &Collider) -> Pose {
    match collider.position_wrt_parent().filter(|_| is_copy(collider)) {
        Some(offset) => *body.position() * *offset,
        None => *body.position(),
    }
}

/// From the centre of mass of `body` to the member that `collider` is of. Zero for a body of its own.
pub fn arm_of(body: &RigidBody, collider: &Collider) -> Vector {
    if is_copy(collider) { pose_of(body, collider).translation - body.center_of_mass() } else { Vector::ZERO }
}

#[derive(Clone)]
pub struct Member {
    pub stand_in: RigidBody,
    pub copy: ColliderHandle,
    pub carrier: RigidBodyHandle,
    /// Its pose on the carrier.
    offset: Pose,
}

impl Member {
    fn follow_carrier(&mut self, world: &PhysicsWorld) {
        let (stand_in, carrier) = (&mut self.stand_in, &world.bodies[self.carrier]);
        stand_in.set_position(*carrier.position() * self.offset, false);
        stand_in.set_linvel(carrier.velocity_at_point(stand_in.center_of_mass()), false);
        stand_in.set_angvel(carrier.angvel(), false);
        *stand_in.activation_mut() = *carrier.activation();
    }
}

/// What the game has done to a compound's members since the last step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Nothing,
    Motion,
    /// The members no longer make up the same body, so they part. Those that are still welded merge again when
    /// they need to.
    Structure,
}

#[derive(Clone)]
struct Compound {
    members: Vec<RigidBodyHandle>,
    /// Those to the outside.
    joints: Vec<ImpulseJointHandle>,
    edit: Edit,
}

#[derive(Clone, Default)]
pub struct Compounds {
    /// In the order that they were made.
    carriers: Vec<RigidBodyHandle>,
    by_carrier: FnvHashMap<RigidBodyHandle, Compound>,
    members: FnvHashMap<RigidBodyHandle, Member>,
    /// How each joint that a carrier has taken over was made.
    moved_joints: FnvHashMap<ImpulseJointHandle, Attachment>,
    /// The ends of those joints that do not collide, both ways round. rapier would let the whole carrier pass.
    exempt: FnvHashSet<[RigidBodyHandle; 2]>,
}

impl Compounds {
    pub fn member(&self, handle: RigidBodyHandle) -> Option<&Member> {
        self.members.get(&handle)
    }

    pub fn is_carrier(&self, handle: RigidBodyHandle) -> bool {
        self.by_carrier.contains_key(&handle)
    }

    /// The stand-in of a member, to be changed as `edit` says.
    pub fn edit(&mut self, handle: RigidBodyHandle, edit: Edit) -> Option<&mut RigidBody> {
        let member = self.members.get_mut(&handle)?;
        let compound = self.by_carrier.get_mut(&member.carrier)?;
        compound.edit = compound.edit.max(edit);
        Some(&mut member.stand_in)
    }

    pub fn moved_joint(&self, handle: ImpulseJointHandle) -> Option<Attachment> {
        self.moved_joints.get(&handle).copied()
    }

    pub fn are_exempt(&self, a: &Collider, b: &Collider) -> bool {
        !self.exempt.is_empty()
            && owner_of(a).zip(owner_of(b)).is_some_and(|pair| self.exempt.contains(&<[_; 2]>::from(pair)))
    }

    /// Makes one body of dynamic ones, each at the offset that comes with it. Returns the new colliders.
    pub fn merge(
        &mut self,
        world: &mut PhysicsWorld,
        layout: &[(RigidBodyHandle, Pose)],
    ) -> Vec<ColliderHandle> {
        let bodies: Vec<_> =
            layout.iter().map(|(handle, offset)| (&world.bodies[*handle], *offset)).collect();
        let carrier = world.insert_body(carrier_for(&bodies));
        let (mut copies, mut joints) = (Vec::new(), Vec::new());
        for &(handle, offset) in layout {
            let stand_in = world.bodies[handle].clone();
            let Some(mut collider) = world.remove_collider(stand_in.colliders()[0]) else { continue };
            let (index, generation) = handle.into_raw_parts();
            collider.user_data |= IS_COPY | u128::from(index) << 64 | u128::from(generation) << 96;
            // rapier takes whichever of the two it finds as the pose on the new body.
            collider.set_position(offset);
            collider.set_position_wrt_parent(offset);
            collider.set_active_hooks(collider.active_hooks() | ActiveHooks::FILTER_CONTACT_PAIRS);
            let copy = world.insert_collider(collider, Some(carrier));
            copies.push(copy);
            self.members.insert(handle, Member { stand_in, copy, carrier, offset });
            world.bodies[handle].set_body_type(RigidBodyType::Fixed, false);
        }
        for &(handle, _) in layout {
            for (first, second, joint, _) in world.impulse_joints.attached_joints(handle) {
                let is_within = |end| self.members.get(end).is_some_and(|member| member.carrier == carrier);
                joints.push((joint, is_within(&first) && is_within(&second)));
            }
        }
        for &(handle, is_within) in &joints {
            if !is_within {
                self.attach(world, handle);
            } else if let Some(joint) = world.impulse_joints.get_mut(handle, false) {
                // It bears nothing from here on, so its last load must not break it.
                joint.impulses = Default::default();
                for limit in &mut joint.data.limits {
                    limit.impulse = 0.0;
                }
                for motor in &mut joint.data.motors {
                    motor.impulse = 0.0;
                }
            }
        }
        let compound = Compound {
            members: layout.iter().map(|(handle, _)| *handle).collect(),
            joints: joints.into_iter().filter(|(_, is_within)| !is_within).map(|(joint, _)| joint).collect(),
            edit: Edit::Nothing,
        };
        world.bodies[carrier].recompute_mass_properties_from_colliders(&world.colliders);
        self.take_momentum(world, carrier, &compound.members);
        self.carriers.push(carrier);
        for handle in &compound.members {
            if let Some(member) = self.members.get_mut(handle) {
                member.follow_carrier(world);
            }
        }
        self.by_carrier.insert(carrier, compound);
        copies
    }

    /// Call this before removing a body.
    pub fn forget(&mut self, world: &mut PhysicsWorld, handle: RigidBodyHandle) {
        let Some(member) = self.members.remove(&handle) else { return };
        let Some(compound) = self.by_carrier.get_mut(&member.carrier) else { return };
        world.remove_collider(member.copy);
        compound.members.retain(|other| *other != handle);
        compound.edit = Edit::Structure;
        for joint in &compound.joints {
            if self.moved_joints.get(joint).is_some_and(|made| made.ends.contains(&handle)) {
                world.remove_impulse_joint(*joint);
            }
        }
    }

    /// Passes on what the game did to the members. Call this before each step. Returns the new colliders of those that parted.
    pub fn apply_edits(&mut self, world: &mut PhysicsWorld) -> Vec<ColliderHandle> {
        let mut parted = Vec::new();
        for carrier in std::mem::take(&mut self.carriers) {
            let Some(compound) = self.by_carrier.remove(&carrier) else { continue };
            if compound.edit == Edit::Structure {
                parted.extend(self.part(world, carrier, &compound));
                continue;
            }
            if compound.edit == Edit::Motion {
                self.take_momentum(world, carrier, &compound.members);
            }
            if !world.bodies[carrier].is_sleeping() {
                self.take_forces(world, carrier, &compound.members);
            }
            self.carriers.push(carrier);
            self.by_carrier.insert(carrier, Compound { edit: Edit::Nothing, ..compound });
        }
        self.moved_joints.retain(|joint, _| world.impulse_joints.contains(*joint));
        let apart = self.moved_joints.values().filter(|made| !made.collides).map(|made| made.ends);
        self.exempt = apart.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        parted
    }

    /// Call this after each step.
    pub fn follow_carriers(&mut self, world: &PhysicsWorld) {
        for member in self.members.values_mut() {
            member.follow_carrier(world);
        }
    }

    fn part(
        &mut self,
        world: &mut PhysicsWorld,
        carrier: RigidBodyHandle,
        compound: &Compound,
    ) -> Vec<ColliderHandle> {
        let mut colliders = Vec::new();
        for handle in &compound.members {
            let Some(Member { stand_in, copy, .. }) = self.members.remove(handle) else { continue };
            let Some(mut collider) = world.remove_collider(copy) else { continue };
            collider.user_data &= IS_COPY - 1;
            collider.set_position(Pose::IDENTITY);
            collider.set_position_wrt_parent(Pose::IDENTITY);
            colliders.push(world.insert_collider(collider, Some(*handle)));
            let body = &mut world.bodies[*handle];
            body.set_body_type(stand_in.body_type(), false);
            body.recompute_mass_properties_from_colliders(&world.colliders);
            body.set_position(*stand_in.position(), false);
            body.set_linvel(stand_in.linvel(), false);
            body.set_angvel(stand_in.angvel(), false);
            body.reset_forces(false);
            body.add_force(stand_in.user_force(), false);
            body.wake_up(true);
        }
        for joint in &compound.joints {
            self.attach(world, *joint);
        }
        world.remove_body(carrier);
        colliders
    }

    /// Puts each end of a joint on its body, or on that body's carrier if it has one.
    fn attach(&mut self, world: &mut PhysicsWorld, handle: ImpulseJointHandle) {
        let Some(joint) = world.impulse_joints.get(handle) else { return };
        let made = self.moved_joints.remove(&handle).unwrap_or_else(|| Attachment::of(joint));
        let [(first, frame1), (second, frame2)] = [0, 1].map(|end| match self.members.get(&made.ends[end]) {
            Some(member) => (member.carrier, member.offset * made.frames[end]),
            None => (made.ends[end], made.frames[end]),
        });
        let Some(joint) = world.impulse_joints.set_bodies(handle, first, second, false) else { return };
        let is_moved = [first, second] != made.ends;
        joint.data.set_local_frame1(frame1).set_local_frame2(frame2);
        joint.data.set_contacts_enabled(made.collides || is_moved);
        self.moved_joints.extend(is_moved.then_some((handle, made)));
    }

    fn stand_ins<'a>(
        &'a self,
        members: &'a [RigidBodyHandle],
    ) -> impl Iterator<Item = &'a RigidBody> + Clone {
        members.iter().map(|handle| &self.members[handle].stand_in)
    }

    /// Gives the carrier the momentum of its members, and wakes it if one of them was woken.
    fn take_momentum(&self, world: &mut PhysicsWorld, carrier: RigidBodyHandle, members: &[RigidBodyHandle]) {
        let bodies = self.stand_ins(members);
        let centre = weighted_mean(bodies.clone().map(|body| (body.mass(), body.center_of_mass())));
        let velocity = weighted_mean(bodies.clone().map(|body| (body.mass(), body.linvel())));
        let (mut momentum, mut inertia) = (0.0, 0.0);
        for body in bodies.clone() {
            let arm = body.center_of_mass() - centre;
            momentum +=
                inertia_of(body) * body.angvel() + body.mass() * arm.perp_dot(body.linvel() - velocity);
            inertia += inertia_of(body) + body.mass() * arm.length_squared();
        }
        if bodies.clone().any(|body| body.activation().time_since_can_sleep == 0.0 && !body.is_sleeping()) {
            world.wake_up(carrier, true);
        }
        let upright = bodies.clone().find(|body| body.is_rotation_locked());
        let body = &mut world.bodies[carrier];
        body.set_linvel(velocity, false);
        body.set_angvel(upright.map_or(momentum / inertia, RigidBody::angvel), false);
    }

    /// Each member's force and the weight that it has over the carrier's act where that member is.
    fn take_forces(&self, world: &mut PhysicsWorld, carrier: RigidBodyHandle, members: &[RigidBodyHandle]) {
        let (gravity, carrier) = (world.gravity, &mut world.bodies[carrier]);
        carrier.reset_forces(false);
        carrier.reset_torques(false);
        for body in self.stand_ins(members) {
            let weight = gravity * body.mass() * (body.gravity_scale() - carrier.gravity_scale());
            carrier.add_force_at_point(body.user_force() + weight, body.center_of_mass(), false);
        }
    }
}

/// A body at rest, placed so that the offsets come nearest to where the bodies are.
fn carrier_for(layout: &[(&RigidBody, Pose)]) -> RigidBody {
    let placed = |body: &RigidBody, offset: &Pose| *offset * body.local_center_of_mass();
    let centre = weighted_mean(layout.iter().map(|(body, _)| (body.mass(), body.center_of_mass())));
    let local_centre = weighted_mean(layout.iter().map(|(body, offset)| (body.mass(), placed(body, offset))));
    let (mut axis, mut mass, mut inertia) = (Vector::ZERO, 0.0, 0.0);
    let (mut damping, mut spin_damping) = (0.0, 0.0);
    for (body, offset) in layout {
        let (local_arm, arm) = (placed(body, offset) - local_centre, body.center_of_mass() - centre);
        axis += Vector::new(local_arm.dot(arm), local_arm.perp_dot(arm)) * body.mass();
        axis += (*body.rotation() * offset.rotation.inverse()) * Vector::X * inertia_of(body);
        let orbit = body.mass() * local_arm.length_squared();
        mass += body.mass();
        inertia += inertia_of(body) + orbit;
        damping += body.linear_damping() * body.mass();
        spin_damping += body.angular_damping() * inertia_of(body) + body.linear_damping() * orbit;
    }
    let axis = axis.normalize_or(Vector::X);
    let rotation = Rotation::from_cos_sin_unchecked(axis.x, axis.y);
    let is_upright = layout.iter().any(|(body, _)| body.is_rotation_locked());
    let builder = RigidBodyBuilder::dynamic()
        .pose(Pose::from_parts(centre - rotation * local_centre, rotation))
        .linear_damping(damping / mass)
        .angular_damping(spin_damping / inertia)
        .gravity_scale(layout[0].0.gravity_scale())
        .ccd_enabled(layout.iter().any(|(body, _)| body.is_ccd_enabled()));
    if is_upright { builder.lock_rotations().build() } else { builder.build() }
}

fn inertia_of(body: &RigidBody) -> f32 {
    body.mass_properties().local_mprops.principal_inertia()
}

fn weighted_mean(terms: impl Iterator<Item = (f32, Vector)>) -> Vector {
    let (weight, sum) =
        terms.fold((0.0, Vector::ZERO), |(all, sum), (weight, term)| (all + weight, sum + term * weight));
    sum / weight
}
