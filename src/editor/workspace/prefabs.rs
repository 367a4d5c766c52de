//! Changes to the project's prefabs, and what they mean for its levels.

use super::{Card, Tone, Topic, Workspace};
use crate::document::{DefinitionId, HandleEdit, PrefabEditor};
use crate::project::{Opening, Project};
use crate::runtime::level::Level;

/// A change to a prefab or a material that affects the levels which use it.
#[derive(Clone, Debug, PartialEq)]
pub enum PrefabChange {
    Rename(String),
    Delete,
}

impl Workspace {
    /// Runs `change` on the active project's prefabs, and reports a failure.
    pub fn change_prefabs<T>(
        &mut self,
        change: impl FnOnce(&mut PrefabEditor, &mut Project) -> Result<T, String>,
    ) -> Option<T> {
        let open = self.tab_and_project().1;
        let result = change(&mut open.prefab_editor, &mut open.project);
        result.map_err(|message| self.notices.error(message)).ok()
    }

    /// The active project's levels that no tab has open.
    fn closed_cards(&self) -> impl Iterator<Item = &Card> {
        let is_file = |card: &&Card| card.source.file().is_some();
        self.project().cards().iter().filter(is_file).filter(|card| self.tab_of(card.source.path()).is_none())
    }

    /// Keeps the verdicts on the active project's levels up to date while the browser shows them,
    /// and with `unasked` also after any change to its prefabs.
    pub fn analyse_project(&mut self, context: &egui::Context, crowd: crate::analysis::Crowd, unasked: bool) {
        let index = self.tab().project;
        if self.projects[index].prefab_editor.has_pending() || !(unasked || self.is_browsing) {
            return;
        }
        let mut analysis = std::mem::take(&mut self.projects[index].analysis);
        if self.project().project.ensure_sound().is_err() {
            // Any verdict would be of the wrong values.
            return;
        }
        let open = self.project();
        let state =
            self.tabs.iter().map(|tab| tab.document.revision()).sum::<u64>() ^ (open.generation << 40);
        let with_edits = |card: &Card| {
            (card.source.clone(), self.tab_of(card.source.path()).map(|tab| tab.document.level().clone()))
        };
        let is_done = analysis.follow(context, &open.project.catalog, crowd, state, self.is_browsing, || {
            open.cards().iter().map(with_edits).collect()
        });
        if is_done && !analysis.changes.is_empty() && !self.is_browsing {
            self.notices.post(
                Topic::ProjectAnalysis,
                Tone::Warning,
                format!("With the changed prefabs, {}.", analysis.changes.join("; ")),
                &[],
            );
        }
        self.projects[index].analysis = analysis;
    }

    /// Where `subject` is used, unsaved changes included.
    pub fn places_using(&self, subject: &DefinitionId) -> Vec<String> {
        let tabs = self.tabs.iter().filter(|tab| tab.project == self.tab().project);
        let open = tabs.map(|tab| (tab.name(), tab.document.level()));
        let closed = self.closed_cards().filter_map(|card| -> Option<(String, &Level)> {
            Some((card.source.name(), card.level().ok()?))
        });
        subject.usage().places(&self.project().project, open.chain(closed))
    }

    /// Gives the prefab under the banner what a handle did to one of its instances.
    pub fn apply_handle_edit(&mut self, HandleEdit { label, fields }: HandleEdit) {
        let Some(subject) = self.tab().subject.clone() else { return };
        let step = self.change_prefabs(|editor, project| {
            fields
                .iter()
                .try_for_each(|(key, value)| editor.set_field(project, &subject, key, Some(value.clone())))?;
            editor.commit(project, &format!("{label} ({})", subject.described()))
        });
        // The instance must show the change, even where it had a value of its own.
        if let Some(step) = step {
            self.tab_mut().document.joined_to(step, |document| {
                fields
                    .iter()
                    .for_each(|(key, _)| document.edit(&label, |document| document.set_field(key, None)));
            });
        }
    }

    /// Levels that use a renamed prefab open with the change made, for the user to save.
    pub fn apply_prefab_change(&mut self, subject: &DefinitionId, change: &PrefabChange) {
        let PrefabChange::Rename(name) = change else {
            if self.change_prefabs(|editor, project| editor.delete(project, subject)).is_some()
                && !subject.is_built_in()
            {
                self.notices.tell(format!("Deleted {}. Undo brings it back.", subject.name));
            }
            return;
        };
        let Some(renamed) = self.change_prefabs(|editor, project| editor.rename(project, subject, name))
        else {
            return;
        };
        let uses = |card: &&Card| card.level().is_ok_and(|level| subject.usage().count_in(level) > 0);
        let (active, project) = (self.tab().id, self.tab().project);
        let step = self.project().prefab_editor.history().position();
        self.tab_mut().subject = Some(renamed.clone());
        for source in self.closed_cards().filter(uses).map(|card| card.source.clone()).collect::<Vec<_>>() {
            match Opening::of_source(source) {
                Ok(opening) => self.open_first_of(opening),
                Err(error) => self.notices.error(error),
            }
        }
        for tab in self.tabs.iter_mut().filter(|tab| tab.project == project) {
            tab.document.joined_to(Some(step), |document| document.follow_rename(subject, &renamed.name));
        }
        self.activate(active);
    }
}
