//! The drawer under the canvas, one page at a time.

mod history;
mod problems;
mod shots;
mod text;

use egui::Ui;

use crate::editor::commands::Commands;
use crate::editor::preferences::DrawerTab;
use crate::editor::workspace::Tab;
use crate::runtime::level::Shot;
use crate::ui::pages_ui;

const PAGES: [(DrawerTab, &str); 4] = [
    (DrawerTab::Problems, "Problems"),
    (DrawerTab::Shots, "Shots"),
    (DrawerTab::Text, "Text"),
    (DrawerTab::History, "History"),
];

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
        pages_ui(ui, open, &PAGES);
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.push_id(format!("{open:?}"), |ui| match open {
            Some(DrawerTab::Problems) => problems::show(ui, tab, commands),
            Some(DrawerTab::Shots) => shot = self.shots.show(ui, tab, commands),
            Some(DrawerTab::Text) => self.text.show(ui, tab),
            Some(DrawerTab::History) => history::show(ui, tab),
            None => {}
        });
        shot
    }
}
