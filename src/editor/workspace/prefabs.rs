//! Changes to the project's prefabs, and what they mean for its levels.

use super::{Card, Tone, Topic, Workspace};
use crate::analysis::{Cache, Population};
use crate::document::{DefinitionId, Document, HandleEdit, PrefabEditor};
use crate::editor::jobs::LevelsState;
use crate::project::{Opening, Project, Usage};
use crate::runtime::prefab::Section;
use crate::runtime::syntax::{Name, Properties, Value};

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
        change: impl FnOnce(&mut PrefabEditor, &mut Project) -> anyhow::Result<T>,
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
    pub fn analyse_project(&mut self, context: &egui::Context, players: (Population, &Cache), unasked: bool) {
        let index = self.tab().project;
        if self.projects[index].prefab_editor.has_pending() {
            return;
        } else if !(unasked || self.is_browsing) {
            return self.notices.withdraw(Topic::ProjectAnalysis);
        }
        let mut analysis = std::mem::take(&mut self.projects[index].analysis);
        if self.project().project.ensure_valid().is_err() {
            // Any verdict would be of the wrong values.
            return self.notices.withdraw(Topic::ProjectAnalysis);
        }
        let open = self.project();
        let state = LevelsState { files: self.state_of_levels(), edits: self.newest_edit() };
        let with_edits = |card: &Card| (card.source.clone(), self.level_in_tab(card.source.path()).cloned());
        let levels = || open.cards().iter().map(with_edits).collect();
        let is_done =
            analysis.follow(context, &open.project.catalog, players, state, self.is_browsing, levels);
        match analysis.changes() {
            Some((changes, is_good)) if is_done && !self.is_browsing => {
                let tone = if is_good { Tone::Tip } else { Tone::Warning };
                let text = format!("With the changed prefabs, {changes}.");
                self.notices.post(Topic::ProjectAnalysis, tone, text, &[]);
            }
            Some(_) => {}
            None => self.notices.withdraw(Topic::ProjectAnalysis),
        }
        self.projects[index].analysis = analysis;
    }

    /// Where `subject` is used, unsaved changes included.
    pub fn places_using(&self, subject: &DefinitionId) -> Vec<String> {
        let tabs = self.tabs.iter().filter(|tab| tab.project == self.tab().project);
        let open = tabs.map(|tab| (tab.name(), tab.document.level()));
        let closed = self.closed_cards().filter_map(|card| Some((card.source.name(), card.level().ok()?)));
        subject.usage().places(&self.project().project, open.chain(closed))
    }

    /// Gives the prefab under the banner what a handle did to one of its instances.
    pub fn apply_handle_edit(&mut self, edit: HandleEdit) {
        if let Some(subject) = self.tab().subject.clone() {
            self.apply_to_prefab(&subject, edit);
        }
    }

    /// Moves the selected object's overrides into its prefab.
    pub fn apply_overrides(&mut self) {
        let document = &self.tab().document;
        let Some(object) = document.selection().first().and_then(|id| document.level().object(*id)) else {
            return;
        };
        let subject = DefinitionId { section: Section::Prefabs, name: object.prefab.clone() };
        match PrefabEditor::prefab_fields(&self.project().project, object) {
            fields if fields.is_empty() => {
                self.notices.tell("This object overrides nothing that a prefab can hold.")
            }
            fields => self.apply_to_prefab(&subject, HandleEdit { label: "Apply overrides".into(), fields }),
        }
    }

    /// That of what the inspector shows.
    pub fn material_in_use(&self) -> Name {
        let (tab, catalog) = (self.tab(), &self.project().project.catalog);
        let material = match &tab.subject {
            Some(DefinitionId { section: Section::Prefabs, name }) => {
                catalog.prefab(name).ok().map(|spec| &spec.material)
            }
            Some(DefinitionId { section: Section::Tilesets, name }) => {
                catalog.tileset(name).ok().map(|tileset| &tileset.material)
            }
            Some(DefinitionId { name, .. }) => catalog.material(name).ok(),
            None => tab.document.selected().next().map(|placed| &placed.spec.material),
        };
        material.map_or(&tab.document.settings().ground_material, |material| &material.name).clone()
    }

    /// Makes one like the material in use, puts it in that one's place, and shows it.
    pub fn add_material(&mut self, name: &str) -> anyhow::Result<()> {
        let parent = DefinitionId { section: Section::Materials, name: self.material_in_use() };
        let (tab, open) = self.tab_and_project();
        let (editor, project) = (&mut open.prefab_editor, &mut open.project);
        let made = editor.derive(project, &parent, name, &Properties::default())?;
        let value = Value::Text(made.name.clone());
        tab.document.set_catalog(project.catalog.clone());
        match tab.subject.replace(made) {
            Some(user) if user.section == Section::Materials => {}
            Some(user) => {
                editor.set_field(project, &user, "material", Some(value))?;
                editor.commit(project, &format!("Set material of {}", user.described()))?;
            }
            None => tab.document.joined_to(Some(editor.history.steps().position()), |document| {
                document.edit("New material", |document| match document.selection().is_empty() {
                    true => document.set_setting("ground_material", Some(&value)),
                    false => document.set_field("material", Some(&value)),
                })
            }),
        }
        Ok(())
    }

    fn apply_to_prefab(&mut self, subject: &DefinitionId, HandleEdit { label, fields }: HandleEdit) {
        let step = self.change_prefabs(|editor, project| {
            for (key, value) in fields.iter() {
                editor.set_field(project, subject, key, Some(value.clone()))?;
            }
            editor.commit(project, &format!("{label} ({})", subject.described()))
        });
        // The instance must show the change, even where it had a value of its own.
        if let Some(step) = step {
            self.tab_mut().document.joined_to(step, |document| {
                document.edit(&label, |document| document.revert_fields(&fields));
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
        self.tab_mut().subject = Some(renamed.clone());
        self.follow_in_levels(subject.usage(), |document| document.follow_rename(subject, &renamed.name));
    }

    /// Where a prefab that had the tags `before` now has one in place of another, the rules of its levels follow.
    pub fn follow_tags(&mut self, subject: &DefinitionId, before: &[Name]) {
        let catalog = self.project().project.catalog.clone();
        let Ok(spec) = catalog.prefab(&subject.name) else { return };
        let lost: Vec<_> = before.iter().filter(|tag| !spec.tags.contains(tag)).collect();
        let gained: Vec<_> = spec.tags.iter().filter(|tag| !before.contains(tag)).collect();
        if let (&[old], &[new]) = (&*lost, &*gained) {
            self.update_catalogs();
            self.follow_in_levels(Usage { section: Section::Prefabs, name: old }, |document| {
                document.follow_tag(old, new)
            });
        }
    }

    /// Opens the levels that use a name, and makes `follow` in every open one part of the prefabs' last step.
    fn follow_in_levels(&mut self, usage: Usage<'_>, follow: impl Fn(&mut Document)) {
        let uses = |card: &&Card| card.level().is_ok_and(|level| usage.count_in(level) > 0);
        let (active, project) = (self.tab().id, self.tab().project);
        let step = self.project().prefab_editor.history.steps().position();
        for source in self.closed_cards().filter(uses).map(|card| card.source.clone()).collect::<Vec<_>>() {
            match Opening::of_source(&self.storage, source) {
                Ok(opening) => self.open_first_of(opening),
                Err(error) => self.notices.error(error),
            }
        }
        for tab in self.tabs.iter_mut().filter(|tab| tab.project == project) {
            tab.document.joined_to(Some(step), &follow);
        }
        self.activate(active);
    }
}
