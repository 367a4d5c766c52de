//! Making an object larger or smaller, with its sprite.

use super::override_field;
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::level::Object;
use crate::runtime::prefab::{Catalog, Spec};
use crate::runtime::syntax::{FieldType as _, Value};

pub fn sprite_lengths(spec: &Spec) -> [(&'static str, Point); 2] {
    [("sprite_size", spec.layout.sprite_size), ("sprite_offset", spec.layout.sprite_offset)]
}

pub fn stretched(points: &[Point], stretch: Point) -> Value {
    Value::List(points.iter().map(|at| (*at * stretch).to_value()).collect())
}

/// Its shape and its sprite, about its position. `spec` is what it was before.
pub fn stretch_object(object: &mut Object, catalog: &Catalog, spec: &Spec, stretch: Point) {
    let shape = match &spec.shape {
        Shape::Box { size } => (*size * stretch).to_value(),
        Shape::Circle { radius } => Value::Number(radius * stretch.x),
        Shape::Polygon(points) => stretched(spec.spline.as_ref().unwrap_or(points), stretch),
    };
    override_field(object, catalog, spec.shape_key(), Some(shape));
    for (key, value) in sprite_lengths(spec) {
        if value != Point::ZERO {
            override_field(object, catalog, key, Some((value * stretch).to_value()));
        }
    }
}
