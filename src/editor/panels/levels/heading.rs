//! The game around the levels: its title, whether they unlock in order, and those that were deleted.

use egui::{Align, Button, Layout, Popup, ScrollArea, Ui};
use lucide_icons::Icon;

use super::finished;
use crate::editor::commands::{Commands, FileCommand};
use crate::editor::widgets::icon_label;
use crate::editor::workspace::OpenProject;
use crate::project::ProjectEdit;
use crate::storage::with_slashes;
use crate::ui::{Entry, caption};

pub fn show(ui: &mut Ui, open: &OpenProject, commands: &mut Commands) -> Option<ProjectEdit> {
    let (campaign, mut edit) = (open.campaign(), None);
    ui.horizontal(|ui| {
        ui.heading("Levels");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.button_ui(ui, FileCommand::New, Button::new(icon_label(Icon::Plus, "New level")));
            commands.button_ui(ui, FileCommand::Look, Button::new(icon_label(Icon::Palette, "Look")));
            edit = deleted_ui(ui, open);
            ui.add_space(8.0);
            let mut is_in_order = campaign.unlocks_in_order;
            let unlock = ui.checkbox(&mut is_in_order, "Unlock in order");
            if unlock.on_hover_text("A player must win each level to open the next").changed() {
                edit = Some(ProjectEdit::UnlocksInOrder(is_in_order));
            }
            let entry = Entry {
                prefix: "Game",
                width: 220.0,
                ..Entry::new(ui, "Game title", campaign.title.clone())
            };
            edit = finished(ui, entry).map(ProjectEdit::Title).or(edit.take());
            let folder = open.project.levels_folder().map(|folder| folder.display().to_string());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                caption(ui, folder.as_deref().unwrap_or("Built in. Saving one asks where."));
            });
        });
    });
    ui.add_space(12.0);
    edit
}

fn deleted_ui(ui: &mut Ui, open: &OpenProject) -> Option<ProjectEdit> {
    let deleted = Some(open.deleted()).filter(|deleted| !deleted.is_empty())?;
    let button = ui.add(Button::new(icon_label(Icon::Trash2, "Deleted"))).accessible_name("Deleted");
    let shown = Popup::menu(&button).show(|ui| {
        caption(ui, "Bring back");
        let list = ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            let is_chosen = |[_, home]: &&[std::path::PathBuf; 2]| {
                ui.button(with_slashes(open.project.relative(home))).clicked()
            };
            deleted.iter().filter(is_chosen).last().cloned()
        });
        list.inner
    });
    shown?.inner.map(ProjectEdit::RestoreLevel)
}
