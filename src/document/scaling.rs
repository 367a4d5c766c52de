//! Making objects larger or smaller, with their sprites and joints.

use super::Document;
use super::fields::override_field;
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::level::{JointKind, Object, WORLD};
use crate::runtime::prefab::{Catalog, Spec, Zone};
use crate::runtime::syntax::{FieldType as _, Name, Value};

impl Document {
    /// `fixed` stays where it is.
    pub fn scale_selection(&mut self, fixed: Point, factor: f64) {
        let scale = |object: &mut Object, catalog: &Catalog| {
            let Some(spec) = catalog.resolve(&object.prefab, &object.overrides) else { return };
            stretch_object(object, catalog, &spec, Point::splat(factor));
            let (path, target) = (&spec.behaviours.path, spec.behaviours.zone_target);
            if !path.is_empty() {
                override_field(object, catalog, "path", Some(stretched(path, Point::splat(factor))));
            }
            if spec.behaviours.zone == Zone::Launch {
                override_field(object, catalog, "zone_target", Some((target * factor).to_value()));
            }
        };
        self.transform(&self.selection().clone(), |at| fixed + (at - fixed) * factor, scale);
        for (id, joint) in self.selected_joints().map(|(id, joint)| (id, joint.clone())).collect::<Vec<_>>() {
            let is_selected = |name: &Name| {
                self.placement().named(name).is_some_and(|placed| self.selection().contains(&placed.id))
            };
            let scaled = joint
                .ends
                .each_ref()
                .map(|end| is_selected(if &**end == WORLD { joint.pivot_owner() } else { end }));
            let (options, is_whole) = (joint.options(), scaled == [true; 2]);
            let times = |length: Option<f64>| length.map(|length| length * factor);
            let lengths = [
                ("anchor_a", scaled[0], (options.anchor_a * factor).to_value()),
                ("anchor_b", scaled[1], (options.anchor_b * factor).to_value()),
                ("length", is_whole, times(options.length).to_value()),
                ("limits", is_whole && joint.kind == JointKind::Slider, options.limits.map(times).to_value()),
            ];
            for (key, _, value) in
                lengths.into_iter().filter(|(key, is_due, _)| *is_due && joint.properties.get(key).is_some())
            {
                self.set_joint_option(id, key, Some(value));
            }
        }
    }
}

fn stretched(points: &[Point], stretch: Point) -> Value {
    Value::List(points.iter().map(|at| (*at * stretch).to_value()).collect())
}

/// Its shape and its sprite, about its position. `spec` is what it was before.
pub(super) fn stretch_object(object: &mut Object, catalog: &Catalog, spec: &Spec, stretch: Point) {
    let shape = match &spec.shape {
        Shape::Box { size } => (*size * stretch).to_value(),
        Shape::Circle { radius } => Value::Number(radius * stretch.x),
        Shape::Polygon(points) => stretched(spec.spline.as_ref().unwrap_or(points), stretch),
    };
    override_field(object, catalog, spec.shape_key(), Some(shape));
    for (key, value) in
        [("sprite_size", spec.layout.sprite_size), ("sprite_offset", spec.layout.sprite_offset)]
    {
        if value != Point::ZERO {
            override_field(object, catalog, key, Some((value * stretch).to_value()));
        }
    }
}
