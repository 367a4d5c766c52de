//! The fields of a prefab, in sections. Objects and prefabs share this form.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::editor::widgets::Patch;
use crate::editor::widgets::{Change, Form, Row, choice_ui, fold, labelled_row, value_column};
use crate::geometry::{Point, Shape};
use crate::notation::{Choice as _, FieldType as _, Value, find_field, number};
use crate::prefab::{Holder, SHAPE_KEYS, SPEC_FIELDS, Spec};
use crate::project::Project;

const MAIN: [&str; 3] = ["material", "health", "points"];
const PHYSICS: [&str; 6] = ["body", "density", "friction", "restitution", "continuous", "sensor"];
const MOTION: [&str; 3] = ["velocity", "spin", "moves"];
const BLAST: [&str; 3] = ["blast", "blast_push", "blast_damage"];
const LOOK: [&str; 3] = ["sprite", "mirror", "z"];

/// What was done to the field with this key and label.
pub struct FieldChange {
    pub key: String,
    pub label: String,
    pub change: Change,
}

pub struct SpecForm<'a> {
    pub project: &'a Project,
    /// Each different one among those being edited.
    pub specs: &'a [Arc<Spec>],
    pub is_overridden: &'a dyn Fn(&str) -> bool,
    /// The keys of the last section, which differ for objects and prefabs.
    pub naming: &'a [&'a str],
    pub changes: Vec<FieldChange>,
}

impl SpecForm<'_> {
    pub fn show(mut self, ui: &mut Ui, mass_in_kg: f64) -> Vec<FieldChange> {
        let Some(first) = self.specs.first().cloned() else { return Vec::new() };
        let shape_key = |spec: &Spec| SHAPE_KEYS[shape_index(&spec.shape)];
        let has_one_shape = self.specs.iter().all(|spec| shape_key(spec) == shape_key(&first));
        if has_one_shape {
            self.rows(ui, &[shape_key(&first)]);
        }
        self.rows(ui, &MAIN);
        let custom: Vec<_> =
            self.project.catalog.custom_fields(Holder::Object).map(|field| &*field.key).collect();
        self.rows(ui, &custom);

        let mass = format!(
            "{} kg",
            number::format(if mass_in_kg < 0.1 {
                number::round_to_six_digits(mass_in_kg)
            } else {
                number::round_to_hundredths(mass_in_kg)
            })
        );
        fold(ui, "Physics", &mass, true, |ui| {
            self.shape_ui(ui, &first, has_one_shape);
            self.rows(ui, &PHYSICS);
        });
        for (title, keys) in
            [("Motion", &MOTION[..]), ("Blast", &BLAST), ("Look", &LOOK), ("Naming", self.naming)]
        {
            let set: Vec<_> = keys.iter().copied().filter(|key| (self.is_overridden)(key)).collect();
            let summary = match (title, first.sprite.as_deref()) {
                ("Look", Some(sprite)) if set.is_empty() && self.specs.len() == 1 => sprite.to_owned(),
                ("Blast", _) if first.blast > 0.0 && self.specs.len() == 1 => format!("{} px", first.blast),
                ("Naming", _) if set.is_empty() && self.specs.len() == 1 => first.role.name().to_owned(),
                _ => set.join(", "),
            };
            fold(ui, title, &summary, false, |ui| self.rows(ui, keys));
        }
        self.changes
    }

    fn rows(&mut self, ui: &mut Ui, keys: &[&str]) {
        let catalog = &self.project.catalog;
        for &key in keys {
            let built_in =
                find_field(SPEC_FIELDS, key).ok().map(|field| (field.label, field.help, field.kind));
            let custom = || {
                catalog
                    .custom_field(Holder::Object, key)
                    .map(|field| (&*field.label, &*field.help, field.kind()))
            };
            let Some((label, help, kind)) = built_in.or_else(custom) else { continue };
            let values = self.specs.iter().map(|spec| catalog.value_of(spec, key)).collect();
            let change = Form(self.project)
                .row(ui, &Row { label, help, kind, values, is_overridden: (self.is_overridden)(key) });
            self.changes.extend(change.map(|change| FieldChange {
                key: key.to_owned(),
                label: label.to_owned(),
                change,
            }));
        }
    }

    /// Turns it into a box, a circle or a triangle of about its size.
    fn shape_ui(&mut self, ui: &mut Ui, first: &Spec, has_one_shape: bool) {
        const NAMES: [&str; 3] = ["box", "circle", "polygon"];
        labelled_row(ui, "Shape", "What collides, and what the material fills", |ui, _| {
            let current = has_one_shape.then(|| NAMES[shape_index(&first.shape)]);
            let chosen = value_column(ui, |ui| choice_ui(ui, "Shape", current, NAMES.into()));
            let Some(chosen) = chosen.filter(|chosen| Some(*chosen) != current) else {
                return;
            };
            let half = first.shape.local_bounds().size() / 2.0;
            let (key, value) = match chosen {
                "box" => ("size", (half * 2.0).to_value()),
                "circle" => ("radius", Value::Number(half.element_sum() / 2.0)),
                _ => (
                    "polygon",
                    Value::List(
                        [(-1.0, 1.0), (1.0, 1.0), (0.0, -1.0)]
                            .map(|corner| (Point::from(corner) * half).to_value())
                            .into(),
                    ),
                ),
            };
            self.changes.push(FieldChange {
                key: key.into(),
                label: "Shape".into(),
                change: Change::Set(Some(Patch { part: None, value })),
            });
        });
    }
}

/// Into [`SHAPE_KEYS`].
fn shape_index(shape: &Shape) -> usize {
    match shape {
        Shape::Box { .. } => 0,
        Shape::Circle { .. } => 1,
        Shape::Polygon(_) => 2,
    }
}
