//! Making objects larger or smaller, with their sprites and joints.

use crate::document::{DefinitionId, Document, PrefabEditor};
use crate::level_ops::{override_field, sprite_lengths, stretch_object, stretched};
use crate::project::Project;
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::level::{JointKind, Object, StatementId};
use crate::runtime::prefab::{Catalog, SHAPE_KEYS, Section, Spec, Zone};
use crate::runtime::syntax::{FieldType as _, Value};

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
            let scaled = self.selected_ends(&joint);
            let (options, is_whole) = (joint.options(), scaled == [true; 2]);
            let times = |length: Option<f64>| length.map(|length| length * factor);
            let lengths = [
                ("anchor_a", scaled[0], (options.anchor_a * factor).to_value()),
                ("anchor_b", scaled[1], (options.anchor_b * factor).to_value()),
                ("length", is_whole, times(options.length).to_value()),
                ("limits", is_whole && joint.kind == JointKind::Slider, options.limits.map(times).to_value()),
            ];
            for (key, is_due, value) in lengths {
                if is_due && joint.properties.get(key).is_some() {
                    self.set_joint_option(id, key, Some(value));
                }
            }
        }
    }

    /// Sets or reverts a field of one object. If that is its size, its sprite follows as when a handle is dragged.
    pub fn set_field_with_sprite(&mut self, id: StatementId, key: &str, value: Option<&Value>) {
        if !SHAPE_KEYS.contains(&key) {
            return self.set_field_of([id], key, value);
        }
        self.change_objects([id], |_, object, catalog| {
            let before = catalog.resolve(&object.prefab, &object.overrides);
            override_field(object, catalog, key, value.cloned());
            let after = catalog.resolve(&object.prefab, &object.overrides);
            let (Some(before), Some(after)) = (before, after) else { return };
            let Ok(prefab) = catalog.prefab(&object.prefab) else { return };
            let Some(stretch) = stretch_between(&before, &after) else { return };
            for ((key, old), (_, inherited)) in
                sprite_lengths(&before).into_iter().zip(sprite_lengths(prefab))
            {
                // Rounding must not leave an override behind once it has its prefab's size again.
                if (old * stretch).abs_diff_eq(inherited, 0.01 * stretch.max_element().max(1.0)) {
                    override_field(object, catalog, key, None);
                } else if !matches!(before.shape, Shape::Polygon(_)) {
                    // A polygon's points are moved over its sprite, as they are on the canvas.
                    override_field(object, catalog, key, Some((old * stretch).to_value()));
                }
            }
        });
    }
}

impl PrefabEditor {
    /// As [`Document::set_field_with_sprite`], for a prefab. A new size takes the place of what is pending.
    pub fn set_field_with_sprite(
        &mut self,
        project: &mut Project,
        subject: &DefinitionId,
        key: &str,
        value: Option<Value>,
    ) -> anyhow::Result<()> {
        if subject.section != Section::Prefabs || !["size", "radius"].contains(&key) {
            return self.set_field(project, subject, key, value);
        }
        // Each digit that is typed starts from the old size, so that no rounding adds up.
        self.abort(project);
        let before = project.catalog.prefab(&subject.name).cloned();
        self.set_field(project, subject, key, value)?;
        let (Ok(before), Ok(after)) = (before, project.catalog.prefab(&subject.name)) else { return Ok(()) };
        let Some(stretch) = stretch_between(&before, after).filter(|stretch| *stretch != Point::ONE) else {
            return Ok(());
        };
        for (key, old) in sprite_lengths(&before).into_iter().filter(|(_, old)| *old != Point::ZERO) {
            let new = project.catalog.kind_of(key).map(|kind| kind.quantize((old * stretch).to_value()));
            self.set_field(project, subject, key, new)?;
        }
        Ok(())
    }
}

/// `None` if it has become another kind of shape, which leaves its sprite as it is.
fn stretch_between(before: &Spec, after: &Spec) -> Option<Point> {
    let stretch = after.shape.local_bounds().size() / before.shape.local_bounds().size();
    (before.shape_key() == after.shape_key() && stretch.is_finite()).then_some(stretch)
}
