//! Drawing order. It is written as `z` and moves no line, since the order of bodies changes how a
//! collapse goes.

use crate::document::Document;
use crate::level_ops::override_field;
use crate::runtime::level::Placed;
use crate::runtime::syntax::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restack {
    Forward,
    Backward,
    ToFront,
    ToBack,
}

impl Document {
    pub fn restack_selection(&mut self, restack: Restack) {
        // Going backward is going forward with the order turned round.
        let sign = if matches!(restack, Restack::Forward | Restack::ToFront) { 1.0 } else { -1.0 };
        let rank = |placed: &Placed| (sign * placed.spec.z + 0.0, sign * placed.id.index() as f64);
        let lower = |a: (f64, f64), b: (f64, f64)| if b < a { b } else { a };
        let Some(ours) = self.selected().map(rank).reduce(lower) else { return };
        let rank_above = |other: &Placed| {
            Some(rank(other)).filter(|rank| *rank > ours && !self.selection().contains(&other.id))
        };
        let all = self.placement().all().filter_map(rank_above);
        let to_pass = if matches!(restack, Restack::ToFront | Restack::ToBack) {
            all.reduce(|a, b| if b > a { b } else { a })
        } else {
            // Only what it overlaps shows a difference.
            let overlapping = self.placement().within(self.selection_bounds()).filter_map(rank_above);
            overlapping.reduce(lower).or(all.reduce(lower))
        };
        let Some((z, line)) = to_pass else { return };
        let shift = sign * (z - ours.0 + if ours.1 > line { 0.0 } else { 1.0 });
        self.change_objects(self.selection().clone(), |_, object, catalog| {
            let z = catalog.resolve(&object.prefab, &object.overrides).map_or(0.0, |spec| spec.z);
            override_field(object, catalog, "z", Some(Value::Number(z + shift)));
        });
    }
}
