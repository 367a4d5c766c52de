//! Draws the dialog that is open.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Id, Key, Layout, Modal, Response, RichText, TextEdit, Ui, vec2};

use crate::editor::dialogs::{Closing, Decision, Dialogs, PathDialog, Purpose};
use crate::editor::workspace::Workspace;
use crate::ui::caption;
use crate::ui::theme::{ROW, Theme};

pub fn dialogs_ui(ui: &Ui, dialogs: &mut Dialogs, workspace: &Workspace) {
    let is_cancelled = match (&mut dialogs.path, &mut dialogs.closing) {
        (Some(dialog), _) if dialog.is_typed() => modal(ui, "path", 520.0, |ui| path_ui(ui, dialog)),
        (None, Some(closing @ Closing { decision: None, .. })) => {
            modal(ui, "unsaved", 380.0, |ui| unsaved_ui(ui, closing, workspace))
        }
        _ => false,
    };
    if is_cancelled {
        dialogs.cancel();
    }
}

/// Returns whether it was cancelled.
pub fn modal(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::window(ui.style());
    let shown = Modal::new(Id::unique(name)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui);
    });
    shown.should_close()
}

/// The main button at the right, then Cancel, then whatever `others` adds.
pub fn buttons_ui(ui: &mut Ui, main: &str, others: impl FnOnce(&mut Ui)) -> Response {
    ui.add_space(4.0);
    let size = vec2(ui.available_width(), ROW);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let theme = Theme::of(ui);
        ui.spacing_mut().interact_size = vec2(80.0, ROW);
        let main = ui.add(Button::new(RichText::new(main).color(theme.bars)).fill(theme.accent));
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        others(ui);
        main
    });
    row.inner
}

fn unsaved_ui(ui: &mut Ui, closing: &mut Closing, workspace: &Workspace) {
    let names: Vec<_> = closing.unsaved(workspace).map(|tab| tab.name()).collect();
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
        closing.decision = Some(Decision::Discard);
    } else if save.clicked() || ui.input(|input| input.key_pressed(Key::Enter)) {
        closing.decision = Some(Decision::Save);
    }
}

fn path_ui(ui: &mut Ui, dialog: &mut PathDialog) {
    let PathDialog { purpose, text, error, replaces, is_confirmed, browses, is_download, .. } = dialog;
    let (title, verb) = match purpose {
        Purpose::Open => ("Open a level, a replay or a folder", "Open"),
        Purpose::NewProject => ("A folder for the new project", "Create"),
        Purpose::OpenProject => ("Open a project's folder", "Open"),
        Purpose::ImportPictures => ("Import a picture, or a folder of them", "Next"),
        Purpose::ImportResults => ("Import a tester's results, or a folder of them", "Import"),
        Purpose::ExportWeb { .. } => ("Export the game as one file for the web", "Export"),
        Purpose::SaveAs(_) => ("Save as", "Save"),
        Purpose::SaveReplay(..) => ("Save the replay", "Save"),
        Purpose::Export(..) => ("Export the level", "Export"),
        Purpose::ExportProject(_) => ("Export the project to a folder", "Export"),
    };
    ui.heading(title);
    let mut field = TextEdit::singleline(text).desired_width(f32::INFINITY).margin(6).show(ui);
    let response = field.response.response.clone().accessible_name("Path");
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        // Typing replaces the file's name and keeps its folder.
        let name_start = text.rfind(['/', '\\']).map_or(0, |at| text[..=at].chars().count());
        let name = CCursorRange::two(CCursor::new(name_start), CCursor::new(text.chars().count()));
        field.state.cursor.set_char_range(Some(name));
        field.state.store(ui.ctx(), response.id);
        response.request_focus();
    }
    if response.changed() {
        (*error, *replaces) = (None, false);
    }
    let color = if *replaces { Theme::of(ui).warning } else { Theme::of(ui).error };
    match error {
        Some(error) => ui.colored_label(color, error.as_str()),
        None if *is_download => caption(ui, "A name for the download."),
        None => caption(ui, "Type or paste a path."),
    };
    if let Purpose::ExportWeb { is_playtest, .. } = purpose {
        ui.checkbox(is_playtest, "Play-test: record attempts, for testers to save and send back");
    }
    let others = |ui: &mut Ui| {
        *browses =
            matches!(purpose, Purpose::ExportWeb { .. }) && !*is_download && ui.button("Browse…").clicked()
    };
    *is_confirmed = buttons_ui(ui, if *replaces { "Replace" } else { verb }, others).clicked() || is_entered;
}
