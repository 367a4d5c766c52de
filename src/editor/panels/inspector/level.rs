use egui::{Align, Layout, Ui, vec2};

use super::apply;
use super::ranges::{list_ui, under_row, with_ranges, words_of};
use super::rules::RulesForm;
use crate::document::Document;
use crate::editor::panels::birds_ui;
use crate::editor::widgets::{Form, Row, labelled_row};
use crate::project::Project;
use crate::runtime::level::{Birds, Owner, RuleKind, RuleSetName, SETTING_FIELDS, Settings, StatementId};
use crate::runtime::prefab::FieldTarget;
use crate::runtime::syntax::{FieldType as _, Heading, Kind, Value};
use crate::ui::theme::FIELD;
use crate::ui::{ScenePainter, caption, fold};

const MAX_BIRDS_SHOWN: usize = 30;

pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    mut rules: RulesForm<'_>,
    pointed_range: &mut Option<StatementId>,
    painter: &mut ScenePainter,
) {
    let project = rules.project;
    ui.heading("Level");
    rules.goal_ui(ui, document);
    *pointed_range = list_ui(ui, document);
    let settings_ui = |ui: &mut Ui, document: &mut Document, heading: Heading| {
        for field in SETTING_FIELDS.iter().filter(|field| field.heading == heading) {
            if !is_of_use(document, field.key) || project.catalog.owns_key(FieldTarget::Level, field.key) {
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
    let is_puzzle = document.settings().rules == RuleSetName::Puzzle;
    if document.has_birds() {
        let row = ui.scope(|ui| {
            labelled_row(ui, "Birds", "In the order that they are shot", |ui, _| {
                ui.spacing_mut().item_spacing = [2.0, 2.0].into();
                ui.horizontal_wrapped(|ui| birds_ui(ui, document, painter, MAX_BIRDS_SHOWN));
            });
        });
        under_row(ui, &row.response, document, &Owner::Level, &["birds".into()]);
    }
    if is_puzzle && document.has_birds() {
        if ui.small_button("Remove the slingshot").clicked() {
            document.edit("Remove the slingshot", Document::remove_slingshot);
        }
    } else if is_puzzle && ui.small_button("Add a slingshot").clicked() {
        document.edit("Add a slingshot", |document| document.set_birds(Birds::default()));
    }
    fold(ui, "Stage", "", true, |ui| {
        settings_ui(ui, document, Heading::Stage);
        caption(ui, "These can also be dragged on the canvas.");
    });
    let is_usual =
        document.settings().mechanics == Settings::defaults_under(document.settings().rules).mechanics;
    fold(ui, "Damage and turns", if is_usual { "usual" } else { "changed" }, false, |ui| {
        settings_ui(ui, document, Heading::Rules)
    });
}

/// Whether a setting makes a difference to this level. One that the level sets stays in reach.
fn is_of_use(document: &Document, key: &str) -> bool {
    let rules = document.settings().rules;
    let applies = match key {
        "sling" | "sling_pull" | "next_bird" | "aim_preview" => document.has_birds(),
        "max_moves" | "start" => rules == RuleSetName::Puzzle || document.has_other_moves(),
        "stars" => document.level().rules().all(|(_, rule)| rule.kind != RuleKind::Star),
        _ => true,
    };
    rules.uses_setting(key) && (applies || document.has_setting(key))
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
    let change = with_ranges(ui, document, Some(&Owner::Level), &words_of(key, kind), |ui| {
        Form(project).row(ui, &row)
    });
    apply(document, label, change, |document, patch| {
        let value = patch.map(|patch| patch.applied_to(&get(document.settings())));
        match value.as_ref().filter(|_| key == "rules").and_then(RuleSetName::from_value) {
            Some(rules) => document.set_rule_set(rules),
            None => document.set_setting(key, value.as_ref()),
        }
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
