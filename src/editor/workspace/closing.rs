//! Closing tabs, or the editor, without dropping unsaved work unasked.

use super::{Tab, TabId, Topic, Workspace};

pub struct Closing {
    tabs: Vec<TabId>,
    quits: bool,
    /// The user chose to save; until then the question shows.
    pub is_saving: bool,
}

impl Workspace {
    pub fn close_tab(&mut self, id: TabId) {
        self.start_closing(vec![id], false);
    }

    pub fn quit(&mut self) {
        self.start_closing(self.tabs.iter().map(|tab| tab.id).collect(), true);
    }

    fn start_closing(&mut self, tabs: Vec<TabId>, quits: bool) {
        self.end_gestures();
        self.chooser = None;
        self.closing = Some(Closing { tabs, quits, is_saving: false });
        self.continue_closing();
    }

    /// Those of the tabs being closed that have unsaved changes.
    pub fn at_risk(&self) -> impl Iterator<Item = &Tab> {
        let is_closing =
            |tab: &&Tab| self.closing.as_ref().is_some_and(|closing| closing.tabs.contains(&tab.id));
        self.tabs.iter().filter(is_closing).filter(|tab| tab.document.is_modified())
    }

    /// Saves the tabs one by one, stopping while a path is asked for, and for good if a save fails.
    pub fn continue_closing(&mut self) {
        while let (Some(closing), None) = (&self.closing, &self.chooser) {
            let Some(id) = self.at_risk().next().map(|tab| tab.id) else { return self.finish_closing() };
            if !closing.is_saving {
                return;
            }
            self.activate(id);
            self.save(id);
            if self.chooser.is_none() && self.tab().document.is_modified() {
                self.closing = None;
            }
        }
    }

    /// Closes the tabs, saved or not.
    pub fn finish_closing(&mut self) {
        let Some(Closing { tabs, quits, .. }) = self.closing.take() else { return };
        for &id in &tabs {
            self.recovery.set(id.0, None);
            self.notices.withdraw(Topic::File(id));
        }
        self.may_quit = quits;
        if quits {
            return;
        }
        let (active, project) = (self.tab().id, self.tab().project);
        self.tabs.retain(|tab| !tabs.contains(&tab.id));
        if self.tabs.is_empty() {
            self.add_untitled(project);
        }
        self.active = self.index_of(active).unwrap_or(self.active.min(self.tabs.len() - 1));
    }
}
