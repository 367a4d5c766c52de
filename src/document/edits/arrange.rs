//! Moving objects about: rigidly, or into line.

use std::collections::BTreeSet;

use crate::document::{Axis, Document, Selection, Side};
use crate::level_ops::{rounded, with_moved_pivot};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::Object;
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Name;

impl Document {
    /// Moves `ids` as one: `place` maps their positions and their joints' pivots, and `finish`
    /// does the rest to each object.
    pub fn transform(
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
            self.change_joints(|joint| with_moved_pivot(joint, &names, &place));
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

    pub fn repose(&mut self, ids: &Selection, from: Pose, to: Pose) {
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
}
