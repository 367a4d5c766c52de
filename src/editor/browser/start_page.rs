//! The page that lists a browser's projects.

use egui::{Align, Button, CentralPanel, Frame, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::messages::Summary;
use super::new_projects::USUAL_NAME;
use super::projects::Projects;
use crate::editor::commands::Commands;
use crate::editor::panels::{buttons_ui, modal, notice_ui};
use crate::editor::widgets::icon_label;
use crate::editor::workspace::Notices;
use crate::runtime::syntax::counted;
use crate::ui::caption;
use crate::ui::theme::{ROW, Theme};

const WIDTH: f32 = 760.0;

/// A project is given by its id.
pub enum Choice {
    New(String),
    Examples,
    PickZip,
    PickFolder,
    Open(String),
    Copy(String),
    Download(String),
    Delete(String),
}

#[derive(Default)]
pub struct StartPage {
    name: String,
    /// Until the designer has answered.
    deleting: Option<Summary>,
    pub notices: Notices,
}

impl StartPage {
    pub fn show(&mut self, ui: &mut Ui, projects: &Projects, commands: &mut Commands) -> Option<Choice> {
        let page = CentralPanel::default().frame(Theme::of(ui).panel_frame()).show(ui, |ui| {
            let side = ((ui.available_width() - WIDTH) / 2.0).max(0.0);
            let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let column = ui.max_rect().shrink2(egui::vec2(side, 0.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                    ui.spacing_mut().interact_size.y = ROW;
                    self.new_ui(ui).or(self.list_ui(ui, projects))
                })
            });
            shown.inner.inner
        });
        notice_ui(ui, page.response.rect.translate(egui::vec2(0.0, -40.0)), &mut self.notices, commands);
        page.inner.or(self.deleting_ui(ui))
    }

    fn new_ui(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.add_space(72.0);
        ui.label(RichText::new("Topple").size(28.0));
        ui.weak("Build a physics puzzle, see whether it stands and can be won, and send it to people.");
        ui.add_space(20.0);
        let (theme, mut choice) = (Theme::of(ui), None);
        ui.horizontal_wrapped(|ui| {
            let field = TextEdit::singleline(&mut self.name).hint_text(USUAL_NAME).char_limit(60);
            let field = ui.add(field.desired_width(190.0).margin(6)).accessible_name("Name");
            let new = ui.add(Button::new(RichText::new("New project").color(theme.bars)).fill(theme.accent));
            if new.clicked() || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
                let name = std::mem::take(&mut self.name);
                choice = Some(Choice::New(
                    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(USUAL_NAME).into(),
                ));
            }
            ui.add_space(12.0);
            for (icon, name, other) in [
                (Icon::LayoutGrid, "Start from the examples", Choice::Examples),
                (Icon::FileArchive, "Open a zip…", Choice::PickZip),
                (Icon::FolderOpen, "Open a folder…", Choice::PickFolder),
            ] {
                if ui.add(Button::new(icon_label(icon, name))).accessible_name(name).clicked() {
                    choice = Some(other);
                }
            }
        });
        choice
    }

    fn list_ui(&mut self, ui: &mut Ui, projects: &Projects) -> Option<Choice> {
        ui.add_space(28.0);
        ui.heading("Your projects");
        caption(
            ui,
            "They are kept in this browser, on this computer, and are sent nowhere. Download one to be sure of keeping it.",
        );
        ui.add_space(8.0);
        let unkept: Vec<_> = projects
            .loaded()
            .filter(|loaded| loaded.failure().is_some())
            .map(|loaded| &loaded.summary)
            .collect();
        let kept = projects
            .listed
            .iter()
            .filter(|listed| unkept.iter().all(|summary| summary.id != listed.summary.id));
        let kept = kept.map(|listed| (&listed.summary, Some(&*listed.edited)));
        let rows: Vec<_> = unkept.iter().map(|summary| (*summary, None)).chain(kept).collect();
        if rows.is_empty() {
            ui.weak("There are none yet. Start one above, or drop a zip or a folder here.");
        }
        rows.into_iter().filter_map(|(summary, edited)| self.row_ui(ui, summary, edited)).last()
    }

    /// One with no date is not in the browser's storage.
    fn row_ui(&mut self, ui: &mut Ui, summary: &Summary, edited: Option<&str>) -> Option<Choice> {
        let (theme, mut choice) = (Theme::of(ui), None);
        let Summary { id, folder, title, levels, bytes } = summary;
        Frame::new().fill(theme.bars).corner_radius(8).inner_margin(12).show(ui, |ui| {
            let size = egui::vec2(ui.available_width(), 40.0);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                let mut button = |icon, name: &str| {
                    ui.add(Button::new(icon_label(icon, name)))
                        .accessible_name(format!("{name} {folder}"))
                        .clicked()
                };
                if button(Icon::Trash2, "Delete") {
                    self.deleting = Some(summary.clone());
                }
                let actions: [(_, _, fn(_) -> _); 3] = [
                    (Icon::Download, "Download", Choice::Download),
                    (Icon::Copy, "Copy", Choice::Copy),
                    (Icon::Pencil, "Open", Choice::Open),
                ];
                for (icon, name, action) in actions {
                    if button(icon, name) {
                        choice = Some(action(id.clone()));
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let name =
                        Label::new(RichText::new(title).size(16.0)).truncate().sense(egui::Sense::click());
                    if ui.add(name).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        choice = Some(Choice::Open(id.clone()));
                    }
                    let size = if *bytes < 1e6 {
                        format!("{:.0} kB", (bytes / 1e3).ceil())
                    } else {
                        format!("{:.1} MB", bytes / 1e6)
                    };
                    let (state, color) = match edited {
                        Some(edited) => (format!("edited {edited}"), theme.muted),
                        None => ("not kept, so download it".into(), theme.error),
                    };
                    let words =
                        format!("{folder} • {} • {size} • {state}", counted(*levels as usize, "level"));
                    ui.add(Label::new(RichText::new(words).color(color)).truncate());
                });
            });
        });
        ui.add_space(4.0);
        choice
    }

    fn deleting_ui(&mut self, ui: &Ui) -> Option<Choice> {
        let (Summary { id, folder, title, .. }, mut choice) = (self.deleting.as_ref()?, None);
        let is_cancelled = modal(ui, "delete", 400.0, |ui| {
            ui.heading(format!("Delete {title}?"));
            ui.weak(format!("All of {folder} goes from this browser, and Undo cannot bring it back."));
            let download = |ui: &mut Ui| {
                choice = ui.button("Download it").clicked().then(|| Choice::Download(id.clone()))
            };
            if buttons_ui(ui, "Delete", download).clicked() {
                choice = Some(Choice::Delete(id.clone()));
            }
        });
        self.deleting.take_if(|_| is_cancelled || matches!(choice, Some(Choice::Delete(_))));
        choice
    }
}
