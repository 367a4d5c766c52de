//! Laying a chain or a rope bridge between two spots.

use crate::document::{Document, JointEnd, Selection};
use crate::level_ops::{override_field, rounded};
use crate::runtime::geometry::{Point, Pose, heading, point};
use crate::runtime::level::{Content, JointKind, Object};
use crate::runtime::syntax::{FieldType as _, Value};

const MAX_LINKS: f64 = 200.0;
/// A bridge hangs by this fraction of its span. Laid straight, it would pull with no limit.
const SAG: f64 = 0.08;
/// In pixels: how far into an object a chain is pinned.
const PIN_DEPTH: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainKind {
    /// Straight, and free at its end unless that is on an object.
    Chain,
    /// Sagging, and held at both ends.
    Bridge,
}

impl ChainKind {
    pub fn prefab(self) -> &'static str {
        if self == Self::Chain { "chain-link" } else { "bridge-plank" }
    }
}

impl Document {
    /// Where its hinges go. Empty if there is no room for a link.
    pub fn chain_pins(&self, kind: ChainKind, ends: [JointEnd; 2]) -> Vec<Point> {
        let [from, to] = [self.edge_towards(ends[0], ends[1].at), self.edge_towards(ends[1], ends[0].at)];
        let pitch =
            self.catalog().prefab(kind.prefab()).map_or(f64::MAX, |spec| spec.shape.local_bounds().size().x);
        let count = (from.distance(to) / pitch).round().min(MAX_LINKS);
        if count < 1.0 || (to - from).dot(ends[1].at - ends[0].at) <= 0.0 {
            return Vec::new();
        }
        let down = self.settings().gravity.normalize_or_zero();
        let span = (to - from).perp_dot(down).abs();
        let sag = if kind == ChainKind::Bridge { down * SAG * span } else { Point::ZERO };
        let at = |t: f64| from.lerp(to, t) + sag * 4.0 * t * (1.0 - t);
        (0..=count as u32).map(|index| at(f64::from(index) / count)).collect()
    }

    /// Just inside the object that `end` is on, so that no link but the first overlaps it.
    fn edge_towards(&self, end: JointEnd, other: Point) -> Point {
        let Some(placed) = end.object.and_then(|id| self.placement().get(id)) else { return end.at };
        let (mut inside, mut outside) = (end.at, other);
        for _ in 0..32 {
            let middle = inside.midpoint(outside);
            if placed.spec.shape.distance(placed.pose, middle) == 0.0 {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        inside.move_towards(end.at, PIN_DEPTH)
    }

    /// Adds the links as one group, and selects it.
    pub fn lay_chain(&mut self, kind: ChainKind, ends: [JointEnd; 2]) {
        let pins = self.chain_pins(kind, ends);
        let Some(&last_pin) = pins.last() else { return };
        let Ok(spec) = self.catalog().prefab(kind.prefab()).cloned() else { return };
        let mut names = vec![self.name_for_joint(ends[0].object)];
        let far_end = self.name_for_joint(ends[1].object);
        let noun = if kind == ChainKind::Chain { "chain" } else { "bridge" };
        let group = self.fresh_group_names().like(noun);
        let (mut ids, mut links) = (self.fresh_ids(), Selection::new());
        for span in pins.windows(2) {
            let pose =
                rounded(Pose::default(), Pose::new(span[0].midpoint(span[1]), heading(span[1] - span[0])));
            let (mut link, name) = (Object::new(spec.prefab.clone(), pose), ids.like(&format!("{noun}-1")));
            let size = point(span[0].distance(span[1]).round(), spec.shape.local_bounds().size().y);
            override_field(&mut link, self.catalog(), "id", Some(Value::Text(name.clone())));
            override_field(&mut link, self.catalog(), "size", Some(size.to_value()));
            override_field(&mut link, self.catalog(), "group", Some(Value::Text(group.clone())));
            links.insert(self.insert(Content::Object(link)));
            names.push(name);
        }
        for (pair, pin) in names.windows(2).zip(&pins) {
            self.insert_joint(JointKind::Hinge, [pair[1].clone(), pair[0].clone()], *pin);
        }
        if let Some(last) = names.pop().filter(|_| kind == ChainKind::Bridge || ends[1].object.is_some()) {
            self.insert_joint(JointKind::Hinge, [last, far_end], last_pin);
        }
        self.select(links);
    }
}
