//! Editing a prefab, a material or a tileset itself.

use egui::{Frame, RichText, Ui};
use lucide_icons::Icon;

use super::spec_form::{FieldChange, SpecForm};
use crate::document::{DefinitionId, Document};
use crate::editor::commands::{Commands, EditCommand};
use crate::editor::widgets::{Change, Form, Row, icon_label, labelled_row};
use crate::editor::workspace::{PrefabChange, Workspace};
use crate::project::Project;
use crate::runtime::prefab::{MATERIAL_FIELDS, Section, TILESET_FIELDS};
use crate::runtime::syntax::{FieldType as _, Kind, Name, Properties, Value, counted, find_field};
use crate::ui::theme::Theme;
use crate::ui::{Entry, ScenePainter, Typed, caption};

const MAX_PLACES_SHOWN: usize = 8;

#[derive(Default)]
pub struct DefinitionForm {
    /// A rename or a deletion that waits for confirmation, and where its subject is used.
    pending: Option<(DefinitionId, PrefabChange, Vec<String>)>,
    /// A prefab's tags before the typing that is under way.
    tags_before: Option<(DefinitionId, Vec<Name>)>,
}

impl DefinitionForm {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        subject: &DefinitionId,
        workspace: &mut Workspace,
        painter: &mut ScenePainter,
        commands: &mut Commands,
    ) {
        banner_ui(ui, subject, workspace);
        let project = &workspace.project().project;
        let Some(written) = subject.written(project) else {
            ui.weak(format!("There is no {} now.", subject.name));
            return commands.labelled_ui(ui, EditCommand::Undo, "Undo");
        };
        self.pending.take_if(|(pending, ..)| pending != subject);
        self.name_ui(ui, subject, workspace);
        self.question_ui(ui, workspace);

        let is_overridden =
            |key: &str| written.get(key).is_some_and(|value| Some(value) != subject.original(key).as_ref());
        let (tab, open) = workspace.tab_and_project();
        let project = &open.project;
        let mut changes = fields_ui(ui, subject, project, &mut tab.document, &is_overridden);
        if let (Section::Tilesets, Ok(tileset)) = (subject.section, project.catalog.tileset(&subject.name)) {
            changes.extend(super::sheet::show(ui, tileset, painter));
        }
        for FieldChange { key, label, change } in changes {
            let (is_tags, is_over) = (key == "tags", !matches!(change, Change::Preview(_)));
            if is_tags && self.tags_before.as_ref().is_none_or(|(owner, _)| owner != subject) {
                let tags = Vec::from_value(&current_value(subject, &workspace.project().project, &key));
                self.tags_before = Some((subject.clone(), tags.unwrap_or_default()));
            }
            let step = |verb: &str| format!("{verb} {} of {}", label.to_lowercase(), subject.described());
            workspace.change_prefabs(|editor, project| {
                if let Change::Preview(patch) | Change::Set(Some(patch)) = &change {
                    let value = patch.applied_to(&current_value(subject, project, &key));
                    editor.set_field_with_sprite(project, subject, &key, Some(value))?;
                }
                match change {
                    Change::Preview(_) => Ok(()),
                    Change::Cancel => {
                        editor.abort(project);
                        Ok(())
                    }
                    Change::Set(None) => {
                        editor.set_field_with_sprite(project, subject, &key, None)?;
                        editor.commit(project, &step("Revert")).map(drop)
                    }
                    Change::Set(_) | Change::Commit => editor.commit(project, &step("Set")).map(drop),
                }
            });
            if let Some((_, before)) = self.tags_before.take_if(|_| is_tags && is_over) {
                workspace.follow_tags(subject, &before);
            }
        }
        ui.add_space(12.0);
        ui.horizontal_wrapped(|ui| self.actions_ui(ui, subject, workspace));
    }

    fn name_ui(&mut self, ui: &mut Ui, subject: &DefinitionId, workspace: &mut Workspace) {
        labelled_row(ui, "Name", "What levels call it", |ui, _| {
            if subject.is_built_in() {
                let is_changed = subject.is_defined_in(&workspace.project().project);
                let origin = if is_changed { "changed here" } else { "built in" };
                ui.horizontal(|ui| (ui.label(&*subject.name), caption(ui, origin)));
            } else if subject.section == Section::Tilesets {
                ui.label(&*subject.name);
            } else if let (Some(Typed::Finished(name)), _) =
                Entry::new(ui, "Name", subject.name.to_string()).show(ui, |_| true)
                && *name != *subject.name
            {
                self.propose(subject, PrefabChange::Rename(name), workspace);
            }
        });
    }

    fn actions_ui(&mut self, ui: &mut Ui, subject: &DefinitionId, workspace: &mut Workspace) {
        if ui.button("New from this").on_hover_text("Make another that starts as this one").clicked() {
            let derived = workspace.change_prefabs(|editor, project| {
                editor.derive(project, subject, &subject.sibling(project).name, &Properties::default())
            });
            workspace.tab_mut().subject = derived.or(Some(subject.clone()));
        }
        match (subject.is_defined_in(&workspace.project().project), subject.is_built_in()) {
            (true, true) if ui.button("Reset to built-in").clicked() => {
                workspace.apply_prefab_change(subject, &PrefabChange::Delete)
            }
            (true, false) if subject.section != Section::Tilesets && ui.button("Delete").clicked() => {
                self.propose(subject, PrefabChange::Delete, workspace)
            }
            _ => {}
        }
    }

    fn propose(&mut self, subject: &DefinitionId, change: PrefabChange, workspace: &mut Workspace) {
        match workspace.places_using(subject) {
            places if places.is_empty() => workspace.apply_prefab_change(subject, &change),
            places => self.pending = Some((subject.clone(), change, places)),
        }
    }

    fn question_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some((subject, change, places)) = self.pending.clone() else { return };
        Frame::new().stroke((1.0, Theme::of(ui).warning)).corner_radius(6).inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            ui.label(format!("{} is used in:", subject.name));
            for place in places.iter().take(MAX_PLACES_SHOWN) {
                ui.weak(place);
            }
            if places.len() > MAX_PLACES_SHOWN {
                ui.weak(format!("and {} more", places.len() - MAX_PLACES_SHOWN));
            }
            let (consequence, verb) = match change {
                PrefabChange::Rename(_) => {
                    ("Those levels open with the new name, for you to save.", "Rename everywhere")
                }
                PrefabChange::Delete => ("Those will have errors.", "Delete anyway"),
            };
            caption(ui, consequence);
            ui.horizontal(|ui| {
                let (yes, no) = (ui.button(verb).clicked(), ui.button("Cancel").clicked());
                if self.pending.take_if(|_| yes || no).is_some() && yes {
                    workspace.apply_prefab_change(&subject, &change);
                }
            });
        });
    }
}

fn banner_ui(ui: &mut Ui, subject: &DefinitionId, workspace: &mut Workspace) {
    let specs = workspace.tab().document.placement().all().map(|placed| &placed.spec);
    let count = match subject.section {
        Section::Prefabs => specs.filter(|spec| spec.prefab == subject.name).count(),
        _ => specs.filter(|spec| spec.material.name == subject.name).count(),
    };
    let changed =
        if subject.section == Section::Tilesets { "its tiles".into() } else { counted(count, "instance") };
    let frame = Frame::new().fill(Theme::of(ui).selected_fill()).corner_radius(6).inner_margin(8);
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal(|ui| {
            if ui.button(icon_label(Icon::ArrowLeft, "Back")).accessible_name("Back").clicked() {
                workspace.end_gestures();
                workspace.tab_mut().subject = None;
            }
            ui.label(format!("Editing a {}", subject.noun()));
        });
        let text = format!("Changes {changed} here, and those in other levels. Saved at once.");
        ui.label(RichText::new(text).small());
    });
    ui.add_space(8.0);
}

fn fields_ui(
    ui: &mut Ui,
    subject: &DefinitionId,
    project: &Project,
    document: &mut Document,
    is_overridden: &dyn Fn(&str) -> bool,
) -> Vec<FieldChange> {
    if subject.section == Section::Prefabs {
        let Ok(spec) = project.catalog.prefab(&subject.name) else { return Vec::new() };
        let (specs, naming) = (std::slice::from_ref(spec), &["role", "tags", "category"]);
        let form =
            SpecForm { project, document, specs, is_overridden, naming, owner: None, changes: Vec::new() };
        return form.show(ui, spec.mass_in_kg(), |_, _| {});
    }
    let mut changes = Vec::new();
    let mut row_ui = |key: &str, label: &str, help: &str, kind: Kind| {
        let is_overridden = is_overridden(key) && subject.section != Section::Tilesets;
        let row = Row { is_overridden, ..Row::new(label, help, kind, current_value(subject, project, key)) };
        changes.extend(Form(project).row(ui, &row).map(|change| FieldChange::new(key, label, change)));
    };
    if subject.section == Section::Tilesets {
        for field in TILESET_FIELDS {
            row_ui(field.key, field.label, field.help, field.kind);
        }
        row_ui("material", "Material", "What its solid tiles are made of", Kind::Material);
    } else {
        for field in MATERIAL_FIELDS {
            row_ui(field.key, field.label, field.help, field.kind);
        }
    }
    changes
}

fn current_value(subject: &DefinitionId, project: &Project, key: &str) -> Value {
    let catalog = &project.catalog;
    let value = match subject.section {
        Section::Prefabs => catalog.prefab(&subject.name).map(|spec| catalog.value_of(spec, key)),
        Section::Tilesets => catalog.tileset(&subject.name).map(|tileset| {
            find_field(TILESET_FIELDS, key)
                .map_or(Value::Text(tileset.material.name.clone()), |field| (field.get)(tileset))
        }),
        _ => catalog
            .material(&subject.name)
            .and_then(|material| Ok((find_field(MATERIAL_FIELDS, key)?.get)(material))),
    };
    value.unwrap_or(Value::None)
}
