//! The drawer under the canvas, one page at a time.

mod history;
mod playtests;
mod problems;
mod reasons;
mod shots;
mod sweep;
mod text;
mod tune;

use egui::Ui;

use crate::editor::commands::{Commands, Request, SolverCommand};
use crate::editor::jobs::Stored;
use crate::editor::preferences::DrawerTab;
use crate::editor::workspace::{OpenProject, PlayOptions, Tab};
use crate::playback::Script;
use crate::ui::pages_ui;

const PAGES: [(DrawerTab, &str); 7] = [
    (DrawerTab::Problems, "Problems"),
    (DrawerTab::Shots, "Shots"),
    (DrawerTab::Tune, "Tune"),
    (DrawerTab::Sweep, "Sweep"),
    (DrawerTab::Playtests, "Play-tests"),
    (DrawerTab::Text, "Text"),
    (DrawerTab::History, "History"),
];

const NOT_PLAIN: &str = "The solver, the heat map, the difficulty and the tuner are for plain slingshot levels. They do not play a level's own goals, switches or other moves.";

#[derive(Default)]
pub struct Drawer {
    text: text::TextView,
    shots: shots::ShotsView,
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
            Some(DrawerTab::Shots) if let Some(stored) = tab.analysis.stored_verdict(&tab.document) => {
                stored_ui(ui, tab, stored, commands)
            }
            Some(DrawerTab::Shots | DrawerTab::Tune | DrawerTab::Sweep)
                if let Some(why) = why_no_shots(tab) =>
            {
                ui.weak(why);
            }
            Some(DrawerTab::Shots) => {
                if let Some(shots) = self.shots.show(ui, tab, &project.project, commands) {
                    let script = Some(Script::new(&shots));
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

/// In place of the solver's answers.
fn stored_ui(ui: &mut Ui, tab: &Tab, stored: Stored, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 6.0;
    let moves = tab.document.level().solution().into_iter().flat_map(|(_, solution)| solution.moves());
    ui.horizontal_wrapped(|ui| {
        ui.label(stored.words());
        ui.weak(moves.map(ToString::to_string).collect::<Vec<_>>().join("  "));
    });
    ui.horizontal(|ui| {
        ui.add_enabled_ui(stored != Stored::Missing, |ui| {
            commands.labelled_ui(ui, SolverCommand::WatchSolution, "Watch")
        });
        commands.labelled_ui(ui, SolverCommand::StoreSolution, "Store my last win");
    });
    ui.weak(NOT_PLAIN);
}

fn why_no_shots(Tab { analysis, document, .. }: &Tab) -> Option<&'static str> {
    if analysis.review.current(document).is_none() || analysis.can_be_shot_at(document) {
        None
    } else if analysis.is_project_broken {
        Some("Shots are tried once the project's prefab files and project.ron have no errors.")
    } else if analysis.stored_verdict(document).is_some() {
        Some(NOT_PLAIN)
    } else if document.implied_goal().is_some() {
        Some("Shots are tried once this is a slingshot level with pigs, birds and no errors.")
    } else {
        Some("Shots are tried only in a plain slingshot level with no errors.")
    }
}
