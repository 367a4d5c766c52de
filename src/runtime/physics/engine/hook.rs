//! All that Topple changes in rapier's contacts.

use rapier2d::prelude::{Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};

use super::corners;
use super::filters::Filters;
use super::seams::Seams;
use crate::runtime::physics::belts;
use crate::runtime::physics::compounds::Compounds;

pub struct ContactHook<'a> {
    pub seams: &'a Seams,
    pub compounds: &'a Compounds,
    pub filters: &'a Filters,
    pub mends_corners: bool,
}

impl PhysicsHooks for ContactHook<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [first, second] =
            [context.collider1, context.collider2].map(|collider| &context.colliders[collider]);
        let is_dropped = self.compounds.are_exempt(first, second)
            || self.filters.let_pair_through(context)
            || self.seams.is_ghost_in_sweep(context) == Some(true);
        (!is_dropped).then_some(SolverFlags::default())
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        belts::drive(context);
        self.filters.keep_landings(context);
        let is_at_seam = || {
            let [first, second] =
                [context.collider1, context.collider2].map(|collider| &context.colliders[collider]);
            let is_fixed =
                |collider: &Collider| collider.parent().is_some_and(|body| context.bodies[body].is_fixed());
            [first, second].into_iter().any(|collider| is_fixed(collider) || belts::speed_of(collider) != 0.0)
                && self.seams.is_ghost(context) == Some(true)
        };
        if (is_at_seam() || (self.mends_corners && corners::is_ghost(context) == Some(true)))
            && let Some(manifold) = context.rigid_mut()
        {
            manifold.solver_contacts.clear();
        }
    }
}
