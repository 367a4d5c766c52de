//! Static bodies that are laid flush act as one surface.
//!
//! Each is a shape of its own to rapier, so what slides along them would catch on a corner or a side that the
//! next one covers. Box2D calls these ghost collisions. Such a contact is dropped, and only when it would push.

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderHandle, ColliderSet, ContactModificationContext, PairFilterContext,
    PhysicsWorld,
};

use super::filters::Filters;
use crate::runtime::geometry::{Rect, RectIndex};
use crate::runtime::physics::units::vector_from_engine;
use crate::runtime::physics::{STEP_SECONDS, compounds};

/// In metres: half a pixel. A smaller gap or step between two bodies is no edge.
const FLUSH: f32 = 0.01;
/// In metres: how far from a contact the surface is looked at.
const PROBE: f32 = 0.04;
/// In radians. A normal that leans by less is the surface's own.
const LEAN: f32 = 0.005;
/// In m/s. A slower body is at rest.
const RESTING_SPEED: f32 = 0.01;

/// In m/s and radians. A contact that closes more slowly, and at a flatter angle, does no harm.
const GRAZE_SPEED: f32 = 0.25;
const GRAZE_ANGLE: f32 = 0.05;
/// In metres. What slides along a surface is not sunk this far into it.
const BLOW: f32 = 0.03;

/// The static colliders that may touch another.
#[derive(Default)]
pub struct Seams(RectIndex<ColliderHandle>);

impl Seams {
    /// Also turns on the contact hook of those colliders. One that lets anything through covers no neighbour.
    pub fn find(world: &mut PhysicsWorld, filters: &Filters) -> Self {
        let is_static = |collider: &Collider| {
            !collider.is_sensor()
                && filters.of(collider).is_none()
                && collider.parent().is_some_and(|body| world.bodies[body].is_fixed())
        };
        let statics = world.colliders.iter().filter(|(_, collider)| is_static(collider));
        let mut areas: Vec<_> = statics.map(|(handle, collider)| (area_of(collider), handle)).collect();
        let all: RectIndex<_> = areas.iter().copied().collect();
        areas.retain(|(area, _)| all.within(*area).nth(1).is_some());
        for (_, handle) in &areas {
            world.colliders[*handle]
                .set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS);
        }
        Self(areas.into_iter().collect())
    }

    /// Whether the contact pushes a body off a corner or a side that a neighbour covers.
    pub fn is_ghost(&self, context: &ContactModificationContext) -> Option<bool> {
        let (manifold, colliders) = (context.rigid()?, context.colliders);
        let [first, second] = [&context.bodies[context.rigid_body1?], &context.bodies[context.rigid_body2?]];
        let (own, other, body, normal) = match first.is_fixed() {
            true => (context.collider1, context.collider2, second, *manifold.normal),
            false => (context.collider2, context.collider1, first, -*manifold.normal),
        };
        let is_loaded = manifold.manifold.points.iter().any(|point| point.data.impulse > 0.0);
        let (mut pushes, mut cover) = (false, None);
        for contact in manifold.solver_contacts.iter() {
            let at = if first.is_fixed() { contact.anchor1 } else { contact.anchor2 };
            cover = Some((self.cover_of(colliders, own, at, normal)?, at));
            let closing = -body.velocity_at_point(at).dot(normal);
            let is_graze = closing.abs() < GRAZE_SPEED.min(GRAZE_ANGLE * body.velocity_at_point(at).length());
            let arrives = closing > RESTING_SPEED && contact.dist < closing * STEP_SECONDS as f32;
            pushes |= !is_graze && (arrives || contact.dist < -FLUSH || is_loaded);
        }

        let ((cover, at), other) = (cover.filter(|_| pushes)?, &colliders[other]);
        let next = &colliders[cover];
        let Some(there) =
            query::contact(next.position(), next.shape(), other.position(), other.shape(), 0.0).ok()?
        else {
            return Some(true);
        };
        // A sharp point that stands in the seam has only such contacts, and would sink without them.
        let is_held = self.cover_of(colliders, cover, there.point1, there.normal1).is_none();
        // A blow into a bend meets both its sides.
        let is_in_bend = there.dist < -BLOW && !is_open_face(&colliders[own], &[], at, there.normal1);
        Some(is_held && !is_in_bend)
    }

    /// Whether rapier's sweep of a fast body would stop it at a seam that it only slides over.
    pub fn is_ghost_in_sweep(&self, context: &PairFilterContext) -> Option<bool> {
        let [first, second] = [&context.bodies[context.rigid_body1?], &context.bodies[context.rigid_body2?]];
        let (own, other, body) = match first.is_fixed() {
            true => (context.collider1, context.collider2, second),
            false if second.is_fixed() => (context.collider2, context.collider1, first),
            false => return None,
        };
        // Only during the sweep has a dynamic body a next position.
        let travel = body.next_position().translation - body.translation();
        let side = travel.try_normalize().filter(|_| body.is_dynamic())?.perp() * FLUSH;
        let (fixed, shape) = (&context.colliders[own], context.colliders[other].shape());
        let pose = compounds::pose_of(body, &context.colliders[other]);
        let hit = |shift: Vector, target_distance: f32| {
            let start = Pose::from_parts(pose.translation + shift, pose.rotation);
            let options =
                ShapeCastOptions { target_distance, ..ShapeCastOptions::with_max_time_of_impact(1.0) };
            query::cast_shapes(fixed.position(), Vector::ZERO, fixed.shape(), &start, travel, shape, options)
                .ok()
                .flatten()
        };
        let graze = hit(Vector::ZERO, FLUSH / 2.0)?;
        let back = -travel.normalize();
        self.cover_of(context.colliders, own, *fixed.position() * graze.witness1, back)?;
        Some(hit(side, 0.0).is_none() || hit(-side, 0.0).is_none())
    }

    /// The neighbour because of which `normal` is no normal of the whole surface, at this point of `own`.
    fn cover_of(
        &self,
        colliders: &ColliderSet,
        own: ColliderHandle,
        at: Vector,
        normal: Vector,
    ) -> Option<ColliderHandle> {
        let spot = vector_from_engine(at);
        let near = self.0.within(Rect::between(spot, spot)).filter(|handle| *handle != own);
        let near = near.filter_map(|handle| Some((handle, colliders.get(handle)?)));
        let near: Vec<_> = near.filter(|(_, collider)| nearest(collider, at).distance(at) <= FLUSH).collect();
        let is_beyond = |collider: &Collider| {
            let start = nearest(collider, at);
            nearest(collider, start + normal * PROBE).distance(start) > PROBE * LEAN
        };
        let covers = near.iter().filter(|(_, collider)| is_beyond(collider)).map(|(handle, _)| *handle);
        covers
            .min_by_key(|handle| handle.into_raw_parts())
            .filter(|_| !is_open_face(&colliders[own], &near, at, normal))
    }
}

/// Whether `own` has a face with this normal beside `at` that none of `neighbours` lies against.
fn is_open_face(
    own: &Collider,
    neighbours: &[(ColliderHandle, &Collider)],
    at: Vector,
    normal: Vector,
) -> bool {
    [PROBE, -PROBE].into_iter().any(|side| {
        let above = at + normal.perp() * side + normal * PROBE / 2.0;
        let height_over = |collider: &Collider| nearest(collider, above).distance(above);
        (height_over(own) - PROBE / 2.0).abs() < PROBE * LEAN
            && neighbours.iter().all(|(_, other)| height_over(other) > PROBE * LEAN)
    })
}

fn nearest(collider: &Collider, to: Vector) -> Vector {
    collider.shape().project_point(collider.position(), to, true).point
}

fn area_of(collider: &Collider) -> Rect {
    let bounds = collider.compute_aabb();
    let [a, b] =
        [bounds.mins - Vector::splat(FLUSH), bounds.maxs + Vector::splat(FLUSH)].map(vector_from_engine);
    Rect::between(a, b)
}
