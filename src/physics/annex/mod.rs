//! Small engines for the free-standing structures of a large level.
//!
//! rapier goes over all awake bodies many times in a step, which is slow once they outgrow the
//! processor's cache. So structures that touch nothing but static bodies are stepped a few at a
//! time. A structure moves to the main engine, for good, as soon as anything happens to it.

mod layout;
mod plan;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;

pub use plan::MOST_WITHOUT_ANNEXES;
use rapier2d::prelude::{ContactPair, PhysicsPipeline, RigidBodyHandle};

use self::layout::{Berth, Layout};
use super::body::Home;
use super::engine::Engine;
use super::{Body, BodyDef, BodyId, Hit, Owner};
use crate::geometry::{Rect, RectIndex};

/// Clones share each annex until one of them changes it.
#[derive(Clone, Default)]
pub struct Annexes {
    layout: Arc<Layout>,
    engines: Vec<Arc<Engine>>,
    /// The groups that are still in their annexes.
    present: Arc<RectIndex<usize>>,
    /// By its berth, the handle of each body that has moved to the main engine.
    moved: BTreeMap<usize, RigidBodyHandle>,
    /// The annexes that have yet to fall asleep. Nothing wakes one again.
    awake: Vec<usize>,
    /// The groups in which a body is about to leave its berth.
    straying: Vec<usize>,
    /// The main engine's bodies that have come or changed since the last step.
    unchecked: Vec<RigidBodyHandle>,
}

impl Annexes {
    /// Makes the bodies, and adds those that no annex takes to `main`.
    pub fn make(main: &mut Engine, defs: &[BodyDef<'_>]) -> (Self, Vec<BodyId>) {
        let plans = plan::annexes_for(defs);
        let mut berths = vec![None; defs.len()];
        for (berth, &member) in (0..).zip(plans.iter().flat_map(|plan| &plan.groups).flatten()) {
            berths[member] = Some(Home::Berth(berth));
        }
        let home = |(def, berth): (_, Option<Home>)| berth.unwrap_or_else(|| Home::Main(main.add(def)));
        let ids: Vec<_> = defs.iter().zip(berths).map(home).map(BodyId).collect();
        let in_main = |index: usize| match ids[index].0 {
            Home::Main(handle) => Some(handle),
            Home::Berth(_) => None,
        };
        let mut layout = Layout::default();
        let engines = plans.iter().map(|plan| {
            let mut engine = Engine::new(main.gravity);
            layout.add_annex(&mut engine, plan, defs, |index| main.body(in_main(index)?));
            Arc::new(engine)
        });
        let mut annexes = Self {
            engines: engines.collect(),
            present: Arc::new(layout.groups.iter().map(|group| group.area).zip(0..).collect()),
            layout: Arc::new(layout),
            awake: (0..plans.len()).collect(),
            ..Self::default()
        };
        let strangers = (0..defs.len()).filter(|&index| !plan::is_support(&defs[index]));
        strangers.filter_map(in_main).for_each(|handle| annexes.check_later(handle));
        (annexes, ids)
    }

    /// The engine that has the body, and its handle there.
    pub fn locate<'a>(&'a self, id: BodyId, main: &'a Engine) -> (&'a Engine, RigidBodyHandle) {
        match id.0 {
            Home::Main(handle) => (main, handle),
            Home::Berth(berth) => match self.moved.get(&(berth as usize)) {
                Some(&handle) => (main, handle),
                None => self.in_annex(&self.layout.berths[berth as usize]),
            },
        }
    }

    pub fn engines(&self) -> impl Iterator<Item = &Engine> {
        self.engines.iter().map(Arc::as_ref)
    }

    pub fn awake_engines(&self) -> impl Iterator<Item = &Engine> {
        self.awake.iter().map(|&annex| &*self.engines[annex])
    }

    pub fn are_within(&self, area: Rect) -> bool {
        self.layout.bounds.is_none_or(|bounds| area.encloses(bounds))
    }

    /// Where a static body is also found.
    pub fn copies_of(&self, owner: Owner) -> impl Iterator<Item = (&Engine, RigidBodyHandle)> {
        let copies = self.layout.copies.get(&owner).into_iter().flatten();
        copies.map(|&(annex, handle)| (&*self.engines[annex], handle))
    }

    /// By owner, since the index has no order that is the same in every build.
    pub fn bodies_near(&self, area: Rect) -> impl Iterator<Item = Body<'_>> {
        let found = self.berths_within(area).map(|berth| self.in_annex(berth));
        let mut bodies: Vec<_> = found.filter_map(|(engine, handle)| engine.body(handle)).collect();
        bodies.sort_unstable_by_key(|body| body.owner());
        bodies.into_iter()
    }

    /// Brings a body that is about to be changed to `main`, with all that it may be touching, and
    /// returns its handle there.
    pub fn fetch(&mut self, id: BodyId, main: &mut Engine) -> RigidBodyHandle {
        if let Home::Berth(berth) = id.0 {
            self.recall(self.layout.berths[berth as usize].group, main);
        }
        let (_, handle) = self.locate(id, main);
        if !self.present.is_empty() {
            self.recall_near([handle], main);
            self.check_later(handle);
        }
        handle
    }

    /// For a body of the main engine that may have been put in an annex's way.
    pub fn check_later(&mut self, handle: RigidBodyHandle) {
        self.unchecked.extend((!self.present.is_empty()).then_some(handle));
    }

    /// Brings to `main` each group that could meet another engine's body in the coming step.
    pub fn clear_the_way(&mut self, main: &mut Engine) {
        if self.present.is_empty() {
            return self.unchecked.clear();
        }
        self.straying.sort_unstable();
        for group in std::mem::take(&mut self.straying) {
            self.recall(group, main);
        }
        self.unchecked.extend(main.islands.active_bodies());
        while !self.unchecked.is_empty() {
            let handles = std::mem::take(&mut self.unchecked);
            self.recall_near(handles, main);
        }
    }

    /// Adds the step's hits to `hits`, some of them twice.
    pub fn step(&mut self, hits: &mut Vec<Hit>) {
        if self.awake.is_empty() {
            return;
        }
        // The solver's buffers stay in the cache if all the annexes use the same ones.
        let mut buffers = PhysicsPipeline::new();
        // To and fro, so that a step starts with those that are still in the cache.
        self.awake.reverse();
        self.awake.retain(|&annex| {
            let engine = Arc::make_mut(&mut self.engines[annex]);
            std::mem::swap(&mut engine.physics_pipeline, &mut buffers);
            read_ahead(engine);
            engine.take_in_members();
            engine.advance_finding(hits);
            std::mem::swap(&mut engine.physics_pipeline, &mut buffers);
            let strays =
                |berth: &&Berth| engine.bodies.get(berth.handle).is_some_and(|body| berth.is_left_by(body));
            let berths = &self.layout.berths[self.layout.annexes[annex].clone()];
            self.straying.extend(berths.iter().filter(strays).map(|berth| berth.group));
            engine.islands.num_active_bodies() > 0
        });
    }

    #[cfg(feature = "benchmarks")]
    pub fn recall_all(&mut self, main: &mut Engine) {
        (0..self.layout.groups.len()).for_each(|group| self.recall(group, main));
    }

    fn in_annex(&self, berth: &Berth) -> (&Engine, RigidBodyHandle) {
        (&self.engines[self.layout.groups[berth.group].annex], berth.handle)
    }

    fn berths_within(&self, area: Rect) -> impl Iterator<Item = &Berth> {
        let groups = self.present.within(area).map(|group| &self.layout.groups[group]);
        let berths = groups.flat_map(|group| &self.layout.berths[group.berths.clone()]);
        berths.filter(move |berth| berth.area.intersects(area))
    }

    /// Recalls what these bodies of `main` could touch.
    fn recall_near(&mut self, handles: impl IntoIterator<Item = RigidBodyHandle>, main: &mut Engine) {
        let reaches = handles.into_iter().filter_map(|handle| main.body(handle)).map(Body::reach);
        let mut groups: Vec<_> =
            reaches.flat_map(|reach| self.berths_within(reach)).map(|berth| berth.group).collect();
        // The order in which bodies are added affects how they step, and the index has none.
        groups.sort_unstable();
        groups.into_iter().for_each(|group| self.recall(group, main));
    }

    /// Moves a group to `main` and wakes it, unless it is there already.
    fn recall(&mut self, index: usize, main: &mut Engine) {
        let group = &self.layout.groups[index];
        if self.moved.contains_key(&group.berths.start) {
            return;
        }
        Arc::make_mut(&mut self.present).remove(group.area, index);
        let annex = Arc::make_mut(&mut self.engines[group.annex]);
        for berth in group.berths.clone() {
            let handle = self.layout.berths[berth].handle;
            let Some(copy) = annex.body(handle).map(|body| main.add_copy(body)) else { continue };
            annex.remove(handle);
            self.moved.insert(berth, copy);
            self.unchecked.push(copy);
        }
        if !annex.has_dynamic_bodies() {
            // Frees its memory.
            *annex = Engine::new(main.gravity);
        }
    }
}

/// Brings an annex's contacts and shapes into the cache. Here the processor can wait for many at
/// once, where rapier would have it wait for each in turn.
fn read_ahead(engine: &Engine) {
    for manifold in engine.contact_pairs().flat_map(ContactPair::manifolds) {
        black_box((manifold.local_n1, manifold.data.normal, manifold.data.friction));
        manifold.points.iter().for_each(|point| _ = black_box((point.dist, point.data.impulse)));
        manifold.data.solver_contacts.iter().for_each(|contact| _ = black_box(contact.dist));
    }
    for (_, collider) in engine.all_colliders() {
        black_box((*collider.position(), collider.shape().ccd_thickness()));
    }
}
