//! The two questions that must be answered before anything else: unsaved work, and a path.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Id, Key, Layout, Modal, Response, RichText, TextEdit, Ui, vec2};

use crate::editor::theme::{ROW, Theme};
use crate::editor::widgets::caption;
use crate::editor::workspace::{Chooser, Purpose, Workspace};

pub fn dialogs_ui(ui: &Ui, workspace: &mut Workspace) {
    match (&workspace.chooser, &workspace.closing) {
        (Some(Chooser::Typed { .. }), _) => modal(ui, "path", 520.0, workspace, path_ui),
        (None, Some(closing)) if !closing.is_saving => modal(ui, "unsaved", 380.0, workspace, unsaved_ui),
        _ => {}
    }
}

fn modal(ui: &Ui, name: &str, width: f32, workspace: &mut Workspace, contents: fn(&mut Ui, &mut Workspace)) {
    let frame = egui::Frame::window(ui.style());
    let shown = Modal::new(Id::unique(name)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui, workspace);
    });
    if shown.should_close() {
        workspace.cancel_choice();
    }
}

/// The main button at the right, then Cancel, then whatever `others` adds.
fn buttons_ui(ui: &mut Ui, main: &str, others: impl FnOnce(&mut Ui)) -> Response {
    ui.add_space(4.0);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW),
        Layout::right_to_left(Align::Center),
        |ui| {
            let theme = Theme::of(ui);
            ui.spacing_mut().interact_size = vec2(80.0, ROW);
            let main = ui.add(Button::new(RichText::new(main).color(theme.bars)).fill(theme.accent));
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            others(ui);
            main
        },
    );
    row.inner
}

fn unsaved_ui(ui: &mut Ui, workspace: &mut Workspace) {
    let names: Vec<_> = workspace.at_risk().map(|tab| tab.name()).collect();
    ui.heading(match names.as_slice() {
        [name] => format!("Save the changes to {name}?"),
        _ => format!("Save the changes to {} levels?", names.len()),
    });
    ui.weak(if names.len() == 1 { "They are lost if you don't.".to_owned() } else { names.join(", ") });
    let mut discards = false;
    let save = buttons_ui(ui, if names.len() == 1 { "Save" } else { "Save all" }, |ui| {
        discards = ui.button("Don't save").clicked()
    });
    if discards {
        workspace.finish_closing();
    } else if let Some(closing) = &mut workspace.closing {
        closing.is_saving = save.clicked() || ui.input(|input| input.key_pressed(Key::Enter));
    }
}

fn path_ui(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(Chooser::Typed { purpose, text, error, replaces }) = &mut workspace.chooser else { return };
    let (title, verb) = match purpose {
        Purpose::Open => ("Open a level, a replay or a folder", "Open"),
        Purpose::SaveAs(_) => ("Save as", "Save"),
        Purpose::SaveReplay => ("Save the replay", "Save"),
        Purpose::Export(_) => ("Export the level", "Export"),
        Purpose::ExportProject => ("Export the project to a folder", "Export"),
    };
    ui.heading(title);
    let mut field = TextEdit::singleline(text).desired_width(f32::INFINITY).margin(6).show(ui);
    let response = field.response.response.clone().accessible_name("Path");
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        // Typing replaces the file's name and keeps its folder.
        let name_start = text.rfind(['/', '\\']).map_or(0, |at| text[..=at].chars().count());
        field.state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(name_start),
            CCursor::new(text.chars().count()),
        )));
        field.state.store(ui.ctx(), response.id);
        response.request_focus();
    }
    if response.changed() {
        (*error, *replaces) = (None, false);
    }
    match error {
        Some(error) => ui.colored_label(
            if *replaces { Theme::of(ui).warning } else { Theme::of(ui).error },
            error.as_str(),
        ),
        None => caption(ui, "Type or paste a path."),
    };
    let may_replace = *replaces;
    if buttons_ui(ui, if may_replace { "Replace" } else { verb }, |_| {}).clicked() || is_entered {
        workspace.confirm_typed_path(may_replace);
    }
}
