//! Into Play and out of it, and what a game can hand back to its level.

use egui::Context;

use super::app::Editor;
use super::play::{PlaySession, Take};
use super::workspace::{Purpose, Topic};
use crate::playback::Replay;
use crate::runtime::syntax::counted;

impl Editor {
    pub(super) fn start_playing(&mut self, take: Take) {
        self.workspace.end_gestures();
        self.workspace.is_browsing = false;
        self.workspace.notices.withdraw(Topic::Tip);
        self.play = PlaySession::of_workspace(&self.workspace, take)
            .map_err(|errors| self.report("played", &errors))
            .ok();
        self.preferences.overlays.debug |= self.play.as_ref().is_some_and(PlaySession::is_sample);
    }

    pub(super) fn start_wanted_take(&mut self, context: &Context) {
        if let Some(take) = self.workspace.wanted_take.take() {
            self.start_playing(take);
            context.request_repaint();
        }
    }

    /// Whether the game is of the active tab's level, as that is now.
    pub(super) fn is_playing_tab(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.revision == Some(self.workspace.tab().document.revision()))
    }

    /// The tab keeps the run, so that it can be fired again after an edit.
    pub(super) fn stop_playing(&mut self) {
        let Some(play) = self.play.take().filter(|play| play.revision.is_some()) else { return };
        if let Some((script, trail)) = play.last_run() {
            let tab = self.workspace.tab_mut();
            let rules =
                Some(play.game().settings().rules).filter(|rules| *rules != tab.document.settings().rules);
            let rules = if play.timeline.as_script().is_some() { rules } else { tab.last_take.rules };
            (tab.last_take, tab.trail) = (Take { rules, script: Some(script) }, trail);
        }
    }

    pub(super) fn keep_poses(&mut self) {
        let Some(game) = self.play.as_ref().filter(|_| self.is_playing_tab()).map(|play| play.game().clone())
        else {
            return self
                .workspace
                .notices
                .error("Poses can be kept only in the level that Play was started from.");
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
            self.workspace.notices.tell(format!(
                "Kept the poses, and removed {} that the game destroyed.",
                counted(lost, "object")
            ));
        }
    }

    pub(super) fn save_replay(&mut self) {
        let is_playing_tab = self.is_playing_tab();
        let Some(play) = self.play.as_mut().filter(|_| is_playing_tab) else {
            return self
                .workspace
                .notices
                .error("A replay can be saved only of the level that Play was started from.");
        };
        play.is_paused = true;
        self.workspace.replay_to_save =
            Some(Replay::of(&play.timeline, self.workspace.tab().document.level()));
        self.workspace.choose(Purpose::SaveReplay);
    }
}
