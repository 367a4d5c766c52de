//! Making joints, and changing them.

use std::collections::BTreeSet;

use crate::document::fresh_names::FreshNames;
use crate::document::{Document, Selection};
use crate::level_ops::filter_fields;
use crate::runtime::geometry::{Point, Pose, heading, normal_degrees};
use crate::runtime::level::{Content, Joint, JointKind, StatementId, WORLD};
use crate::runtime::physics::BodyKind;
use crate::runtime::syntax::{FieldType as _, Kind, Name, Properties, Value, find_field};

/// Objects this near each other, in pixels, are pinned where they meet.
const MEETING_GAP: f64 = 12.0;

/// A spot that was clicked, on an object or on the fixed world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointEnd {
    pub object: Option<StatementId>,
    pub at: Point,
}

impl Document {
    pub fn joint(&self, id: StatementId) -> Option<&Joint> {
        if let Content::Joint(joint) = self.level().statement(id)?.content() { Some(joint) } else { None }
    }

    pub fn frames_of(&self, joint: &Joint) -> Option<[Pose; 2]> {
        joint.frames(|name| Some(self.placement().named(name)?.pose))
    }

    fn joint_with_frames(&self, id: StatementId) -> Option<(&Joint, [Pose; 2])> {
        let joint = self.joint(id)?;
        Some((joint, self.frames_of(joint)?))
    }

    fn is_named_selected(&self, name: &Name) -> bool {
        self.placement().named(name).is_some_and(|placed| self.selection().contains(&placed.id))
    }

    /// The joints that hold any selected object.
    pub fn selected_joints(&self) -> impl Iterator<Item = (StatementId, &Joint)> {
        self.level().joints().filter(|(_, joint)| joint.objects().any(|name| self.is_named_selected(name)))
    }

    /// Whether each end goes along with the selection. An end on the world goes with the joint's owner.
    pub(super) fn selected_ends(&self, joint: &Joint) -> [bool; 2] {
        let ends = joint.ends.each_ref();
        ends.map(|end| self.is_named_selected(if &**end == WORLD { joint.pivot_owner() } else { end }))
    }

    /// `ids`, and the dynamic objects that hang together with them.
    pub fn with_all_joined(&self, ids: &Selection) -> Selection {
        let moving = |name: &Name| {
            Some(self.placement().named(name).filter(|placed| placed.spec.body() == BodyKind::Dynamic)?.id)
        };
        let pairs =
            self.level().joints().filter_map(|(_, joint)| moving(&joint.ends[0]).zip(moving(&joint.ends[1])));
        let links: BTreeSet<_> = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let (mut all, mut due) = (ids.clone(), Vec::from_iter(ids.iter().copied()));
        while let Some(id) = due.pop() {
            let neighbours = links.range((id, StatementId::default())..).take_while(|link| link.0 == id);
            due.extend(neighbours.map(|link| link.1).filter(|other| all.insert(*other)));
        }
        all
    }

    /// The object's `id`, which it is given if it has none.
    pub fn name_for_joint(&mut self, object: Option<StatementId>) -> Name {
        let Some(placed) = object.and_then(|id| self.placement().get(id)).cloned() else {
            return WORLD.into();
        };
        placed.spec.id.clone().unwrap_or_else(|| {
            let noun =
                placed.spec.prefab.rsplit('-').next().filter(|noun| noun.starts_with(char::is_alphabetic));
            let name = self.fresh_ids().like(noun.unwrap_or(&placed.spec.prefab));
            self.set_field_of([placed.id], "id", Some(&Value::Text(name.clone())));
            name
        })
    }

    pub fn fresh_ids(&self) -> FreshNames {
        FreshNames::avoiding(self.ids_in_use().chain([WORLD.into()]))
    }

    /// Joins what was clicked, and selects the object that the joint belongs to.
    pub fn add_joint(&mut self, kind: JointKind, mut ends: [JointEnd; 2]) {
        if ends[0].object.is_none() {
            ends.reverse();
        }
        if ends[0].object == ends[1].object {
            return;
        }
        let pin = self.meeting_point(ends).unwrap_or(ends[0].at);
        let names = ends.map(|end| self.name_for_joint(end.object));
        let id = self.insert_joint(kind, names, pin);
        let Some((_, frames)) = self.joint_with_frames(id) else { return };
        let way = ends[1].at - ends[0].at;
        match kind {
            JointKind::Hinge => {}
            JointKind::Weld => self.move_anchor(id, 0, pin),
            JointKind::Rope | JointKind::Spring => {
                for (index, end) in ends.iter().enumerate() {
                    self.move_anchor(id, index, end.at);
                }
            }
            JointKind::Slider => {
                let axis = normal_degrees(heading(way) - frames[0].rotation).round();
                self.set_joint_option(id, "axis", Some(Value::Number(axis)));
                if ends[1].object.is_none() {
                    self.set_joint_option(id, "limits", Some(Value::numbers([0.0, way.length().round()])));
                }
            }
        }
        self.select(ends[0].object);
    }

    /// `pivot` counts only for a kind that has one.
    pub fn insert_joint(&mut self, kind: JointKind, ends: [Name; 2], pivot: Point) -> StatementId {
        let pivot = kind.has_pivot().then(|| rounded_point(pivot));
        self.insert(Content::Joint(Box::new(Joint { kind, ends, pivot, properties: Properties::default() })))
    }

    /// Where two objects touch or nearly do, unless the first click was on both.
    fn meeting_point(&self, ends: [JointEnd; 2]) -> Option<Point> {
        let [a, b] = [self.placement().get(ends[0].object?)?, self.placement().get(ends[1].object?)?];
        if b.spec.shape.distance(b.pose, ends[0].at) == 0.0 {
            return None;
        }
        let (ours, theirs) = (a.parts(), b.parts());
        let pairs = ours
            .iter()
            .flat_map(|ours| theirs.iter().map(move |theirs| (ours, theirs, ours.separation(theirs))));
        let (ours, theirs, apart) =
            pairs.min_by(|a, b| a.2.gap.total_cmp(&b.2.gap)).filter(|pair| pair.2.gap < MEETING_GAP)?;
        ours.touching(theirs, apart.normal)
            .map(|[from, to]| from.midpoint(to) - apart.normal * apart.gap / 2.0)
    }

    fn change_joint(&mut self, id: StatementId, change: impl FnOnce(&mut Joint)) {
        let Some(mut joint) = self.joint(id).cloned() else { return };
        change(&mut joint);
        self.put(id, Content::Joint(Box::new(joint)));
    }

    /// `None`, or the default, takes the key out.
    pub fn set_joint_option(&mut self, id: StatementId, key: &str, value: Option<Value>) {
        let id_of = |document: &Self| document.joint(id).filter(|_| key == "id")?.options().id;
        let old_id = id_of(self);
        self.change_joint(id, |joint| {
            let Ok(field) = find_field(joint.kind.fields(), key) else { return };
            let plain = (field.get)(&Joint { properties: Properties::default(), ..joint.clone() }.options());
            // A weld with no anchor is pinned midway, so an anchor of zero must be written.
            let says_something =
                |value: &Value| *value != plain || (joint.kind == JointKind::Weld && key == "anchor_a");
            match value.map(|value| field.kind.quantize(value)).filter(says_something) {
                Some(value) => joint.properties.set(key, value),
                None => joint.properties.remove(key),
            }
        });
        if let Some((old, new)) = old_id.zip(id_of(self)).filter(|(old, new)| old != new) {
            self.follow_id(&old, &new);
        }
    }

    /// Moves the pivot, or else the anchor at one end, to a place in the level.
    pub fn move_anchor(&mut self, id: StatementId, end: usize, to: Point) {
        let Some((joint, frames)) = self.joint_with_frames(id) else { return };
        if joint.kind.has_pivot() {
            self.change_joint(id, |joint| joint.pivot = Some(rounded_point(to)));
        } else {
            let anchor = frames[end].local_from_world(to);
            self.set_joint_option(id, ["anchor_a", "anchor_b"][end], Some(anchor.to_value()));
        }
    }

    /// Keeps its place, and the keys that mean the same for any kind.
    pub fn set_joint_kind(&mut self, id: StatementId, kind: JointKind) {
        let Some((joint, frames)) = self.joint_with_frames(id) else { return };
        let [at, _] = joint.anchors(frames);
        self.change_joint(id, |joint| {
            let is_kept =
                |key: &str| find_field(kind.fields(), key).is_ok() && !["limits", "motor"].contains(&key);
            joint.properties = filter_fields(&joint.properties, is_kept);
            joint.kind = kind;
            joint.pivot = kind.has_pivot().then_some(at);
        });
        self.move_anchor(id, 0, at);
    }
}

fn rounded_point(at: Point) -> Point {
    Point::from_value(&Kind::POINT.quantize(at.to_value())).unwrap_or(at)
}
