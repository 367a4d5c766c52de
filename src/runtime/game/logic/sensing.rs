//! Finds in the world what touches what, and what is in what.

use std::collections::BTreeSet;

use super::{Relation, Sense, Thing};
use crate::runtime::game::{EntityId, Event, World};
use crate::runtime::geometry::{Convex, Rect, polygon};
use crate::runtime::physics::{Body, STEP_SECONDS};

impl World {
    /// Brings the relations of one sense up to date with the last step.
    pub(in crate::runtime::game) fn sense(&mut self, sense: Sense) {
        if self.relations.iter().all(|relation| relation.sense != sense) {
            return;
        }
        let awake: Vec<_> = self.physics.awake_bodies().map(|body| Thing::Object(body.entity_id())).collect();
        let mut relations = std::mem::take(&mut self.relations);
        for relation in relations.iter_mut().filter(|relation| relation.sense == sense) {
            let [subjects, others] = relation.groups.map(|group| &self.groups.get(group).living);
            let is_member = |thing: &Thing| subjects.contains(thing) || others.contains(thing);
            let moved: BTreeSet<_> = awake.iter().copied().filter(is_member).collect();
            // What moves now is looked at once more in the next step, in which it may have fallen asleep.
            let mut changed = std::mem::replace(&mut relation.stale, moved);
            changed.extend(&relation.stale);
            let candidates = match sense {
                Sense::Touches => self.touches_of(relation, &mut changed, !awake.is_empty()),
                Sense::In => self.containments_of(&changed, [subjects, others]),
            };
            let counts = |[subject, other]: &[Thing; 2]| {
                subject != other && subjects.contains(subject) && others.contains(other)
            };
            let found: BTreeSet<_> = candidates.into_iter().filter(counts).collect();
            if sense == Sense::Touches {
                // A touch may have lasted for only a part of the step.
                let is_new = |pair: &&[Thing; 2]| !pair.iter().any(|thing| changed.contains(thing));
                relation.stale.extend(found.iter().filter(is_new).map(|[subject, _]| *subject));
            }
            relation.replace(&changed, found);
        }
        self.relations = relations;
    }

    /// Both ways round. Ropes count as changed whenever anything has.
    fn touches_of(
        &self,
        relation: &Relation,
        changed: &mut BTreeSet<Thing>,
        is_awake: bool,
    ) -> Vec<[Thing; 2]> {
        let mut pairs = Vec::new();
        let objects = || changed.iter().filter_map(|thing| thing.object());
        for id in objects() {
            let touched = self.physics.touched_by(self.entity(id).body);
            pairs.extend(touched.into_iter().map(|other| [id, other].map(Thing::Object)));
        }
        let hits = self.events.iter().filter_map(Event::hit).map(|hit| &hit.entity_ids);
        pairs.extend(hits.chain(self.physics.sensor_crossings()).map(|pair| pair.map(Thing::Object)));
        if is_awake || !changed.is_empty() {
            let speeds = objects().filter_map(|id| Some(self.body(id)?.velocity().length()));
            let travel = speeds.fold(0.0, f64::max) * STEP_SECONDS;
            let members = relation.groups.map(|group| self.groups.get(group).living.range(Thing::Joint(0)..));
            for &rope in members.into_iter().flatten() {
                let Thing::Joint(index) = rope else { continue };
                changed.insert(rope);
                pairs.extend(self.crossing(index, travel).into_iter().map(|id| [Thing::Object(id), rope]));
            }
        }
        pairs.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect()
    }

    /// The bodies that lie across a joint, or went across it by `travel` at most, apart from its own ends.
    fn crossing(&self, joint: u32, travel: f64) -> Vec<EntityId> {
        let Some(view) = self.joint(joint) else { return Vec::new() };
        let line = self.joint_origins()[joint as usize].line_through(view.anchors);
        let crosses = |body: &Body<'_>| {
            let parts = Convex::parts_of(&self.entity(body.entity_id()).spec.shape, body.pose());
            let way = [body.position() - body.velocity() * STEP_SECONDS, body.position()];
            line.windows(2).any(|ends| {
                let segment = Convex::of_corners(ends.into());
                polygon::segments_cross([ends[0], ends[1]], way)
                    || parts.iter().any(|part| part.separation(&segment).gap <= 0.0)
            })
        };
        let near = self.physics.bodies_near(Rect::around(line.iter().copied()).grown(travel));
        let others = near.filter(|body| !view.entity_ids.contains(&Some(body.entity_id())));
        others.filter(crosses).map(Body::entity_id).collect()
    }

    /// Each with the thing that it is in.
    fn containments_of(&self, changed: &BTreeSet<Thing>, groups: [&BTreeSet<Thing>; 2]) -> Vec<[Thing; 2]> {
        let thing_of = |body: Body<'_>| Thing::Object(body.entity_id());
        let mut pairs = Vec::new();
        for body in changed.iter().filter_map(|thing| self.body(thing.object()?)) {
            if groups[0].contains(&thing_of(body)) {
                let around = self.physics.bodies_near(Rect::around([body.centre_of_mass()]));
                pairs.extend(around.map(|other| [body, other]));
            }
            if groups[1].contains(&thing_of(body)) {
                pairs.extend(self.physics.bodies_near(body.bounds()).map(|subject| [subject, body]));
            }
        }
        pairs.retain(|&[subject, other]| {
            groups[0].contains(&thing_of(subject))
                && groups[1].contains(&thing_of(other))
                && self
                    .entity(other.entity_id())
                    .spec
                    .shape
                    .hull_contains(other.pose(), subject.centre_of_mass())
        });
        pairs.into_iter().map(|pair| pair.map(thing_of)).collect()
    }
}
