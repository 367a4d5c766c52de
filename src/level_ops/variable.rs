//! Setting a number that has a range, with all that comes along.

use std::collections::{BTreeMap, BTreeSet};

use super::fields::revise;
use super::moving::repose;
use super::{Contacts, change_object, override_field, set_setting, stretch_object};
use crate::runtime::geometry::{Point, Pose, Shape, normal_degrees, point};
use crate::runtime::level::{
    Birds, Content, Key, Level, Number, Owner, Placed, Range, SETTING_FIELDS, StatementId,
};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Value, find_field, number};

/// A range is tried at about so many values, or up to two and a half times as many.
const STEPS: f64 = 40.0;

/// A number of a level and its range. It can be set in that level, or in one that other variables have changed.
#[derive(Clone, Debug)]
pub struct Variable {
    pub number: Number,
    pub ends: [f64; 2],
    /// For a place or a rotation: each object that leads, with all that goes with it.
    units: Vec<(StatementId, BTreeSet<StatementId>)>,
    /// For a size, from the lowest.
    growing: Vec<Growing>,
}

/// The points are in shares of the object's size, about its position.
#[derive(Clone, Debug)]
struct Growing {
    id: StatementId,
    up: Point,
    /// The point that stays where it is, if it stands on something.
    foot: Option<Point>,
    /// Where each rider touches it, the way that its surface faces there, and all that goes with that rider.
    loads: Vec<(Point, Point, BTreeSet<StatementId>)>,
}

/// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
pub fn round_step(most: f64) -> f64 {
    let power = libm::exp10(libm::log10(most.max(1e-9)).floor());
    [5.0, 2.0].into_iter().map(|times| times * power).find(|step| *step <= most).unwrap_or(power)
}

impl Variable {
    /// Of each range that is valid and counts, with its statement.
    pub fn all(contacts: &Contacts<'_>) -> Vec<(StatementId, Self)> {
        let ranges = contacts.level.numbers_of_ranges(contacts.catalog, contacts.placement).into_iter();
        let variable = |(id, range, number): (_, &Range, Result<Number, _>)| {
            let number = number.ok()?;
            let members = number.owner.members().iter().filter_map(|id| contacts.placement.get(*id));
            let is_group = members.into_iter().all(|placed| placed.spec.is_in_group(&range.name));
            Some((id, Self::new(number, range.ends, is_group, contacts)))
        };
        ranges.filter_map(variable).collect()
    }

    /// A group turns as one. Other objects each turn about their own position.
    pub fn new(mut number: Number, ends: [f64; 2], is_group: bool, contacts: &Contacts<'_>) -> Self {
        let members = number.owner.members();
        let (mut units, mut growing) = (Vec::new(), Vec::new());
        match number.key {
            Key::X | Key::Y => units.push((members[0], contacts.carried_by(members, |_| true))),
            Key::Rotation => {
                let mut turned = BTreeSet::new();
                for leaders in members.chunks(if is_group { members.len() } else { 1 }) {
                    if !turned.contains(&leaders[0]) {
                        let unit = &contacts.carried_by(leaders, is_loose) - &turned;
                        turned.extend(unit.iter().copied());
                        units.push((leaders[0], unit));
                    }
                }
                let middle = ends[0].midpoint(ends[1]);
                number.value = number
                    .value
                    .map(|now| number::round_to_hundredths(middle + normal_degrees(now - middle)));
            }
            Key::Width | Key::Height | Key::Radius => {
                let mut objects: Vec<_> =
                    members.iter().filter_map(|id| contacts.placement.get(*id)).collect();
                let height = |placed: &Placed| furthest(placed, -contacts.up).dot(contacts.up);
                objects.sort_by(|a, b| height(a).total_cmp(&height(b)));
                growing.extend(objects.into_iter().map(|placed| Growing::new(placed, contacts)));
            }
            Key::Birds | Key::Field(..) => {}
        }
        Self { number, ends, units, growing }
    }

    /// The end or the round number that lies nearest to a `share` of the way along the range.
    pub fn value_at(&self, share: f64) -> f64 {
        let [min, max] = self.ends;
        let step = round_step((max - min) / STEPS);
        match share {
            ..=0.0 => min,
            1.0.. => max,
            _ => self
                .number
                .quantity
                .quantize(((min + (max - min) * share) / step).round() * step)
                .clamp(min, max),
        }
    }

    pub fn level_at(&self, level: &Level, catalog: &Catalog, value: f64) -> Level {
        let mut level = level.clone();
        self.set(&mut level, catalog, value);
        level
    }

    /// Whether its objects grow upwards from where they stand, and not about their middles.
    pub fn has_foot(&self) -> bool {
        let first =
            self.growing.iter().find(|growing| Some(&growing.id) == self.number.owner.members().first());
        first.is_some_and(|growing| growing.foot.is_some())
    }

    /// Variables are set from the least of these, so that what is carried ends at its own place.
    pub fn order(&self) -> (u8, std::cmp::Reverse<usize>) {
        let stage = match self.number.key {
            Key::X | Key::Y => 2,
            Key::Rotation => 1,
            _ => 0,
        };
        (stage, std::cmp::Reverse(self.units.iter().map(|(_, unit)| unit.len()).sum()))
    }

    /// Every line that it does not change keeps its text.
    pub fn set(&self, level: &mut Level, catalog: &Catalog, value: f64) {
        let first = self.number.owner.members().first().and_then(|id| level.object(*id));
        let first = first.map(|object| object.pose).unwrap_or_default();
        match &self.number.key {
            Key::X => self.shift(level, point(value - first.position.x, 0.0)),
            Key::Y => self.shift(level, point(0.0, value - first.position.y)),
            Key::Rotation => {
                let degrees = normal_degrees(value - first.rotation);
                for (leader, unit) in &self.units {
                    let Some(pivot) = level.object(*leader).map(|object| object.pose.position) else {
                        continue;
                    };
                    repose(level, unit.iter().copied(), |pose| pose.turned_about(pivot, degrees));
                }
            }
            Key::Width => self.resize(level, catalog, 0, value),
            Key::Height => self.resize(level, catalog, 1, value),
            Key::Radius => self.resize(level, catalog, 0, 2.0 * value),
            Key::Birds => {
                let mut birds = level.birds().0;
                birds.resize(value as usize, birds.last().cloned().unwrap_or_default());
                revise(level, level.birds_line().map(|(id, _)| id), Content::Birds(Birds(birds)));
            }
            Key::Field(key, part) => {
                self.set_field(level, catalog, key, |old| old.with_part(*part, Value::Number(value)))
            }
        }
    }

    fn shift(&self, level: &mut Level, by: Point) {
        for (_, unit) in &self.units {
            repose(level, unit.iter().copied(), |pose| pose.moved(by));
        }
    }

    fn resize(&self, level: &mut Level, catalog: &Catalog, axis: usize, length: f64) {
        let mut lifts = BTreeMap::<StatementId, Point>::new();
        for Growing { id, up, foot, loads } in &self.growing {
            let Some(old) = level.object(*id).map(|object| Placed::new(*id, object, catalog)) else {
                continue;
            };
            let size = old.spec.shape.local_bounds().size();
            let mut stretch = Point::splat(length / size[axis]);
            if !matches!(old.spec.shape, Shape::Circle { .. }) {
                stretch[1 - axis] = 1.0;
            }
            if stretch != Point::ONE {
                change_object(level, *id, |object| stretch_object(object, catalog, &old.spec, stretch));
            }
            let way_of = |share: Point| old.pose.axis().rotate(share * size * (stretch - 1.0));
            let lift = lifts.entry(*id).or_default();
            *lift -= foot.map_or(Point::ZERO, |foot| *up * way_of(foot).dot(*up));
            let lift = *lift;
            for (contact, normal, carried) in loads {
                let rise = lift + *up * way_of(*contact).dot(*normal) / up.dot(*normal);
                lifts.extend(carried.iter().filter(|other| *other != id).map(|other| (*other, rise)));
            }
        }
        for (id, lift) in lifts {
            repose(level, [id], |pose| pose.moved(lift));
        }
    }

    fn set_field(&self, level: &mut Level, catalog: &Catalog, key: &str, new: impl Fn(Value) -> Value) {
        match &self.number.owner {
            Owner::Level => {
                let old =
                    find_field(SETTING_FIELDS, key).map(|field| (field.get)(&level.settings_in(catalog)));
                set_setting(level, key, &new(old.unwrap_or(Value::None)));
            }
            Owner::Objects(ids) => {
                for id in ids {
                    change_object(level, *id, |object| {
                        let old = catalog.value_of(&Placed::new(*id, object, catalog).spec, key);
                        override_field(object, catalog, key, Some(new(old)));
                    });
                }
            }
            Owner::Joints(ids) => {
                let joints = level.joints().filter(|(id, _)| ids.binary_search(id).is_ok());
                for (id, mut joint) in joints.map(|(id, joint)| (id, joint.clone())).collect::<Vec<_>>() {
                    let old = find_field(joint.kind.fields(), key).map(|field| (field.get)(&joint.options()));
                    joint.properties.set(key, new(old.unwrap_or(Value::None)));
                    revise(level, Some(id), Content::Joint(Box::new(joint)));
                }
            }
        }
    }
}

impl Growing {
    fn new<'a>(placed: &'a Placed, contacts: &Contacts<'a>) -> Self {
        let share = |at: Point| placed.pose.local_from_world(at) / placed.spec.shape.local_bounds().size();
        let load = |(rider, normal): (&Placed, Point)| {
            let carried = contacts.carried_by(&[rider.id], |other| is_loose(other) && other.id != placed.id);
            (share(furthest(rider, -normal)), normal, carried)
        };
        Self {
            id: placed.id,
            up: contacts.up,
            foot: contacts.is_supported(placed).then(|| share(furthest(placed, -contacts.up))),
            loads: contacts.riders_of(placed).into_iter().map(load).collect(),
        }
    }
}

/// A fixed pivot stays as it is when what hangs from it turns or rises.
pub fn is_loose(placed: &Placed) -> bool {
    placed.spec.body() == BodyKind::Dynamic
}

/// The point of its outline that lies furthest along `way`.
fn furthest(placed: &Placed, way: Point) -> Point {
    let Pose { position, .. } = placed.pose;
    match placed.spec.shape {
        Shape::Circle { radius } => position + way * radius,
        ref shape => shape
            .outline(placed.pose)
            .into_iter()
            .max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
            .unwrap_or(position),
    }
}
