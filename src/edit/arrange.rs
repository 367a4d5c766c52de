//! Moving objects about: rigidly, into line, down to rest, and into patterns.

use std::collections::BTreeSet;

use super::fields::override_field;
use super::{Document, Fragment, Selection};
use crate::game::{Game, LevelErrors, Script};
use crate::geometry::{Convex, Point, Pose, Rect, normal_degrees, point};
use crate::level::{Joint, Object};
use crate::notation::{FieldType as _, Name, Quantity, Value};
use crate::prefab::{Catalog, Zone};

/// In pixels. What the physics moves less than this in settling stays exactly where it was put.
const SETTLING_NOISE: f64 = 0.5;
const MOST_COPIES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn unit(self) -> Point {
        if self == Self::X { Point::X } else { Point::Y }
    }

    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    pub fn of(self, p: Point) -> f64 {
        if self == Self::X { p.x } else { p.y }
    }
}

/// A place along a rectangle: left or top, centre, right or bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Start,
    Centre,
    End,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Start, Self::Centre, Self::End];

    pub fn of(self, rect: Rect, axis: Axis) -> f64 {
        axis.of(match self {
            Self::Start => rect.min,
            Self::Centre => rect.centre(),
            Self::End => rect.max,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Row,
    Column,
    Pyramid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub pattern: Pattern,
    /// How many stand in the row, the column or the pyramid's base, the original included.
    pub count: u32,
    /// Between neighbours, in pixels. A pyramid's rows rest on each other whatever it is.
    pub gap: f64,
}

impl Document {
    /// Moves `ids` as one: `place` maps their positions and their joints' pivots, and `finish`
    /// does the rest to each object.
    fn transform(
        &mut self,
        ids: &Selection,
        place: impl Fn(Point) -> Point,
        finish: impl Fn(&mut Object, &Catalog),
    ) {
        let mut names: BTreeSet<Name> = BTreeSet::new();
        self.change_objects(ids.iter().copied(), |_, object, catalog| {
            let before = object.pose;
            object.pose.position = place(before.position);
            finish(object, catalog);
            object.pose = rounded(before, object.pose);
            names.extend(object.id());
        });
        if !names.is_empty() {
            self.change_joints(|joint| {
                let pivot = joint.pivot.filter(|_| names.contains(joint.pivot_owner()))?;
                Some(Joint {
                    pivot: Some(rounded(Pose::at(pivot), Pose::at(place(pivot))).position),
                    ..joint.clone()
                })
            });
        }
    }

    pub fn move_by(&mut self, ids: &Selection, delta: Point) {
        self.transform(ids, |p| p + delta, |_, _| {});
    }

    pub fn move_selection(&mut self, delta: Point) {
        self.move_by(&self.selection().clone(), delta);
    }

    /// Gives each selected object a pose of its own.
    pub fn repose_each(&mut self, repose: impl Fn(Pose) -> Pose) {
        for id in self.selection().clone() {
            let Some(from) = self.original_object(id).map(|object| object.pose) else { continue };
            self.repose(&Selection::from([id]), from, repose(from));
        }
    }

    fn repose(&mut self, ids: &Selection, from: Pose, to: Pose) {
        let place = |p: Point| to.world_from_local(from.local_from_world(p));
        self.transform(ids, place, |object, _| object.pose.rotation = to.rotation);
    }

    /// The mean of the selected positions. Turning about it leaves it where it is, so that many
    /// small turns make a whole one.
    pub fn pivot(&self) -> Point {
        self.selected().map(|placed| placed.pose.position).sum::<Point>()
            / self.selection().len().max(1) as f64
    }

    pub fn turn_selection(&mut self, pivot: Point, degrees: f64) {
        let place = |p: Point| Pose::at(p).turned_about(pivot, degrees).position;
        self.transform(&self.selection().clone(), place, |object, _| object.pose.rotation += degrees);
    }

    /// Mirrors the selection in place: left for right along X, top for bottom along Y.
    pub fn flip_selection(&mut self, axis: Axis) {
        let (centre, mirror) = (self.selection_bounds().centre(), Point::ONE - 2.0 * axis.unit());
        let flip = |object: &mut Object, catalog: &Catalog| flip_object(object, catalog, axis);
        self.with_joints_mirrored(centre, mirror, |document| {
            document.transform(&document.selection().clone(), |p| centre + (p - centre) * mirror, flip)
        });
    }

    pub fn align_selection(&mut self, axis: Axis, side: Side) {
        let line = side.of(self.selection_bounds(), axis);
        for unit in self.selected_units() {
            self.move_by(&unit, axis.unit() * (line - side.of(self.bounds_of(&unit), axis)));
        }
    }

    /// Makes the gaps between the selected objects equal. The outermost two stay.
    pub fn distribute_selection(&mut self, axis: Axis) {
        let mut units: Vec<_> =
            self.selected_units().into_iter().map(|unit| (self.bounds_of(&unit), unit)).collect();
        units.sort_by(|a, b| axis.of(a.0.centre()).total_cmp(&axis.of(b.0.centre())));
        let all = self.selection_bounds();
        let filled: f64 = units.iter().map(|(bounds, _)| axis.of(bounds.size())).sum();
        let gap = (axis.of(all.size()) - filled) / (units.len().max(2) - 1) as f64;
        let mut start = axis.of(all.min);
        for (bounds, unit) in units {
            self.move_by(&unit, axis.unit() * (start - axis.of(bounds.min)));
            start += axis.of(bounds.size()) + gap;
        }
    }

    /// Lets each selected object or group fall straight down until it touches, lowest first.
    pub fn drop_selection(&mut self) {
        let mut units = self.selected_units();
        units.sort_by(|a, b| self.bounds_of(b).max.y.total_cmp(&self.bounds_of(a).max.y));
        for unit in units {
            if let Some(fall) = self.room_below(&unit) {
                self.move_by(&unit, point(0.0, fall));
            }
        }
    }

    /// How far `ids` can fall; `None` with nothing below.
    fn room_below(&self, ids: &Selection) -> Option<f64> {
        let ground = self.settings().ground_box().map(Convex::of_rect);
        let room_of = |part: &Convex| {
            let shaft = Rect { max: point(part.bounds().max.x, f64::MAX), ..part.bounds() };
            let below = self
                .placement()
                .within(shaft)
                .filter(|placed| !ids.contains(&placed.id) && placed.spec.is_solid());
            let obstacles = below
                .flat_map(|placed| placed.parts())
                .chain(self.tile_parts_in(shaft))
                .chain(ground.clone());
            obstacles.filter_map(|obstacle| part.clearance(&obstacle, Point::Y)).reduce(f64::min)
        };
        let parts = ids.iter().filter_map(|id| self.placement().get(*id)).flat_map(|placed| placed.parts());
        parts.filter_map(|part| room_of(&part)).reduce(f64::min)
    }

    /// Runs the level until it rests and keeps the poses. Returns how many objects would not
    /// survive that; they stay where they were.
    pub fn settle(&mut self) -> Result<usize, LevelErrors> {
        let mut game = Game::new(self.level(), self.catalog())?;
        game.spare_from_damage();
        game.switch_all_on();
        game.suspend_rules();
        game.stop_machines();
        Script::new(&[]).run(&mut game, None, |_| {});
        Ok(self.keep_poses(&game).len())
    }

    /// Takes the poses of a game that was started from this level. Objects that are meant to
    /// move keep their own. Returns the objects that the game has destroyed.
    pub fn keep_poses(&mut self, game: &Game) -> Selection {
        let mut destroyed = Selection::new();
        for (entity, body) in game.world().placed() {
            let Some(placed) = entity.origin.and_then(|origin| self.placement().get(origin.statement)) else {
                continue;
            };
            match body.filter(|_| !entity.spec.is_meant_to_move()).map(|body| body.pose()) {
                Some(pose) if placed.spec.shape.drift(placed.pose, pose) > SETTLING_NOISE => {
                    self.repose(&Selection::from([placed.id]), placed.pose, pose);
                }
                _ => destroyed.extend(body.is_none().then_some(placed.id)),
            }
        }
        destroyed
    }

    /// Adds copies of the selection in a pattern, and selects them with it.
    pub fn repeat_selection(&mut self, repeat: Repeat) {
        let (fragment, size) = (Fragment::of_selection(self), self.selection_bounds().size());
        let (pitch, count) = (size + repeat.gap, repeat.count);
        let offsets: Vec<Point> = match repeat.pattern {
            Pattern::Row => (0..count).map(|i| point(pitch.x * f64::from(i), 0.0)).collect(),
            Pattern::Column => (0..count).map(|i| point(0.0, -pitch.y * f64::from(i))).collect(),
            Pattern::Pyramid => (0..count)
                .flat_map(|row| (0..count - row).map(move |i| (f64::from(row), f64::from(i))))
                .map(|(row, i)| point(pitch.x * (i + row / 2.0), -size.y * row))
                .collect(),
        };
        let copies = offsets.into_iter().skip(1).take(MOST_COPIES / self.selection().len().max(1));
        let mut all = self.selection().clone();
        all.extend(self.add_copies(&fragment, copies));
        self.select(all);
    }
}

/// `to` as it is saved. A number that did not change keeps all its digits.
pub(super) fn rounded(from: Pose, to: Pose) -> Pose {
    let keep_or = |old: f64, new: f64, settled: f64| if (new - old).abs() < 1e-9 { old } else { settled };
    let coordinate = |old: f64, new: f64| keep_or(old, new, Quantity::COORDINATE.settle(new));
    let position =
        point(coordinate(from.position.x, to.position.x), coordinate(from.position.y, to.position.y));
    Pose::new(
        position,
        keep_or(from.rotation, to.rotation, Quantity::ANGLE.settle(normal_degrees(to.rotation))),
    )
}

fn flip_object(object: &mut Object, catalog: &Catalog, axis: Axis) {
    object.pose.rotation = -object.pose.rotation;
    let Some(spec) = catalog.resolve(&object.prefab, &object.overrides) else { return };
    let mut own_axis = axis;
    if spec.sprite.is_some() {
        // A sprite mirrors only sideways; upside down is that and half a turn.
        object.pose.rotation += if axis == Axis::Y { 180.0 } else { 0.0 };
        override_field(object, catalog, "mirror", Some(Value::Flag(!spec.mirror)));
        own_axis = Axis::X;
    }
    let mirrored = |p: Point, axis: Axis| (p * (Point::ONE - 2.0 * axis.unit())).to_value();
    for key in ["polygon", "spline", "path"] {
        let points = Vec::from_value(&catalog.value_of(&spec, key)).unwrap_or_default();
        if !points.is_empty() {
            override_field(
                object,
                catalog,
                key,
                Some(Value::List(points.into_iter().map(|p| mirrored(p, own_axis)).collect())),
            );
        }
    }
    let does = &*spec.does;
    let sided = [
        (does.zone == Zone::Wind, "wind", mirrored(does.wind, own_axis)),
        (does.zone == Zone::Launch, "zone_target", mirrored(does.zone_target, own_axis)),
        (does.belt != 0.0, "belt", Value::Number(-does.belt)),
    ];
    for (_, key, value) in sided.into_iter().filter(|field| field.0) {
        override_field(object, catalog, key, Some(value));
    }
    if spec.velocity != Point::ZERO || spec.spin != 0.0 {
        override_field(object, catalog, "velocity", Some(mirrored(spec.velocity, axis)));
        override_field(object, catalog, "spin", Some(Value::Number(-spec.spin)));
    }
}
