//! The editor's side of the analysis: keeping it going, and the commands that use its answers.

use egui::Context;

use super::app::Editor;
use super::commands::Command;
use super::insight::{Wanted, take_failure};
use super::play::Take;
use super::preferences::DrawerTab;
use crate::playback::Script;
use crate::runtime::game::Outcome;
use crate::runtime::level::Stars;
use crate::runtime::syntax::FieldType as _;

impl Editor {
    pub(super) fn keep_analysing(&mut self, context: &Context) {
        let (preferences, is_browsing) = (&self.preferences, self.workspace.is_browsing);
        let map = preferences.drawer == Some(DrawerTab::Shots)
            || preferences.overlays.fan
            || preferences.overlays.untouched;
        let wanted = Wanted {
            solution: !preferences.solves_only_when_asked && !is_browsing,
            map: map && !is_browsing,
        };
        let (tab, open) = self.workspace.tab_and_project();
        tab.insight.follow(context, &tab.document, &open.project, wanted, tab.tool.is_dragging());
        self.workspace.survey_project(!preferences.solves_only_when_asked);
        if let Some(cause) = take_failure(context) {
            self.workspace.notices.error(format!(
                "The analysis stopped on a fault in Topple, and your level is unharmed: {cause}"
            ));
        }
    }

    pub(super) fn use_analysis(&mut self, command: Command) {
        self.workspace.end_gestures();
        let tab = self.workspace.tab_mut();
        let solved = tab.insight.solved.current(&tab.document).cloned();
        let found =
            solved.as_ref().map(|solved| &solved.solution).filter(|solution| !solution.shots.is_empty());
        let stars = solved.as_ref().and_then(|solved| solved.rating.as_ref()?.stars);
        let to_watch = found
            .map(|solution| solution.shots.as_slice())
            .or(tab.document.level().solution().map(|(_, shots)| shots))
            .map(Script::new);
        match (command, found, stars) {
            (Command::Solve, ..) => {
                tab.insight.ask_to_solve();
                self.preferences.drawer = Some(DrawerTab::Shots);
            }
            (Command::CancelSolving, ..) => tab.insight.solved.cancel(),
            (Command::WatchSolution, ..) if to_watch.is_some() => {
                self.start_playing(Take { rules: None, script: to_watch })
            }
            (Command::StoreSolution, Some(solution), _) if solution.solved => {
                tab.document.edit("Store solution", |document| document.set_solution(solution.shots.clone()));
            }
            (Command::StoreStars, _, Some(stars)) => {
                tab.document.edit("Store stars", |document| {
                    document.set_setting("stars", Some(&Stars(stars).to_value()))
                });
            }
            _ => self
                .workspace
                .notices
                .tell("There is no solution for the level as it is now. Solve it first."),
        }
    }

    /// Makes the designer's own win the level's `@solution`, if it wins again from its notation.
    pub(super) fn store_run(&mut self) {
        if let Some((key, value)) = self
            .play
            .as_ref()
            .filter(|_| self.is_playing_tab())
            .and_then(|play| play.game().rules().keepsake())
        {
            self.stop_playing();
            self.workspace
                .tab_mut()
                .document
                .edit("Store run", |document| document.set_setting(key, Some(&value)));
            return self.workspace.notices.tell(format!("Your run is now the level's {key}."));
        }
        let run = self
            .play
            .as_ref()
            .filter(|_| self.is_playing_tab())
            .map(|play| (play.timeline.start().clone(), play.timeline.chronicle().shots()));
        let win = run.and_then(|(mut game, shots)| {
            game.play(&shots);
            (game.outcome() == Outcome::Won && !shots.is_empty()).then_some(shots)
        });
        let Some(shots) = win else {
            return self
                .workspace
                .notices
                .error("Only a slingshot win or a finished race, of the level that Play was started from, can be stored.");
        };
        self.stop_playing();
        self.workspace.tab_mut().document.edit("Store solution", |document| document.set_solution(shots));
        self.workspace.notices.tell("Your run is now the level's @solution.");
    }
}
