//! Picking objects with the pointer.

use crate::document::{Document, Selection};
use crate::level_ops::override_field;
use crate::runtime::geometry::{Convex, Point, Rect};
use crate::runtime::level::{Layer, Placed, StatementId};
use crate::runtime::syntax::Value;

impl Document {
    fn layer_switch(&self, placed: &Placed, switch: &str) -> bool {
        placed.spec.layer.as_ref().is_some_and(|layer| self.layer_is(layer, switch))
    }

    pub fn is_visible(&self, placed: &Placed) -> bool {
        !placed.spec.hidden && !self.layer_switch(placed, "hidden")
    }

    pub fn is_pickable(&self, placed: &Placed) -> bool {
        self.is_visible(placed) && !placed.spec.locked && !self.layer_switch(placed, "locked")
    }

    pub fn pickable_ids<'a>(&self, objects: impl Iterator<Item = &'a Placed>) -> Vec<StatementId> {
        objects.filter(|placed| self.is_pickable(placed)).map(|placed| placed.id).collect()
    }

    /// The objects at `at`, top first. Where there is none, the nearest within `slack`.
    pub fn objects_at(&self, at: Point, slack: f64) -> Vec<StatementId> {
        let near = self.placement().within(Rect::centred(at, Point::splat(2.0 * slack)));
        let measured = near
            .filter(|placed| self.is_pickable(placed))
            .map(|placed| (placed.spec.shape.distance(placed.pose, at), placed));
        let mut near: Vec<_> = measured.filter(|(distance, _)| *distance <= slack).collect();
        // Solid objects come first, or a zone or a bush would hide everything inside it from the pointer.
        near.sort_by(|a, b| {
            a.0.total_cmp(&b.0)
                .then(b.1.spec.is_solid().cmp(&a.1.spec.is_solid()))
                .then(b.1.drawing_order(a.1))
        });
        let inside = near.iter().take_while(|(distance, _)| *distance == 0.0).count();
        near.iter().take(inside.max(1)).map(|(_, placed)| placed.id).collect()
    }

    /// The objects that `area` touches, with the rest of their groups.
    pub fn objects_touching(&self, area: Rect) -> Selection {
        let frame = Convex::of_rect(area);
        let is_touched = |placed: &&Placed| {
            area.contains(placed.bounds.centre())
                || placed.parts().iter().any(|part| part.separation(&frame).gap < 0.0)
        };
        self.with_their_groups(self.pickable_ids(self.placement().within(area).filter(is_touched)))
    }

    /// Every object that is not locked or hidden.
    pub fn select_all(&mut self) {
        self.select(self.pickable_ids(self.placement().all()));
    }

    /// Adds `ids` to the selection, or takes them out if they are all in it.
    pub fn toggle_selected(&mut self, ids: &Selection) {
        let selected = self.selection();
        self.select(if ids.is_subset(selected) { selected - ids } else { selected | ids });
    }

    /// Turns `locked` or `hidden` on or off for `ids`.
    pub fn switch_objects(&mut self, ids: impl IntoIterator<Item = StatementId>, switch: &str, on: bool) {
        self.set_field_of(ids, switch, Some(&Value::Flag(on)));
        self.deselect_unpickable();
    }

    /// Unlocks and shows every object and layer.
    pub fn release_all(&mut self) {
        let held = self.placement().all().filter(|placed| placed.spec.locked || placed.spec.hidden);
        self.change_objects(held.map(|placed| placed.id).collect::<Vec<_>>(), |_, object, catalog| {
            for switch in Layer::SWITCHES {
                override_field(object, catalog, switch, Some(Value::Flag(false)));
            }
        });
        for layer in self.layers().to_vec() {
            for switch in Layer::SWITCHES {
                self.switch_layer(&layer.name, switch, false);
            }
        }
    }

    pub fn deselect_unpickable(&mut self) {
        self.select(self.pickable_ids(self.selected()));
    }
}
