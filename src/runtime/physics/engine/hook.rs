//! All that Topple changes in rapier's contacts.

use rapier2d::prelude::{ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};

use super::filters::Filters;
use super::seams::Seams;
use crate::runtime::physics::belts;
use crate::runtime::physics::compounds::Compounds;

pub struct ContactHook<'a> {
    pub seams: &'a Seams,
    pub compounds: &'a Compounds,
    pub filters: &'a Filters,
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
        if self.seams.is_ghost(context) == Some(true)
            && let Some(manifold) = context.rigid_mut()
        {
            manifold.solver_contacts.clear();
        }
    }
}
