//! The drawer under the canvas, one page at a time.

mod history;
mod maps;
mod playtests;
mod problems;
mod reasons;
mod solution;
mod sweep;
mod text;
mod tune;

use egui::Ui;

use crate::editor::commands::{Commands, Request};
use crate::editor::preferences::DrawerTab;
use crate::editor::workspace::{OpenProject, PlayOptions, Tab};
use crate::playback::Script;
use crate::ui::pages_ui;

const PAGES: [(DrawerTab, &str); 7] = [
    (DrawerTab::Problems, "Problems"),
    (DrawerTab::Shots, "Moves"),
    (DrawerTab::Tune, "Tune"),
    (DrawerTab::Sweep, "Sweep"),
    (DrawerTab::Playtests, "Play-tests"),
    (DrawerTab::Text, "Text"),
    (DrawerTab::History, "History"),
];

#[derive(Default)]
pub struct Drawer {
    text: text::TextView,
    maps: maps::MapsView,
    playtests: playtests::PlaytestsView,
}

impl Drawer {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &mut Option<DrawerTab>,
        tab: &mut Tab,
        project: &OpenProject,
        commands: &mut Commands,
    ) {
        pages_ui(ui, open, &PAGES);
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.push_id(format!("{open:?}"), |ui| match open {
            Some(DrawerTab::Problems) => problems::show(ui, tab, commands),
            Some(DrawerTab::Shots | DrawerTab::Tune | DrawerTab::Sweep)
                if let Some(why) = why_not_played(tab) =>
            {
                ui.weak(why);
            }
            Some(DrawerTab::Shots) => {
                if let Some(moves) = self.maps.show(ui, tab, &project.project, commands) {
                    let script = Some(Script::new(&moves));
                    commands.queue.push(Request::Play(PlayOptions { rules: None, script }));
                }
            }
            Some(DrawerTab::Tune) => tune::show(ui, tab, &project.project, commands),
            Some(DrawerTab::Playtests) => self.playtests.show(ui, tab, &project.playtests, commands),
            Some(DrawerTab::Sweep) => sweep::show(ui, tab),
            Some(DrawerTab::Text) => self.text.show(ui, tab),
            Some(DrawerTab::History) => history::show(ui, tab),
            None => {}
        });
    }
}

pub(super) fn why_not_played(Tab { analysis, document, .. }: &Tab) -> Option<&'static str> {
    if analysis.review.current(document).is_none() || analysis.can_be_played(document) {
        None
    } else if analysis.is_project_broken {
        Some("Moves are tried once the project's prefab files and project.ron have no errors.")
    } else if document.implied_goal().is_some() {
        Some("Shots are tried once this is a slingshot level with pigs, birds and no errors.")
    } else if document.settings().rules.takes_moves() {
        Some(
            "Moves are tried once the level has a goal, something to shoot, place, tap or cut, and no errors.",
        )
    } else {
        Some("Moves are tried only in a slingshot level or a puzzle.")
    }
}
