//! The small popovers that a command opens over the canvas.

use egui::{Align2, Frame, Key, Rect, TextEdit, Ui, vec2};

use crate::document::{Document, Fragment, Pattern, Repeat};
use crate::editor::widgets::{Change, Form, Row};
use crate::editor::workspace::Workspace;
use crate::project::Project;
use crate::runtime::syntax::{Kind, Quantity, Value};
use crate::ui::theme::Theme;
use crate::ui::{floating, select_all};

const REPEAT: &str = "Repeat";

pub enum Prompt {
    Repeat(Repeat),
    Name { entry: PaletteEntry, text: String, error: Option<String> },
}

/// What is being made of the selection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PaletteEntry {
    Prefab,
    Structure,
    Material,
}

impl Prompt {
    pub fn repeat(document: &mut Document) -> Self {
        let repeat = Repeat { pattern: Pattern::Row, count: 3, gap: 0.0 };
        preview(document, repeat);
        Self::Repeat(repeat)
    }

    pub fn name(entry: PaletteEntry, text: String) -> Self {
        Self::Name { entry, text, error: None }
    }
}

fn preview(document: &mut Document, repeat: Repeat) {
    document.retry(REPEAT);
    document.repeat_selection(repeat);
}

pub fn prompt_ui(ui: &Ui, canvas: Rect, prompt: &mut Option<Prompt>, workspace: &mut Workspace) {
    let document = &workspace.tab().document;
    // Any other edit ends the repeat as it stands.
    prompt.take_if(|open| match open {
        Prompt::Repeat(_) => document.gesture() != Some(REPEAT),
        Prompt::Name { entry, .. } => *entry != PaletteEntry::Material && document.selection().is_empty(),
    });
    let Some(open) = prompt else { return };
    let frame = Frame::popup(ui.style()).inner_margin(12);
    let is_done =
        floating(ui, "prompt", (Align2::LEFT_TOP, canvas.left_top() + vec2(8.0, 52.0)), frame, |ui| {
            ui.set_width(240.0);
            match open {
                Prompt::Repeat(repeat) => {
                    let (tab, open) = workspace.tab_and_project();
                    repeat_ui(ui, repeat, &mut tab.document, &open.project)
                }
                Prompt::Name { entry, text, error } => name_ui(ui, *entry, text, error, workspace),
            }
        });
    if is_done {
        *prompt = None;
    }
}

/// `Some(true)` for the main button, and `Some(false)` for Cancel.
fn confirm_ui(ui: &mut Ui, main: &str) -> Option<bool> {
    ui.add_space(4.0);
    let (main, cancel) = ui.horizontal(|ui| (ui.button(main).clicked(), ui.button("Cancel").clicked())).inner;
    (main || cancel).then_some(main)
}

fn repeat_ui(ui: &mut Ui, repeat: &mut Repeat, document: &mut Document, project: &Project) -> bool {
    let before = *repeat;
    ui.horizontal(|ui| {
        ui.selectable_value(&mut repeat.pattern, Pattern::Row, "Row");
        ui.selectable_value(&mut repeat.pattern, Pattern::Column, "Column");
        ui.selectable_value(&mut repeat.pattern, Pattern::Pyramid, "Pyramid");
    });
    let mut number = |label: &str, quantity: Quantity, value: f64| {
        let row = Row::new(label, "Type, or drag this label", Kind::Number(quantity), Value::Number(value));
        match Form(project).row(ui, &row) {
            Some(Change::Preview(patch)) => patch.value.as_number().unwrap_or(value),
            _ => value,
        }
    };
    repeat.count = number("Count", Quantity::whole(1.0, 100.0), repeat.count.into()) as u32;
    repeat.gap = number("Gap", Quantity::COORDINATE, repeat.gap);
    if *repeat != before {
        preview(document, *repeat);
    }
    let answer =
        confirm_ui(ui, "Add copies").or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(true));
    answer.inspect(|keeps| if *keeps { document.commit() } else { document.abort() }).is_some()
}

fn name_ui(
    ui: &mut Ui,
    entry: PaletteEntry,
    text: &mut String,
    error: &mut Option<String>,
    workspace: &mut Workspace,
) -> bool {
    let (title, verb) = match entry {
        PaletteEntry::Prefab => ("Name the prefab", "Add to palette"),
        PaletteEntry::Structure => ("Name the structure", "Add to palette"),
        PaletteEntry::Material => ("Name the material", "Make it"),
    };
    ui.label(title);
    let field =
        ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(4)).accessible_name("Name");
    let key = [Key::Enter, Key::Escape]
        .into_iter()
        .find(|key| field.lost_focus() && ui.input(|input| input.key_pressed(*key)));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
        select_all(ui, field.id, text);
    }
    if let Some(error) = error {
        ui.colored_label(Theme::of(ui).error, error.as_str());
    }
    let answer = confirm_ui(ui, verb).or(key.map(|key| key == Key::Enter));
    if answer == Some(true) {
        *error = add_to_palette(entry, text, workspace).err().map(|error| error.to_string());
        return error.is_none();
    }
    answer.is_some()
}

fn add_to_palette(entry: PaletteEntry, name: &str, workspace: &mut Workspace) -> anyhow::Result<()> {
    if entry == PaletteEntry::Material {
        return workspace.add_material(name);
    }
    let (tab, open) = workspace.tab_and_project();
    if entry == PaletteEntry::Structure {
        let fragment = Fragment::of_selection(&tab.document);
        return open.prefab_editor.save_structure(&mut open.project, name, &fragment);
    }
    let Some(object) = tab.document.selection().first().and_then(|id| tab.document.level().object(*id))
    else {
        return Ok(());
    };
    let subject = open.prefab_editor.make_prefab(&mut open.project, name, object)?;
    let step = open.prefab_editor.history.steps().position();
    tab.document.joined_to(Some(step), |document| {
        document.edit("Make prefab", |document| document.adopt_prefab(&subject.name))
    });
    Ok(())
}
