//! Keeping copies of unsaved work, and offering those that an earlier editor left.

mod writer;

use std::collections::HashMap;

use self::writer::{Orphan, RecoveryWriter};
use super::workspace::{NoticeAction, Notices, TabId, Tone, Topic, Unsaved, Workspace};
use crate::runtime::syntax::counted;
use crate::storage::UserFolders;

pub struct RecoveryCopies {
    writer: RecoveryWriter,
    /// The revision that each tab's copy has.
    copied: HashMap<TabId, u64>,
    offered: Vec<Orphan>,
}

impl RecoveryCopies {
    pub fn new(UserFolders { storage, recovery, .. }: &UserFolders) -> Self {
        Self {
            writer: RecoveryWriter::start(storage.clone(), recovery.clone()),
            copied: HashMap::new(),
            offered: Orphan::find_all(storage, recovery),
        }
    }

    /// Call once a frame.
    pub fn update(&mut self, workspace: &mut Workspace) {
        let is_unsaved = |id: &TabId| workspace.tab_with(*id).is_some_and(|tab| tab.document.is_modified());
        for (id, _) in self.copied.extract_if(|id, _| !is_unsaved(id)) {
            self.writer.set(id.0, None);
        }
        // A drag is copied when it ends; a half-typed value at once, as it may stay so for long.
        for tab in workspace.tabs.iter().filter(|tab| tab.document.is_modified() && !tab.tool.is_dragging()) {
            if self.copied.insert(tab.id, tab.document.revision()) != Some(tab.document.revision()) {
                let unsaved =
                    Unsaved { name: tab.name(), file: tab.file.clone(), level: tab.document.level().clone() };
                self.writer.set(tab.id.0, Some(unsaved));
            }
        }
        if let Some(error) = self.writer.take_failure() {
            let text = format!("No recovery copy can be kept, so save often: {error}");
            workspace.notices.post(Topic::RecoveryFailure, Tone::Warning, text, &[]);
        }
    }

    /// Waits until every copy is written.
    pub fn flush(&self) {
        self.writer.flush();
    }

    pub fn discard_own(&mut self) {
        for (id, _) in self.copied.drain() {
            self.writer.set(id.0, None);
        }
    }

    fn offered_levels(&self) -> impl Iterator<Item = &Unsaved> {
        self.offered.iter().flat_map(|orphan| &orphan.levels)
    }

    pub fn offer(&self, notices: &mut Notices) {
        let names: Vec<_> = self.offered_levels().map(|unsaved| unsaved.name.as_str()).collect();
        if !names.is_empty() {
            let text =
                format!("Topple ended with {} unsaved: {}.", counted(names.len(), "level"), names.join(", "));
            notices.post(
                Topic::Recovery,
                Tone::Warning,
                text,
                &[NoticeAction::Restore, NoticeAction::DiscardRecovered],
            );
        }
    }

    pub fn restore(&mut self, workspace: &mut Workspace) {
        if self.offered.is_empty() {
            return workspace.notices.tell("There is no unsaved work to restore.");
        }
        for unsaved in self.offered_levels() {
            workspace.add_unsaved(unsaved.clone());
        }
        // The old copies go only once this editor has its own.
        self.update(workspace);
        if self.writer.flush() {
            self.discard_offered(&mut workspace.notices);
        }
    }

    pub fn discard_offered(&mut self, notices: &mut Notices) {
        for orphan in self.offered.drain(..) {
            orphan.discard();
        }
        notices.withdraw(Topic::Recovery);
    }
}
