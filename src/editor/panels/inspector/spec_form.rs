//! The fields of a prefab, in sections. Objects and prefabs share this form.

use std::sync::Arc;

use egui::{Popup, Ui};
use lucide_icons::Icon;

use super::ranges::{with_ranges, words_of};
use crate::document::Document;
use crate::editor::widgets::{
    Change, Form, Row, choice_ui, framed_row, icon_label, labelled_row, selector_ui, value_column,
};
use crate::project::Project;
use crate::runtime::geometry::Point;
use crate::runtime::level::Owner;
use crate::runtime::prefab::{
    BEHAVIOUR_GROUPS, BehaviourGroup, FieldTarget, Role, SHAPE_KEYS, SPEC_FIELDS, Spec,
};
use crate::runtime::syntax::{Choice as _, FieldType as _, Heading, Kind, Value, find_field, number};
use crate::ui::fold;

pub fn keys_under(heading: Heading) -> Vec<&'static str> {
    SPEC_FIELDS.iter().filter(|field| field.heading == heading).map(|field| field.key).collect()
}

/// What was done to the field with this key and label.
pub struct FieldChange {
    pub key: String,
    pub label: String,
    pub change: Change,
}

impl FieldChange {
    pub fn new(key: &str, label: &str, change: Change) -> Self {
        Self { key: key.into(), label: label.into(), change }
    }
}

pub struct SpecForm<'a> {
    pub project: &'a Project,
    /// The level whose names the fields can use.
    pub document: &'a mut Document,
    /// Each different one among those being edited.
    pub specs: &'a [Arc<Spec>],
    pub is_overridden: &'a dyn Fn(&str) -> bool,
    /// The keys of the last section, which differ for objects and prefabs.
    pub naming: &'a [&'a str],
    /// The objects, if it is objects whose numbers can be given ranges.
    pub owner: Option<&'a Owner>,
    pub changes: Vec<FieldChange>,
}

impl SpecForm<'_> {
    /// `links_ui`, for its rules and joints, comes after the main fields.
    pub fn show(
        mut self,
        ui: &mut Ui,
        mass_in_kg: f64,
        links_ui: impl FnOnce(&mut Ui, &mut Document),
    ) -> Vec<FieldChange> {
        let Some(first) = self.specs.first().cloned() else { return Vec::new() };
        let is_area = self.specs.iter().all(|spec| spec.is_invisible());
        let has_one_shape = self.specs.iter().all(|spec| spec.shape_key() == first.shape_key());
        if has_one_shape {
            self.rows(ui, &[first.shape_key()]);
        }
        self.rows(ui, &if is_area { vec!["points"] } else { keys_under(Heading::Main) });
        for field in self.project.catalog.custom_fields(FieldTarget::Object) {
            self.row(ui, [&field.key, &field.label, &field.help], field.kind());
        }

        let round = if mass_in_kg < 0.1 { number::round_to_six_digits } else { number::round_to_hundredths };
        let mass = format!("{} kg", number::format(round(mass_in_kg)));
        links_ui(ui, self.document);
        let addable = self.behaviours_ui(ui, &first);
        fold(ui, "Physics", if is_area { "" } else { &mass }, first.is_solid(), |ui| {
            self.shape_ui(ui, &first, has_one_shape);
            self.rows(ui, &keys_under(Heading::Physics));
        });
        let [motion, damage, look] = [Heading::Motion, Heading::Rules, Heading::Look].map(keys_under);
        for (title, keys) in
            [("Motion", &motion[..]), ("Damage", &damage), ("Look", &look), ("Naming", self.naming)]
        {
            let set: Vec<_> = keys.iter().copied().filter(|key| (self.is_overridden)(key)).collect();
            let summary = match (title, first.sprite.as_deref()) {
                ("Look", Some(sprite)) if set.is_empty() && self.specs.len() == 1 => sprite.to_owned(),
                ("Naming", _) if set.is_empty() && self.specs.len() == 1 => first.role.name().to_owned(),
                _ => set.join(", "),
            };
            fold(ui, title, &summary, false, |ui| self.rows(ui, keys));
        }
        ui.add_space(8.0);
        let add = ui.button(icon_label(Icon::Plus, "Add behaviour")).accessible_name("Add behaviour");
        Popup::menu(&add).show(|ui| {
            for section in addable {
                if (section.switch != "ability" || first.role == Role::Bird)
                    && ui.button(section.title).clicked()
                {
                    self.set(section.switch, section.title, (section.first_value)(&self.project.catalog));
                }
            }
        });
        self.changes
    }

    /// Shows the behaviours that any has, and returns the rest.
    fn behaviours_ui(&mut self, ui: &mut Ui, first: &Spec) -> Vec<&'static BehaviourGroup> {
        let (shown, addable): (Vec<_>, _) = BEHAVIOUR_GROUPS
            .iter()
            .filter(|section| !self.project.catalog.owns_key(FieldTarget::Object, section.switch))
            .partition(|section| {
                // An overridden behaviour stays visible, even while typing briefly turns it off.
                (self.is_overridden)(section.switch) || self.specs.iter().any(|spec| section.is_on(spec))
            });
        for section in shown {
            fold(ui, section.title, "", true, |ui| {
                self.rows(ui, &[section.switch]);
                self.rows(ui, (section.keys)(&first.behaviours));
                if ui.small_button(format!("Remove {}", section.title.to_lowercase())).clicked() {
                    self.set(section.switch, section.title, section.off(first));
                }
            });
        }
        addable
    }

    fn set(&mut self, key: &str, label: &str, value: Value) {
        self.changes.push(FieldChange::new(key, label, Change::to(value)));
    }

    fn rows(&mut self, ui: &mut Ui, keys: &[&str]) {
        let catalog = &self.project.catalog;
        let built_in = keys.iter().filter(|key| !catalog.owns_key(FieldTarget::Object, key));
        for field in built_in.filter_map(|key| find_field(&SPEC_FIELDS, key).ok()) {
            self.row(ui, [field.key, field.label, field.help], field.kind);
        }
    }

    fn row(&mut self, ui: &mut Ui, [key, label, help]: [&str; 3], kind: Kind) {
        let values = self.specs.iter().map(|spec| self.project.catalog.value_of(spec, key)).collect();
        let row = Row { label, help, kind, values, is_overridden: (self.is_overridden)(key) };
        let change = match kind {
            Kind::Selector | Kind::Filter | Kind::Selectors => {
                framed_row(ui, &row, |ui, _| selector_ui(ui, &row, self.document))
            }
            _ => with_ranges(ui, self.document, self.owner, &words_of(key, kind), |ui| {
                Form(self.project).row(ui, &row)
            }),
        };
        self.changes.extend(change.map(|change| FieldChange::new(key, label, change)));
    }

    /// Turns it into another kind of shape of about its size.
    fn shape_ui(&mut self, ui: &mut Ui, first: &Spec, has_one_shape: bool) {
        const NAMES: [&str; 4] = ["box", "circle", "polygon", "spline"];
        labelled_row(ui, "Shape", "What collides, and what the material fills", |ui, _| {
            let place = SHAPE_KEYS.iter().position(|key| has_one_shape && *key == first.shape_key());
            let current = place.map(|place| NAMES[place]);
            let chosen = value_column(ui, |ui| choice_ui(ui, "Shape", current, NAMES.into()));
            let Some(chosen) = chosen.filter(|chosen| Some(*chosen) != current) else { return };
            let half = first.shape.local_bounds().size() / 2.0;
            let triangle = [(-1.0, 1.0), (1.0, 1.0), (0.0, -1.0)].map(Point::from);
            let points = match self.project.catalog.value_of(first, first.shape_key()) {
                points @ Value::List(_) => points,
                _ => Value::List(triangle.map(|corner| (corner * half).to_value()).into()),
            };
            match chosen {
                "box" => self.set("size", "Shape", (half * 2.0).to_value()),
                "circle" => self.set("radius", "Shape", Value::Number(half.element_sum() / 2.0)),
                key => self.set(key, "Shape", points),
            }
        });
    }
}
