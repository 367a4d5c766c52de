//! Drops the ghost contacts at the outer corners of concave shapes.
//!
//! Where the cut between two convex parts ends in such a corner, rapier gives each part half of the corner's normals,
//! and bends any other to the middle. So beside the true contact of one part, the other can push at a slant, and a
//! sliding jar trips over a smooth slope.

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::query;
use rapier2d::parry::shape::Shape;
use rapier2d::prelude::{Collider, ContactModificationContext};

/// The cosine of 2°. A normal that is bent by less does no harm, and may be all that holds a tip.
const UNBENT: f32 = 0.9994;
/// In metres: further than any two shapes that have a contact are apart.
const REACH: f32 = 1.0;

/// Whether the contact's normal has been bent to the middle of a corner.
pub fn is_ghost(context: &ContactModificationContext) -> Option<bool> {
    let contact = context.rigid().filter(|contact| !contact.solver_contacts.is_empty())?;
    let (manifold, [first, second]) = (
        contact.manifold,
        [context.collider1, context.collider2].map(|collider| &context.colliders[collider]),
    );
    if !is_mid_corner(first, manifold.subshape1, manifold.local_n1)
        && !is_mid_corner(second, manifold.subshape2, manifold.local_n2)
    {
        return None;
    }
    let [ours, theirs] = [part_of(first, manifold.subshape1)?, part_of(second, manifold.subshape2)?];
    let nearest = query::contact(&ours.0, ours.1, &theirs.0, theirs.1, REACH).ok()??;
    Some(nearest.normal1.dot(*contact.normal) < UNBENT)
}

fn is_mid_corner(collider: &Collider, part: u32, normal: Vector) -> bool {
    let compound =
        collider.shape().as_compound().filter(|compound| (part as usize) < compound.shapes().len());
    let cones = compound.and_then(|compound| compound.part_normal_constraints(part));
    cones.into_iter().flat_map(|cones| &cones.boundary_edges).any(|cone| {
        let mut limits = [cone.clockwise_limit, cone.counter_clockwise_limit].into_iter();
        normal.dot(cone.face) < UNBENT && limits.any(|limit| normal.dot(limit) > UNBENT)
    })
}

fn part_of(collider: &Collider, part: u32) -> Option<(Pose, &dyn Shape)> {
    let Some(compound) = collider.shape().as_compound() else {
        return Some((*collider.position(), collider.shape()));
    };
    let (offset, shape) = compound.shapes().get(part as usize)?;
    Some((*collider.position() * *offset, &*shape.0))
}
