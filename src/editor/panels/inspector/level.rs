use egui::{Align, Layout, Ui, vec2};

use super::apply;
use crate::document::Document;
use crate::editor::panels::birds_ui;
use crate::editor::widgets::{Form, Row, labelled_row};
use crate::project::Project;
use crate::runtime::level::{SETTING_FIELDS, Settings};
use crate::runtime::prefab::FieldTarget;
use crate::runtime::syntax::{Heading, Kind, Value};
use crate::ui::theme::FIELD;
use crate::ui::{ScenePainter, caption, fold};

const MAX_BIRDS_SHOWN: usize = 30;

pub fn show(ui: &mut Ui, document: &mut Document, project: &Project, painter: &mut ScenePainter) {
    ui.heading("Level");
    ui.add_space(8.0);
    let settings_ui = |ui: &mut Ui, document: &mut Document, heading: Heading| {
        let rules = document.settings().rules;
        for field in SETTING_FIELDS.iter().filter(|field| field.heading == heading) {
            if !rules.uses_setting(field.key) || project.catalog.owns_key(FieldTarget::Level, field.key) {
                continue;
            }
            let words = [field.key, field.label, field.help];
            match field.key {
                "rival" => rival_ui(ui, document, field.label),
                _ => setting_ui(ui, document, project, words, field.kind, field.get),
            }
        }
    };
    settings_ui(ui, document, Heading::Main);
    for field in project.catalog.custom_fields(FieldTarget::Level) {
        let get = |settings: &Settings| field.value_among(&settings.custom);
        setting_ui(ui, document, project, [&field.key, &field.label, &field.help], field.kind(), get);
    }
    if document.has_birds() {
        labelled_row(ui, "Birds", "In the order that they are shot", |ui, _| {
            ui.spacing_mut().item_spacing = [2.0, 2.0].into();
            ui.horizontal_wrapped(|ui| birds_ui(ui, document, painter, MAX_BIRDS_SHOWN));
        });
    }
    fold(ui, "Stage", "", true, |ui| {
        settings_ui(ui, document, Heading::Stage);
        caption(ui, "These can also be dragged on the canvas.");
    });
    let is_usual = document.settings().mechanics == Default::default();
    fold(ui, "Rules", if is_usual { "usual" } else { "changed" }, false, |ui| {
        settings_ui(ui, document, Heading::Rules)
    });
}

fn setting_ui(
    ui: &mut Ui,
    document: &mut Document,
    project: &Project,
    [key, label, help]: [&str; 3],
    kind: Kind,
    get: impl Fn(&Settings) -> Value,
) {
    let is_overridden = document.has_setting(key);
    let row = Row { is_overridden, ..Row::new(label, help, kind, get(document.settings())) };
    apply(document, label, Form(project).row(ui, &row), |document, patch| {
        document.set_setting(key, patch.map(|patch| patch.applied_to(&get(document.settings()))).as_ref());
    });
}

fn rival_ui(ui: &mut Ui, document: &mut Document, label: &str) {
    let is_recorded = !document.settings().rival.is_empty();
    labelled_row(ui, label, "The run that the player races against", |ui, _| {
        let size = vec2(ui.available_width(), FIELD);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.label(if is_recorded { "Recorded" } else { "None" });
            if is_recorded && ui.small_button("Remove").clicked() {
                document.edit("Remove rival", |document| document.set_setting("rival", None));
            }
        });
    });
    if !is_recorded {
        caption(ui, "Play to the finish, and store the run.");
    }
}
