//! Bodies that let others through: by group, or from one side.

use std::sync::Arc;

use fnv::FnvHashMap;
use rapier2d::math::Vector;
use rapier2d::prelude::{
    ActiveHooks, Collider, ContactModificationContext, PairFilterContext, RigidBodyHandle,
};

use crate::runtime::geometry::Point;
use crate::runtime::physics::{STEP_SECONDS, compounds, units};

/// The cosine of the steepest slope of a one-way body that still bears.
const BEARING: f32 = 0.5;
/// In metres. What is deeper than this in a one-way body, and did not just fall in, is on its way through.
const LANDING_DEPTH: f32 = 0.04;

/// What a body does not collide with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// The groups that it is in.
    pub groups: Vec<u32>,
    /// The groups that it passes through.
    pub passes: Vec<u32>,
    /// Only its top is solid, and only for what comes from above.
    pub is_one_way: bool,
}

impl Filter {
    pub(super) fn hooks(&self) -> ActiveHooks {
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, self.is_one_way || !self.passes.is_empty());
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, self.is_one_way);
        hooks
    }

    fn passes(&self, other: &Self) -> bool {
        self.passes.iter().any(|group| other.groups.contains(group))
    }
}

#[derive(Clone, Default)]
pub struct Filters(Arc<FnvHashMap<RigidBodyHandle, Filter>>);

impl Filters {
    pub fn insert(&mut self, body: RigidBodyHandle, filter: Filter) {
        Arc::make_mut(&mut self.0).insert(body, filter);
    }

    pub fn of(&self, collider: &Collider) -> Option<&Filter> {
        if self.0.is_empty() { None } else { self.0.get(&compounds::owner_of(collider)?) }
    }

    pub fn pass_each_other(&self, a: &Collider, b: &Collider) -> bool {
        self.of(a).zip(self.of(b)).is_some_and(|(a, b)| a.passes(b) || b.passes(a))
    }

    /// The way that the top of a one-way body faces.
    fn top_of(&self, collider: &Collider) -> Option<Vector> {
        let up = || collider.position().rotation * units::vector_to_engine(Point::NEG_Y).normalize();
        self.of(collider).is_some_and(|filter| filter.is_one_way).then(up)
    }

    /// Whether `a` goes through `b` unhindered, when it travels so relative to that.
    pub fn let_through(&self, [a, b]: [&Collider; 2], travel: Vector) -> bool {
        let rises = |top: Option<Vector>, travel: Vector| {
            top.is_some_and(|up| travel != Vector::ZERO && travel.dot(up) >= 0.0)
        };
        self.pass_each_other(a, b) || rises(self.top_of(b), travel) || rises(self.top_of(a), -travel)
    }

    /// For rapier's contacts and for its sweeps.
    pub fn let_pair_through(&self, context: &PairFilterContext) -> bool {
        // Only during a sweep has a dynamic body a next position.
        let travel = |body: Option<RigidBodyHandle>| {
            let body = body.map(|body| &context.bodies[body]).filter(|body| body.is_dynamic());
            body.map_or(Vector::ZERO, |body| body.next_position().translation - body.translation())
        };
        !self.0.is_empty()
            && self.let_through(
                [context.collider1, context.collider2].map(|collider| &context.colliders[collider]),
                travel(context.rigid_body1) - travel(context.rigid_body2),
            )
    }

    /// Drops the contacts of a one-way body, unless something lands or rests on its top.
    pub fn keep_landings(&self, context: &mut ContactModificationContext) {
        let tops =
            [context.collider1, context.collider2].map(|collider| self.top_of(&context.colliders[collider]));
        let bodies = [context.rigid_body1, context.rigid_body2].map(|body| context.bodies.get(body?));
        let Some(manifold) = context.rigid_mut().filter(|_| tops != [None; 2]) else { return };
        let normal = *manifold.normal;
        let is_on_top = tops[0].is_none_or(|up| up.dot(normal) > BEARING)
            && tops[1].is_none_or(|up| up.dot(-normal) > BEARING);
        let has_landed = manifold.solver_contacts.iter().all(|contact| {
            let [first, second] =
                bodies.map(|body| body.map_or(Vector::ZERO, |body| body.velocity_at_point(contact.anchor1)));
            -contact.dist <= LANDING_DEPTH + (first - second).dot(normal).max(0.0) * STEP_SECONDS as f32
        });
        let bears = is_on_top && (has_landed || *manifold.user_data != 0);
        *manifold.user_data = bears.into();
        if !bears {
            manifold.solver_contacts.clear();
        }
    }
}
