//! The drawer under the canvas, one page at a time.

mod history;
mod problems;
mod shots;
mod text;

use eframe::egui::{Align, Layout, Ui};
use lucide_icons::Icon;

use crate::editor::commands::Commands;
use crate::editor::preferences::DrawerTab;
use crate::editor::theme::FIELD;
use crate::editor::widgets::{icon_button, tab_button};
use crate::editor::workspace::Tab;
use crate::level::Shot;

#[derive(Default)]
pub struct Drawer {
    text: text::TextView,
    shots: shots::ShotsView,
}

impl Drawer {
    /// Returns a shot that is to be played.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &mut Option<DrawerTab>,
        tab: &mut Tab,
        commands: &mut Commands,
    ) -> Option<Shot> {
        let mut shot = None;
        ui.horizontal(|ui| {
            for (page, name) in [
                (DrawerTab::Problems, "Problems"),
                (DrawerTab::Shots, "Shots"),
                (DrawerTab::Text, "Text"),
                (DrawerTab::History, "History"),
            ] {
                if tab_button(ui, name, *open == Some(page)).accessible_name(format!("{name} page")).clicked()
                {
                    *open = Some(page);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, Icon::X, "Close the drawer", false, FIELD).on_hover_text("Close").clicked()
                {
                    *open = None;
                }
            });
        });
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.push_id(format!("{open:?}"), |ui| match open {
            Some(DrawerTab::Problems) => problems::show(ui, tab),
            Some(DrawerTab::Shots) => shot = self.shots.show(ui, tab, commands),
            Some(DrawerTab::Text) => self.text.show(ui, tab),
            Some(DrawerTab::History) => history::show(ui, tab),
            None => {}
        });
        shot
    }
}
