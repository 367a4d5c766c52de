//! Finds in the world what touches what, and what is in what.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Sense, Thing};
use crate::runtime::game::{EntityId, Event, World};
use crate::runtime::geometry::{Convex, Rect, polygon};
use crate::runtime::physics::{Body, STEP_SECONDS};

/// The living subjects of a relation, and its living others.
#[derive(Clone, Copy)]
struct Sides<'a>([&'a BTreeSet<Thing>; 2]);

impl Sides<'_> {
    fn has(self, thing: Thing) -> bool {
        self.0.iter().any(|side| side.contains(&thing))
    }

    /// Nothing is in, or touches, itself.
    fn fit(self, [subject, other]: [Thing; 2]) -> bool {
        subject != other && self.0[0].contains(&subject) && self.0[1].contains(&other)
    }
}

impl World {
    /// Brings the relations of one sense up to date with the last step.
    pub(in crate::runtime::game) fn sense(&mut self, sense: Sense) {
        if self.relations.iter().all(|relation| relation.sense != sense) {
            return;
        }
        let awake: Vec<_> = self.physics.awake_bodies().map(|body| Thing::Object(body.entity_id())).collect();
        let (mut relations, mut changed) = (std::mem::take(&mut self.relations), Vec::new());
        for relation in relations.iter_mut().filter(|relation| relation.sense == sense) {
            let sides = Sides(relation.groups.map(|group| &self.groups.get(group).living));
            // What moves now is looked at once more in the next step, in which it may have fallen asleep.
            changed.clear();
            changed.append(&mut relation.stale);
            relation.stale.extend(awake.iter().filter(|thing| sides.has(**thing)));
            changed.extend(&relation.stale);
            // A rope moves with its ends, whatever their names.
            if sense == Sense::Touches && !(awake.is_empty() && changed.is_empty()) {
                changed.extend(sides.0.into_iter().flat_map(|side| side.range(Thing::Joint(0)..)));
            }
            changed.sort_unstable();
            changed.dedup();
            let found = match sense {
                Sense::Touches => self.touches_of(&changed, sides),
                Sense::In => self.containments_of(&changed, sides),
            };
            relation.replace(&changed, found);
        }
        self.relations = relations;
    }

    /// The pairs that one of `changed` is in.
    fn touches_of(&self, changed: &[Thing], sides: Sides<'_>) -> Vec<[Thing; 2]> {
        let mut pairs = Vec::new();
        let mut note =
            |[a, b]: [Thing; 2]| pairs.extend([[a, b], [b, a]].into_iter().filter(|pair| sides.fit(*pair)));
        let speeds = changed.iter().filter_map(|thing| Some(self.body(thing.object()?)?.velocity().length()));
        let travel = LazyCell::new(|| speeds.fold(0.0, f64::max) * STEP_SECONDS);
        for &thing in changed {
            match thing {
                Thing::Object(id) => {
                    self.physics
                        .for_each_touched(self.entity(id).body, |other| note([thing, Thing::Object(other)]));
                }
                Thing::Joint(index) => {
                    for id in self.crossing(index, *travel) {
                        note([thing, Thing::Object(id)]);
                    }
                }
            }
        }
        let hits = self.events.iter().filter_map(Event::hit).map(|hit| &hit.entity_ids);
        for pair in hits.chain(self.physics.sensor_crossings()).map(|pair| pair.map(Thing::Object)) {
            if pair.iter().any(|thing| changed.binary_search(thing).is_ok()) {
                note(pair);
            }
        }
        pairs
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

    /// The pairs that one of `changed` is in, each with the container last.
    fn containments_of(&self, changed: &[Thing], sides: Sides<'_>) -> Vec<[Thing; 2]> {
        let thing_of = |body: Body<'_>| Thing::Object(body.entity_id());
        let mut pairs = Vec::new();
        let mut test = |subject: Body<'_>, other: Body<'_>| {
            let (pair, shape) =
                ([thing_of(subject), thing_of(other)], &self.entity(other.entity_id()).spec.shape);
            pairs.extend(
                (sides.fit(pair) && shape.hull_contains(other.pose(), subject.centre_of_mass()))
                    .then_some(pair),
            );
        };
        for body in changed.iter().filter_map(|thing| self.body(thing.object()?)) {
            if sides.0[0].contains(&thing_of(body)) {
                for other in self.physics.bodies_near(Rect::around([body.centre_of_mass()])) {
                    test(body, other);
                }
            }
            if sides.0[1].contains(&thing_of(body)) {
                for subject in self.physics.bodies_near(body.bounds()) {
                    test(subject, body);
                }
            }
        }
        pairs
    }
}
