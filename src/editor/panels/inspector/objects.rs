use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use egui::{Align, Layout, RichText, Sense, Ui, Vec2};
use lucide_icons::Icon;

use super::apply;
use super::ranges::{MAX_VARIED, with_ranges};
use super::rules::RulesForm;
use super::spec_form::{FieldChange, SpecForm, keys_under};
use crate::document::{Document, PrefabEditor};
use crate::editor::commands::{ArrangeCommand, Command, Commands, MenuItem, PrefabCommand};
use crate::editor::widgets::{Form, Row, choice_ui, icon_label};
use crate::project::Project;
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::Owner;
use crate::runtime::prefab::FieldTarget;
use crate::runtime::syntax::{FieldType as _, Heading, Kind, Name, Quantity, Value};
use crate::ui::theme::{FIELD, ROW};
use crate::ui::{ScenePainter, caption, icon_button};

const ARRANGE: [ArrangeCommand; 8] = [
    ArrangeCommand::AlignLeft,
    ArrangeCommand::AlignCentres,
    ArrangeCommand::AlignRight,
    ArrangeCommand::AlignTop,
    ArrangeCommand::AlignMiddles,
    ArrangeCommand::AlignBottom,
    ArrangeCommand::SpreadAcross,
    ArrangeCommand::SpreadDown,
];
const MORE: [MenuItem; 5] = [
    MenuItem::Do(Command::Prefab(PrefabCommand::ApplyToPrefab)),
    MenuItem::Do(Command::Prefab(PrefabCommand::EditPrefab)),
    MenuItem::Do(Command::Prefab(PrefabCommand::EditMaterial)),
    MenuItem::Do(Command::Prefab(PrefabCommand::MakePrefab)),
    MenuItem::Do(Command::Prefab(PrefabCommand::SaveStructure)),
];

pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    mut rules: RulesForm<'_>,
    painter: &mut ScenePainter,
    commands: &mut Commands,
) {
    let project = rules.project;
    let mut seen = HashSet::new();
    let specs = document.selected().map(|placed| &placed.spec);
    let specs: Vec<_> = specs.filter(|spec| seen.insert(Arc::as_ptr(spec))).cloned().collect();
    let objects = document.selection().iter().filter_map(|id| document.level().object(*id));
    let overridden: BTreeSet<Name> =
        objects.flat_map(|object| object.overrides.iter()).map(|(key, _)| key.clone()).collect();
    let Some(first) = specs.first() else { return };

    ui.horizontal(|ui| {
        let (thumbnail, _) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::hover());
        painter.prefab_thumbnail(ui, thumbnail, first, 1.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let more = icon_button(ui, Icon::Ellipsis, "Prefab actions", false, FIELD)
                .on_hover_text("Edit or make a prefab");
            egui::Popup::menu(&more).show(|ui| commands.menu_ui(ui, &MORE));
            let current = specs.iter().all(|spec| spec.prefab == first.prefab).then_some(&*first.prefab);
            if let Some(prefab) = choice_ui(ui, "Prefab", current, project.catalog.prefab_names().collect()) {
                document.edit("Swap prefab", |document| document.swap_prefab(&prefab.into()));
            }
        });
    });
    if document.selection().len() > 1 {
        caption(ui, format!("{} objects", document.selection().len()));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for command in ARRANGE {
                commands.icon_ui(ui, command);
            }
        });
    }
    ui.add_space(8.0);
    let selection = Some(document.selection()).filter(|selection| selection.len() <= MAX_VARIED);
    let owner = selection.map(|selection| Owner::Objects(selection.iter().copied().collect()));
    let owner = owner.as_ref();
    pose_ui(ui, document, project, owner);

    // An id names one object only.
    let mut naming = keys_under(Heading::Naming);
    naming.retain(|key| *key != "id" || document.selection().len() == 1);
    let mass = document.selected().map(|placed| placed.spec.mass_in_kg()).sum();
    let is_overridden = &|key: &str| overridden.contains(key);
    let form = SpecForm {
        project,
        document,
        specs: &specs,
        is_overridden,
        naming: &naming,
        owner,
        changes: Vec::new(),
    };
    let changes = form.show(ui, mass, |ui, document| {
        rules.selection_ui(ui, document);
        super::joints::show(ui, document, project);
    });
    for FieldChange { key, label, change } in changes {
        apply(document, &label, Some(change), |document, patch| {
            let new_value = |spec| patch.map(|patch| patch.applied_to(&project.catalog.value_of(spec, &key)));
            let values: Vec<_> =
                document.selected().map(|placed| (placed.id, new_value(&placed.spec))).collect();
            let set = |document: &mut Document| {
                for (id, value) in &values {
                    document.set_field_with_sprite(*id, &key, value.as_ref());
                }
            };
            match (&*key, patch) {
                ("tray", _) if !project.catalog.owns_key(FieldTarget::Object, "tray") => {
                    // A revert turns the flag round too.
                    let is_in =
                        patch.map_or(!first.behaviours.tray, |patch| patch.value == Value::Flag(true));
                    document.set_in_tray(is_in)
                }
                ("id" | "tags" | "role", _) => document.following_names(set),
                _ => set(document),
            }
        });
    }
    let single = document.selection().first().filter(|_| document.selection().len() == 1);
    let single = single.and_then(|id| document.level().object(*id));
    if single.is_some_and(|object| !PrefabEditor::prefab_fields(project, object).is_empty()) {
        let command = PrefabCommand::ApplyToPrefab;
        let label = icon_label(command.info().icon, command.info().name);
        commands.button_ui(ui, command, egui::Button::new(label));
    }
    for key in overridden.iter().filter(|key| project.catalog.kind_of(key).is_none()) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("Unknown key {key}")).weak());
            if ui.small_button("Remove").clicked() {
                document.edit(&format!("Remove {key}"), |document| document.set_field(key, None));
            }
        });
    }
}

fn pose_ui(ui: &mut Ui, document: &mut Document, project: &Project, owner: Option<&Owner>) {
    // The two extremes are enough to tell whether the values are mixed.
    let extremes = |of: fn(Pose) -> Point| {
        let all = crate::runtime::geometry::Rect::around(document.selected().map(|placed| of(placed.pose)));
        [all.min, all.max]
    };
    let positions = extremes(|pose| pose.position).map(|at| at.to_value()).into();
    let rotations = extremes(|pose| Point::splat(pose.rotation)).map(|at| Value::Number(at.x)).into();
    let mut row = |document: &mut Document, [label, help]: [&str; 2], words: &[Name], kind, values| {
        let row = Row { label, help, kind, values, is_overridden: false };
        with_ranges(ui, document, owner, words, |ui| Form(project).row(ui, &row))
    };

    let words = ["x", "y"].map(Name::from);
    let change =
        row(document, ["Position", "Of its centre; y grows downwards"], &words, Kind::POINT, positions);
    apply(document, "Position", change, |document, patch| {
        let moved = |at: Point| {
            patch.and_then(|patch| Point::from_value(&patch.applied_to(&at.to_value()))).unwrap_or(at)
        };
        document.repose_each(|pose| Pose::new(moved(pose.position), pose.rotation));
    });
    let change = row(
        document,
        ["Rotation", "Clockwise"],
        &["rotation".into()],
        Kind::Number(Quantity::ANGLE),
        rotations,
    );
    apply(document, "Rotation", change, |document, patch| {
        document.repose_each(|pose| {
            Pose::new(pose.position, patch.and_then(|patch| patch.value.as_number()).unwrap_or(pose.rotation))
        });
    });
}
