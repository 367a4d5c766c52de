//! Keeping copies of unsaved work, and offering those that an earlier editor left.

use super::opening::root_for;
use super::{Remedy, Tone, Topic, Workspace};
use crate::project::Unsaved;
use crate::runtime::syntax::counted;

impl Workspace {
    pub(super) fn update_recovery_copies(&mut self) {
        // A drag is copied when it ends; a half-typed value at once, as it may stay so for long.
        for tab in self.tabs.iter_mut().filter(|tab| !tab.tool.is_dragging()) {
            let wanted = tab.document.is_modified().then(|| tab.document.revision());
            if std::mem::replace(&mut tab.copied_revision, wanted) != wanted {
                let unsaved = wanted.map(|_| Unsaved {
                    name: tab.name(),
                    file: tab.file.clone(),
                    level: tab.document.level().clone(),
                });
                self.recovery.set(tab.id.0, unsaved);
            }
        }
        if let Some(error) = self.recovery.take_failure() {
            self.notices.post(
                Topic::RecoveryFailure,
                Tone::Warning,
                format!("No recovery copy can be kept, so save often: {error}"),
                &[],
            );
        }
    }

    pub(super) fn offer_recovery(&mut self) {
        let names: Vec<_> = self
            .orphans
            .iter()
            .flat_map(|orphan| &orphan.levels)
            .map(|unsaved| unsaved.name.as_str())
            .collect();
        if !names.is_empty() {
            let text =
                format!("Topple ended with {} unsaved: {}.", counted(names.len(), "level"), names.join(", "));
            self.notices.post(
                Topic::Recovery,
                Tone::Warning,
                text,
                &[Remedy::Restore, Remedy::DiscardRecovered],
            );
        }
    }

    pub(super) fn restore(&mut self) {
        if self.orphans.is_empty() {
            return self.notices.tell("There is no unsaved work to restore.");
        }
        for Unsaved { name, mut file, level } in
            self.orphans.iter().flat_map(|orphan| orphan.levels.clone()).collect::<Vec<_>>()
        {
            let project = match &file {
                Some(file) => self.project_at(root_for(file.path())),
                None => self.tab().project,
            };
            // It takes the place of an untouched tab of its file. Beside an edited one it has no file.
            let twin = file
                .as_ref()
                .and_then(|file| self.tab_of(file.path()))
                .map(|tab| (tab.id, tab.document.is_modified()));
            file.take_if(|_| twin.is_some_and(|(_, is_modified)| is_modified));
            self.add_tab(name, file, level, project);
            self.tab_mut().document.mark_unsaved();
            if let Some((id, false)) = twin {
                self.close_tab(id);
            }
        }
        // The old copies go only once this editor has its own.
        self.update_recovery_copies();
        if self.recovery.flush() {
            self.discard_recovered();
        }
    }

    pub(super) fn discard_recovered(&mut self) {
        self.orphans.drain(..).for_each(crate::project::Orphan::discard);
        self.notices.withdraw(Topic::Recovery);
    }
}
