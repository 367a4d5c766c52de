//! Where each annexed body was put. None of this changes once it is made.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rapier2d::math::{Pose, Vector};
use rapier2d::prelude::{RigidBody, RigidBodyHandle};

use super::plan::{self, AnnexPlan};
use crate::geometry::Rect;
use crate::physics::body::CONTACT_GAP;
use crate::physics::engine::Engine;
use crate::physics::{Body, BodyDef, Owner, STEP_SECONDS, units};

pub struct Berth {
    /// What the body keeps to while it is in its annex.
    pub area: Rect,
    pub group: usize,
    /// The body, in its annex.
    pub handle: RigidBodyHandle,
    start: Pose,
    /// In metres. No point of the body is further than this from its origin.
    radius: f32,
}

impl Berth {
    fn new(def: &BodyDef<'_>, group: usize, handle: RigidBodyHandle) -> Self {
        let Rect { min, max } = def.shape.local_bounds();
        Self {
            area: plan::berth_of(def),
            group,
            handle,
            start: units::pose_to_engine(def.pose),
            radius: units::length_to_engine(min.abs().max(max.abs()).length()),
        }
    }

    /// Whether `body` could touch something outside the area in the coming step.
    pub fn is_left_by(&self, body: &RigidBody) -> bool {
        let (now, start) = (body.position(), &self.start);
        let chord = Vector::new(now.rotation.re - start.rotation.re, now.rotation.im - start.rotation.im);
        let drift = now.translation.distance(start.translation) + chord.length() * self.radius;
        let speed = body.linvel().length() + body.angvel().abs() * 2.0 * self.radius;
        units::length_from_engine(drift + speed * STEP_SECONDS as f32) + CONTACT_GAP > plan::LEEWAY
    }
}

/// Bodies that may touch one another, and so leave their annex together.
pub struct Group {
    pub area: Rect,
    pub annex: usize,
    pub berths: Range<usize>,
}

#[derive(Default)]
pub struct Layout {
    /// Around all the berths.
    pub bounds: Option<Rect>,
    pub berths: Vec<Berth>,
    pub groups: Vec<Group>,
    /// The berths of each annex.
    pub annexes: Vec<Range<usize>>,
    /// The annexes that have a copy of a static body, with its handle in each.
    pub copies: BTreeMap<Owner, Vec<(usize, RigidBodyHandle)>>,
}

impl Layout {
    /// Fills `engine` as the next annex. `in_main` gives the bodies that are to be copied.
    pub fn add_annex<'a>(
        &mut self,
        engine: &mut Engine,
        plan: &AnnexPlan,
        defs: &[BodyDef<'_>],
        in_main: impl Fn(usize) -> Option<Body<'a>>,
    ) {
        let (annex, first_of_annex) = (self.annexes.len(), self.berths.len());
        // In the level's order, on which it can depend whether a close balance holds.
        let bodies: BTreeSet<usize> = plan.groups.iter().flatten().chain(&plan.supports).copied().collect();
        let mut handles = BTreeMap::new();
        for index in bodies {
            match in_main(index) {
                Some(support) => {
                    self.copies.entry(support.owner()).or_default().push((annex, engine.add_copy(support)))
                }
                None => _ = handles.insert(index, engine.add(&defs[index])),
            }
        }
        for members in &plan.groups {
            let (group, first) = (self.groups.len(), self.berths.len());
            self.berths
                .extend(members.iter().map(|member| Berth::new(&defs[*member], group, handles[member])));
            let area = self.berths[first..].iter().fold(Rect::NOTHING, |all, berth| all.union(berth.area));
            self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.union(area)));
            self.groups.push(Group { area, annex, berths: first..self.berths.len() });
        }
        self.annexes.push(first_of_annex..self.berths.len());
    }
}
