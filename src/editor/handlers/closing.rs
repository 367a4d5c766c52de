//! Closing tabs, or the editor, without dropping unsaved work unasked.

use egui::{Context, ViewportCommand};

use crate::editor::dialogs::{Closing, Decision};
use crate::editor::state::Editor;
use crate::editor::workspace::TabId;

impl Editor {
    pub(super) fn close_tab(&mut self, id: TabId) {
        self.start_closing(vec![id], false);
    }

    pub(in crate::editor) fn quit(&mut self) {
        self.start_closing(self.workspace.tabs.iter().map(|tab| tab.id).collect(), true);
    }

    /// Answers the window's button, the task bar or the system, also while the window is hidden.
    pub(in crate::editor) fn answer_close_request(&mut self, context: &Context) {
        if !context.input(|input| input.viewport().close_requested()) || self.is_quitting {
            return;
        }
        self.quit();
        if !self.is_quitting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    fn start_closing(&mut self, tabs: Vec<TabId>, quits: bool) {
        self.workspace.end_gestures();
        self.workspace.note_lost_files();
        self.dialogs.cancel();
        self.dialogs.closing =
            Some(Closing { tabs, quits, decision: self.is_in_browser().then_some(Decision::Save) });
        self.continue_closing();
    }

    /// Saves the tabs one by one. It waits while a path is asked for, and gives up if a save fails.
    pub(in crate::editor) fn continue_closing(&mut self) {
        while let (Some(closing), None) = (&self.dialogs.closing, &self.dialogs.path) {
            let unsaved = closing.unsaved(&self.workspace).next().map(|tab| tab.id);
            match (unsaved, closing.decision) {
                (None, _) | (_, Some(Decision::Discard)) => return self.finish_closing(),
                (Some(_), None) => return,
                (Some(id), Some(Decision::Save)) => {
                    self.workspace.activate(id);
                    self.save(id);
                    if self.dialogs.path.is_none() && self.workspace.tab().document.is_modified() {
                        self.dialogs.cancel();
                    }
                }
            }
        }
    }

    fn finish_closing(&mut self) {
        match self.dialogs.closing.take() {
            Some(Closing { quits: true, .. }) => {
                if let Some(recovery) = &mut self.recovery {
                    recovery.discard_own();
                }
                self.is_quitting = true;
            }
            Some(Closing { tabs, .. }) => self.workspace.remove_tabs(&tabs),
            None => {}
        }
    }
}
