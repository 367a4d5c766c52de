//! Finds bodies that a mover presses against something that cannot give way.

use rapier2d::math::Vector;
use rapier2d::prelude::{Collider, ColliderHandle, RigidBody, RigidBodyHandle};

use super::PhysicsWorld;
use crate::runtime::physics::EntityId;

/// In metres: how far a row of bodies may be pressed together, or half a thin one's thickness if that is less.
pub const MAX_SQUEEZE: f32 = 0.1;
/// In metres. A shallower contact only rests.
const PRESSED: f32 = 0.004;
/// The cosine of the widest angle between a push and what resists it. At a wider one the body slips out.
const OPPOSED: f32 = 0.5;

/// The dynamic bodies that a push has passed through.
#[derive(Clone, Default)]
struct SqueezedRow {
    colliders: Vec<ColliderHandle>,
    /// The sum of the contacts' depths.
    depth: f32,
}

impl PhysicsWorld {
    /// Each row of dynamic bodies that is squeezed between a mover or a motor and a static or kinematic body.
    pub fn squeezed_rows(&self) -> Vec<Vec<EntityId>> {
        let kinematic =
            self.engine.active_bodies().filter(|(_, body)| body.is_kinematic()).map(|(handle, _)| handle);
        let motors = self.motors.iter().filter_map(|joint| self.engine.impulse_joints.get(*joint));
        let driven = motors
            .flat_map(|joint| [joint.body1(), joint.body2()])
            .filter(|body| self.engine.bodies[*body].is_dynamic());
        kinematic.chain(driven).filter_map(|mover| self.row_squeezed_by(mover)).collect()
    }

    fn row_squeezed_by(&self, mover: RigidBodyHandle) -> Option<Vec<EntityId>> {
        let (mut open, mut seen) = (vec![(mover, None::<Vector>, SqueezedRow::default())], vec![mover]);
        while let Some((body, push, row)) = open.pop() {
            for (collider, way, depth) in
                self.pressed_by(body).filter(|(_, way, _)| push.is_none_or(|push| push.dot(*way) > OPPOSED))
            {
                let Some(next) = self.engine.colliders.get(collider).and_then(Collider::parent) else {
                    continue;
                };
                let mut row = SqueezedRow { depth: row.depth + depth, ..row.clone() };
                if !self.engine.bodies[next].is_dynamic() {
                    let bodies = row.colliders.iter().filter_map(|handle| self.engine.body_with(*handle));
                    if bodies
                        .clone()
                        .any(|body| row.depth > MAX_SQUEEZE.min(body.collider.shape().ccd_thickness()))
                    {
                        return Some(bodies.map(|body| body.entity_id()).collect());
                    }
                } else if !seen.contains(&next) {
                    seen.push(next);
                    row.colliders.push(collider);
                    open.push((next, Some(way), row));
                }
            }
        }
        None
    }

    /// Each collider that `body` is sunk into, the way that it pushes that, and how deep.
    fn pressed_by(&self, body: RigidBodyHandle) -> impl Iterator<Item = (ColliderHandle, Vector, f32)> {
        let colliders = self.engine.bodies.get(body).into_iter().flat_map(RigidBody::colliders);
        colliders.flat_map(move |&own| {
            self.engine.contact_pairs_with(own).filter_map(move |pair| {
                let (manifold, deepest) = pair.find_deepest_contact()?;
                let (other, sign) =
                    if pair.collider1 == own { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
                (deepest.dist < -PRESSED && deepest.data.impulse > 0.0).then_some((
                    other,
                    manifold.data.normal * sign,
                    -deepest.dist,
                ))
            })
        })
    }
}
