//! Into Play and out of it, and what a game can hand back to its level.

use std::sync::Arc;

use crate::analysis::Variant;
use crate::editor::commands::GameCommand;
use crate::editor::dialogs::Purpose;
use crate::editor::play::{Page, TestRun};
use crate::editor::state::Editor;
use crate::editor::workspace::{PlayOptions, Topic};

use crate::player::{PlayerCommand, Session, Speaker};
use crate::playtests::Checked;

use crate::runtime::level::RuleSetName;
use crate::runtime::syntax::counted;

impl Editor {
    pub(super) fn run_game_command(&mut self, command: GameCommand) {
        match command {
            GameCommand::Play => self.start_playing(PlayOptions::default()),
            GameCommand::PlaySandbox => {
                self.start_playing(PlayOptions { rules: Some(RuleSetName::Sandbox), script: None })
            }
            GameCommand::Stop => self.stop_playing(),
            GameCommand::KeepPoses => self.keep_poses(),
            GameCommand::SaveReplay => self.save_replay(),
            GameCommand::StoreRun => self.store_run(),
            GameCommand::Charts => self.toggle_page(Page::Charts),
            GameCommand::Events => self.toggle_page(Page::Events),
        }
    }

    pub(super) fn run_player_command(&mut self, command: PlayerCommand) {
        match (&mut self.play, self.workspace.tab().last_play.clone()) {
            (Some(play), _) => play.session.run(command),
            // An earlier command of the same frame has stopped the game.
            (None, _) if command != PlayerCommand::SameShots => {}
            (None, PlayOptions { script: None, .. }) => self
                .workspace
                .notices
                .tell("There are no moves to repeat yet. Press Play and make one first."),
            (None, options) => self.start_playing(options),
        }
    }

    fn toggle_page(&mut self, page: Page) {
        if let Some(play) = &mut self.play {
            play.page = (play.page != Some(page)).then_some(page);
        }
    }

    pub(super) fn start_playing(&mut self, options: PlayOptions) {
        self.workspace.end_gestures();
        self.workspace.is_browsing = false;
        self.workspace.notices.withdraw(Topic::Tip);
        self.play = TestRun::start(&self.workspace, options, self.speaker())
            .map_err(|errors| self.report_errors("played", &errors))
            .ok();
        let project = &self.workspace.project().project;
        if let (Some(_), Err(error)) = (&self.play, project.ensure_valid()) {
            let cause = project.describe(&error);
            let text =
                format!("This may not play as the game will, since a project file has an error. {cause}");
            self.workspace.notices.warn(text);
        }
        self.preferences.overlays.debug |= self.play.as_ref().is_some_and(|play| play.session.is_sample());
    }

    fn speaker(&self) -> fn() -> Speaker {
        if self.has_sound { Speaker::open } else { Speaker::default }
    }

    pub(super) fn play_variation(&mut self, variant: &Arc<Variant>, is_watched: bool) {
        self.play = TestRun::of_variation(&self.workspace, variant, is_watched, self.speaker())
            .map_err(|errors| self.report_errors("played", &errors))
            .ok();
    }

    pub(super) fn watch_attempt(&mut self, index: usize) {
        let report = self.workspace.tab().playtests.report.clone();
        let checked = report.as_ref().and_then(|report| report.attempts.get(index));
        let Some(Checked { attempt, run, .. }) = checked else { return };
        if run.is_none() {
            let text = "This attempt was at an older version of the level, so it may go differently.";
            self.workspace.notices.warn(text);
        }
        let script = if run.is_some() { attempt.script() } else { attempt.script_again() };
        self.start_playing(PlayOptions { rules: None, script: Some(script) });
    }

    /// The game, if it is of the active tab's level as that is now.
    fn session_of_tab(&mut self) -> Option<&mut Session> {
        let revision = self.workspace.tab().document.revision();
        self.play.as_mut().filter(|play| play.revision() == Some(revision)).map(|play| &mut play.session)
    }

    /// The tab keeps the run, so that it can be fired again after an edit.
    pub(in crate::editor) fn stop_playing(&mut self) {
        let Some(TestRun { session, .. }) = self.play.take().filter(|play| play.revision().is_some()) else {
            return;
        };
        if let Some((script, trail)) = session.last_run() {
            let tab = self.workspace.tab_mut();
            tab.last_moves = session.timeline.run_log().moves();
            let rules =
                Some(session.game().settings().rules).filter(|rules| *rules != tab.document.settings().rules);
            let rules = if session.timeline.as_script().is_some() { rules } else { tab.last_play.rules };
            (tab.last_play, tab.trail) = (PlayOptions { rules, script: Some(script) }, trail);
        }
    }

    fn keep_poses(&mut self) {
        let Some(game) = self.session_of_tab().map(|session| session.game().clone()) else {
            let text = "Poses can be kept only in the level that Play was started from.";
            return self.workspace.notices.error(text);
        };
        self.stop_playing();
        let lost = self.workspace.tab_mut().document.edit("Keep poses", |document| {
            let destroyed = document.keep_poses(&game);
            let survivors = document.selection() - &destroyed;
            document.select(destroyed.iter().copied());
            document.delete_selection();
            document.select(survivors);
            destroyed.len()
        });
        if lost > 0 {
            let count = counted(lost, "object");
            self.workspace
                .notices
                .tell(format!("Kept the poses, and removed {count} that the game destroyed."));
        }
    }

    fn save_replay(&mut self) {
        let level = self.workspace.tab().document.level().clone();
        let Some(session) = self.session_of_tab() else {
            let text = "A replay can be saved only of the level that Play was started from.";
            return self.workspace.notices.error(text);
        };
        session.is_paused = true;
        let replay = Box::new(session.timeline.to_replay(&level));
        self.ask_path(Purpose::SaveReplay(self.workspace.tab().id, replay));
    }

    /// Stores a finished race as the level's rival, or a win as its `@solution` if it wins again from its
    /// notation.
    fn store_run(&mut self) {
        let race = self.session_of_tab().and_then(|session| session.game().rules().recorded_run());
        if let Some((key, value)) = race {
            self.stop_playing();
            let document = &mut self.workspace.tab_mut().document;
            document.edit("Store run", |document| document.set_setting(key, Some(&value)));
            return self.workspace.notices.tell(format!("Your run is now the level's {key}."));
        }
        let moves =
            self.session_of_tab().map(|session| session.timeline.run_log().moves()).unwrap_or_default();
        if !self.workspace.tab_mut().document.store_win(&moves) {
            let message =
                "Only a win or a finished race, of the level that Play was started from, can be stored.";
            return self.workspace.notices.error(message);
        }
        self.stop_playing();
        self.workspace.notices.tell("Your run is now the level's @solution.");
    }
}
