//! The editor's side of the analysis: keeping it going, and the commands that use its answers.

use egui::Context;

use crate::analysis::{Population, Target};
use crate::editor::commands::SolverCommand;
use crate::editor::jobs::{AnalysisOptions, take_failure};
use crate::editor::preferences::DrawerTab;
use crate::editor::state::Editor;
use crate::editor::workspace::PlayOptions;
use crate::playback::Script;
use crate::project::LevelSource;
use crate::runtime::game::Game;
use crate::runtime::level::RuleKind;

impl Editor {
    fn population(&self) -> Population {
        Population::fitted(self.players, self.workspace.project().project.fitted_skill)
    }

    pub(in crate::editor) fn keep_analysing(&mut self, context: &Context) {
        self.workspace.follow_playtests(context);
        let population = self.population();
        let (preferences, is_browsing) = (&self.preferences, self.workspace.is_browsing);
        let map = preferences.drawer == Some(DrawerTab::Shots)
            || preferences.overlays.fan
            || preferences.overlays.untouched;
        let unasked = !preferences.solves_only_when_asked;
        let wanted = AnalysisOptions {
            solution: unasked && !is_browsing,
            map: map && !is_browsing,
            sweep: preferences.drawer == Some(DrawerTab::Sweep) && !is_browsing,
            population,
            cache: &self.cache,
        };
        let (tab, open) = self.workspace.tab_and_project();
        tab.analysis.follow(context, &tab.document, &open.project, wanted, tab.tool.is_dragging());
        if let Some(range) = tab.document.range_to_sweep.take() {
            tab.analysis.swept = Some(range);
            context.request_repaint();
            self.preferences.drawer = Some(DrawerTab::Sweep);
        }
        self.workspace.analyse_project(context, (population, &self.cache), unasked);
        if let Some(cause) = take_failure(context) {
            self.workspace.notices.error(format!(
                "The analysis stopped on a fault in Topple, and your level is unharmed: {cause}"
            ));
        }
    }

    pub(super) fn tune_level(&mut self, source: LevelSource, target: f64) {
        self.open_level(source);
        if self.workspace.is_browsing {
            return;
        }
        let tab = self.workspace.tab_mut();
        tab.document.select([]);
        (tab.analysis.tuning.target, tab.analysis.tuning.is_asked) = (Target::difficulty(target), true);
        self.preferences.drawer = Some(DrawerTab::Tune);
    }

    pub(super) fn run_solver_command(&mut self, context: &Context, command: SolverCommand) {
        self.workspace.end_gestures();
        let tab = self.workspace.tab_mut();
        let solved = tab.analysis.solved.current(&tab.document).cloned();
        let found =
            solved.as_ref().map(|solved| &solved.solution).filter(|solution| !solution.moves.is_empty());
        let win = found.filter(|solution| solution.solved);
        let rating = tab.analysis.rated.current(&tab.document);
        let stars = rating.and_then(|rating| rating.stars(tab.document.level(), win.map(|win| win.score)));
        let to_watch = found.map(|solution| Script::new(&solution.moves)).or(tab
            .document
            .level()
            .solution()
            .map(|(_, stored)| Script::new(stored.moves())));
        match command {
            SolverCommand::Solve => {
                tab.analysis.ask_to_solve();
                self.preferences.drawer = Some(DrawerTab::Shots);
            }
            // The first use shows the target, and the next starts the search.
            SolverCommand::Tune => {
                tab.analysis.tuning.is_asked =
                    self.preferences.drawer.replace(DrawerTab::Tune) == Some(DrawerTab::Tune);
            }
            SolverCommand::MakeVariations => {
                let job = &mut tab.analysis.variations;
                job.is_shown = true;
                if job.result.is_none() && !job.is_running() && !tab.document.ranges().is_empty() {
                    tab.ask_for_variations();
                }
            }
            SolverCommand::CancelSolving => {
                tab.analysis.cancel();
                self.workspace.project().analysis.cancel();
                self.workspace.tab_and_project().1.playtests.cancel_fit();
            }
            SolverCommand::AttemptsAgain => {
                self.preferences.drawer = Some(DrawerTab::Playtests);
                match Game::new(tab.document.level(), tab.document.catalog()) {
                    Ok(_) => tab.playtests.try_again(context, &tab.document),
                    Err(errors) => self.report_errors("played", &errors),
                }
            }
            SolverCommand::Fit => self.workspace.start_fit(context, self.population()),
            SolverCommand::UndoFit => self.workspace.undo_fit(),
            SolverCommand::SolveUnasked => self.preferences.solves_only_when_asked ^= true,
            SolverCommand::WatchSolution if to_watch.is_some() => {
                self.start_playing(PlayOptions { rules: None, script: to_watch })
            }
            SolverCommand::StoreSolution if let Some(solution) = win => {
                tab.document.edit("Store solution", |document| document.set_solution(solution.moves.clone()));
            }
            SolverCommand::StoreSolution if tab.document.store_win(&tab.last_moves) => {
                self.workspace.notices.tell("Your last run is now the level's @solution.")
            }
            SolverCommand::StoreStars if let Some(stars) = stars => {
                let mut starred = tab.document.level().clone();
                stars.apply(&mut starred);
                tab.document.take_variant("Store stars", &starred);
            }
            SolverCommand::StoreStars if tab.document.level().rules().any(|(_, rule)| rule.kind == RuleKind::Star) => {
                self.workspace.notices.tell("This level has stars of its own, under Goal. Moves says how many of the winners earn each.")
            }
            SolverCommand::WatchSolution | SolverCommand::StoreSolution | SolverCommand::StoreStars => {
                self.workspace.notices.tell("There is no solution for the level as it is now. Solve it first, or win it in Play.");
            }
        }
    }
}
