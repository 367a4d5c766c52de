//! Mirroring objects, with their outlines, behaviours and joints.

use crate::document::{Axis, Document};
use crate::level_ops::override_field;
use crate::runtime::geometry::{Point, direction, heading, normal_degrees};
use crate::runtime::level::{Joint, JointKind, Object, StatementId};
use crate::runtime::prefab::{Catalog, Zone};
use crate::runtime::syntax::{FieldType as _, Value};

impl Document {
    /// Mirrors the selection in place: left for right along X, top for bottom along Y.
    pub fn flip_selection(&mut self, axis: Axis) {
        let (centre, mirror) = (self.selection_bounds().centre(), Point::ONE - 2.0 * axis.unit());
        let with_frames =
            |(id, joint): (StatementId, &Joint)| Some((id, joint.clone(), self.frames_of(joint)?));
        let before: Vec<_> = self.selected_joints().filter_map(with_frames).collect();
        let place = |p: Point| centre + (p - centre) * mirror;
        self.transform(&self.selection().clone(), place, |object, catalog| {
            flip_object(object, catalog, axis)
        });
        for (id, joint, frames) in before {
            let Some(now) = self.frames_of(&joint) else { continue };
            let moved = self.selected_ends(&joint);
            let (options, anchors) = (joint.options(), joint.anchors(frames));
            match joint.kind {
                JointKind::Hinge if moved == [true; 2] => {
                    let [from, to] = options.limits.map(|limit| limit.map(|degrees| -degrees));
                    self.set_joint_option(id, "limits", Some([to, from].to_value()));
                    self.set_joint_option(id, "motor", options.motor.map(|speed| Value::Number(-speed)));
                }
                JointKind::Slider if moved[0] => {
                    let axis =
                        heading(direction(frames[0].rotation + options.axis) * mirror) - now[0].rotation;
                    self.set_joint_option(id, "axis", Some(Value::Number(normal_degrees(axis))));
                }
                _ => {
                    for (end, key) in ["anchor_a", "anchor_b"].into_iter().enumerate() {
                        if moved[end] && joint.properties.get(key).is_some() {
                            self.move_anchor(id, end, place(anchors[end]));
                        }
                    }
                }
            }
        }
    }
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
            let points = points.into_iter().map(|p| mirrored(p, own_axis)).collect();
            override_field(object, catalog, key, Some(Value::List(points)));
        }
    }
    let behaviours = &*spec.behaviours;
    let sided = [
        (behaviours.zone == Zone::Wind, "wind", mirrored(behaviours.wind, own_axis)),
        (behaviours.zone == Zone::Launch, "zone_target", mirrored(behaviours.zone_target, own_axis)),
        (behaviours.belt != 0.0, "belt", Value::Number(-behaviours.belt)),
    ];
    for (_, key, value) in sided.into_iter().filter(|field| field.0) {
        override_field(object, catalog, key, Some(value));
    }
    if spec.velocity != Point::ZERO || spec.spin != 0.0 {
        override_field(object, catalog, "velocity", Some(mirrored(spec.velocity, axis)));
        override_field(object, catalog, "spin", Some(Value::Number(-spec.spin)));
    }
}
