//! Takes a step again, stiffened, when a joint or a light body gives way under its load.

use fnv::FnvHashSet;
use rapier2d::math::Pose;
use rapier2d::prelude::{ImpulseJointHandle, RigidBody, RigidBodyHandle};

use super::PhysicsWorld;
use crate::runtime::physics::Hit;
use crate::runtime::physics::joint::Attachment;
use crate::runtime::physics::stiffening::energy::{self, Motions};
use crate::runtime::physics::stiffening::gaps::dynamic_ends;
use crate::runtime::physics::stiffening::refinement::Refinement;
use crate::runtime::physics::stiffening::{ballast, projection};

/// How often a step may be taken again because something gave way.
const MAX_RETRIES: usize = 16;
/// The most that the number of substeps is multiplied by. Shorter ones would be lost in rounding.
const MAX_REFINEMENT: usize = 64;
/// That factor times the awake bodies stays under this, which bounds the time that a step takes.
const MAX_WORK: usize = 16_384;
/// A larger world takes too long to copy before each step. It is stiffened for the next step instead.
const MAX_BODIES_COPIED: usize = 500;
/// Gaps grow with the square of the substep, so under this share of their tolerance half as many will do.
const CALM_STRAIN: f32 = 0.15;
const CALM_STEPS: u32 = 60;
/// A link's least mass as a share of its load's: at first, and once there can be no more substeps.
const BALLAST: [f32; 2] = [0.001, 0.01];

/// What gave way in a step.
struct Strain {
    /// The widest gap or deepest sinking, as a share of its tolerance.
    worst: f32,
    opening_spans: Vec<usize>,
    is_sinking: bool,
}

impl PhysicsWorld {
    pub fn was_stiffened(&self) -> bool {
        self.was_stiffened
    }

    /// A step in which something gives way is taken again from a copy that is stiffened. No take is kept that has
    /// more energy than both the start and the first take.
    pub(super) fn step_until_all_holds(&mut self) -> Vec<Hit> {
        self.sync_engine();
        let Some(mut start) = self.copy_if_at_risk() else {
            let hits = self.step_engine();
            if let Some(strain) = self.measure_strain() {
                self.stiffen(&strain);
            }
            return hits;
        };
        let mut hits = self.step_engine();
        if self.has_refined_joints() && energy::exceeds(&self.engine, &[Motions::of(&start.engine)]) {
            // A spring or a force can have added it too, and then a plain step has as much.
            let mut plain = start.clone();
            plain.engine.refine(Refinement::NONE);
            let plain_hits = plain.step_engine();
            if energy::exceeds(&self.engine, &[Motions::of(&start.engine), Motions::of(&plain.engine)]) {
                *self = plain;
                self.measure_strain();
                return plain_hits;
            }
        }
        let Some(mut strain) = self.measure_strain() else { return hits };
        let references = [Motions::of(&start.engine), Motions::of(&self.engine)];
        for _ in 0..MAX_RETRIES {
            if !start.stiffen(&strain) {
                break;
            }
            start.sync_engine();
            let mut retaken = start.clone();
            let (retaken_hits, left) = (retaken.step_engine(), retaken.measure_strain());
            if !energy::exceeds(&retaken.engine, &references) {
                (*self, hits) = (retaken, retaken_hits);
            }
            let Some(left) = left else { break };
            strain = left;
        }
        hits
    }

    fn has_refined_joints(&self) -> bool {
        self.engine.refinement() != Refinement::NONE && !self.gaps.awake_spans(&self.engine).is_empty()
    }

    /// A copy from which to take the coming step again, if something could give way or gain energy in it.
    fn copy_if_at_risk(&self) -> Option<Self> {
        let could_give_way = self.engine.bodies.len() <= MAX_BODIES_COPIED
            && (self.gaps.has_awake_link(&self.engine)
                || self.engine.masses.has_heavy_at_light(&self.engine));
        // rapier panics if bodies merge before it has formed its islands, which it does in the first step.
        (self.has_stepped && (could_give_way || self.has_refined_joints())).then(|| self.clone())
    }

    /// Call this after each step. `None` if everything held.
    fn measure_strain(&mut self) -> Option<Strain> {
        let (widest, opening_spans) = self.gaps.measure(&self.engine);
        let (deepest, is_sinking) = self.engine.masses.measure(&self.engine);
        let strain = Strain { worst: widest.max(deepest), opening_spans, is_sinking };
        self.calm_steps = if strain.worst < CALM_STRAIN { self.calm_steps + 1 } else { 0 };
        if self.calm_steps == CALM_STEPS {
            self.calm_steps = 0;
            self.engine.refine(self.engine.refinement().halved());
        }
        (strain.is_sinking || !strain.opening_spans.is_empty()).then_some(strain)
    }

    /// Merges the welded bodies that moved apart, or else shortens the substeps. Returns whether it could.
    fn stiffen(&mut self, strain: &Strain) -> bool {
        let awake = self.gaps.awake_spans(&self.engine).into_iter();
        let joints: Vec<_> = awake.flat_map(|span| self.gaps.span(span).joints.clone()).collect();
        let changed = self.merge_welded(strain) || self.refine(strain);
        if changed {
            projection::close_gaps(&mut self.engine, &joints);
            self.engine.sync_topology();
            self.engine.follow_carriers();
        }
        self.was_stiffened |= changed;
        self.calm_steps = 0;
        changed
    }

    fn merge_welded(&mut self, strain: &Strain) -> bool {
        let mut any_merged = false;
        for &span in &strain.opening_spans {
            let span = self.gaps.span(span);
            if !span.is_rigid {
                continue;
            }
            let welds: FnvHashSet<_> = span.joints.iter().copied().collect();
            for (first, _) in dynamic_ends(&self.engine, &span.joints).collect::<Vec<_>>() {
                let layout = self.welded_to(first, &welds);
                if layout.len() > 1 {
                    self.engine.merge(&layout);
                    any_merged = true;
                }
            }
        }
        any_merged
    }

    fn refine(&mut self, strain: &Strain) -> bool {
        let most = (MAX_WORK / self.awake_count().max(1)).clamp(1, MAX_REFINEMENT);
        let before = self.engine.refinement();
        let raised = |factor: usize| {
            (factor * if strain.worst > 4.0 { 4 } else { 2 }).min(1 << most.ilog2()).max(factor)
        };
        let contacts = if strain.is_sinking { raised(before.contacts) } else { before.contacts };
        let substeps =
            if strain.opening_spans.is_empty() { before.substeps } else { raised(before.substeps) };
        let after = Refinement { substeps: substeps.max(contacts), contacts };
        self.engine.refine(after);
        let is_finer = after != before;
        let spans = strain.opening_spans.iter().map(|span| self.gaps.span(*span));
        let links: Vec<_> =
            spans.flat_map(|span| dynamic_ends(&self.engine, &span.joints)).map(|(end, _)| end).collect();
        ballast::add(&mut self.engine, &links, BALLAST[usize::from(!is_finer)]) || is_finer
    }

    /// The dynamic bodies that `welds` tie to `first`, each with the pose relative to it that they were welded in.
    fn welded_to(
        &self,
        first: RigidBodyHandle,
        welds: &FnvHashSet<ImpulseJointHandle>,
    ) -> Vec<(RigidBodyHandle, Pose)> {
        let (mut layout, mut open, mut seen) =
            (Vec::new(), vec![(first, Pose::IDENTITY)], FnvHashSet::default());
        while let Some((body, offset)) = open.pop() {
            let is_dynamic = self.engine.bodies.get(body).is_some_and(RigidBody::is_dynamic);
            if !is_dynamic || self.engine.compounds().is_carrier(body) || !seen.insert(body) {
                continue;
            }
            layout.push((body, offset));
            for (.., joint) in
                self.engine.impulse_joints.attached_joints(body).filter(|joint| welds.contains(&joint.2))
            {
                let Attachment { ends, frames, .. } = Attachment::of(joint);
                let own = usize::from(ends[1] == body);
                open.push((ends[1 - own], offset * frames[own] * frames[1 - own].inverse()));
            }
        }
        layout
    }
}
