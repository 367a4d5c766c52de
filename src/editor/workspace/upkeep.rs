//! What goes on between the user's actions: following the disk, and keeping recovery copies.

use std::path::Path;
use std::sync::Arc;

use super::opening::root_for;
use super::{Purpose, Remedy, Tone, Topic, Workspace};
use crate::edit::{Document, Tool};
use crate::notation::counted;
use crate::project::{LevelFile, Unsaved};

impl Workspace {
    /// Call once a frame.
    pub fn keep_up(&mut self) {
        self.poll_chooser();
        self.continue_closing();
        // A reload would take away a value that is being typed; the change waits until that is done.
        if !self.project().prefab_editor.has_pending() && self.watcher.take_change() {
            self.follow_disk();
        }
        for tab in &mut self.tabs {
            let catalog = &self.projects[tab.project].project.catalog;
            if !Arc::ptr_eq(tab.document.catalog(), catalog) {
                tab.document.set_catalog(catalog.clone());
                self.context.request_repaint();
            }
        }
        if !self.may_quit {
            self.update_recovery_copies();
        }
    }

    pub(super) fn watch(&mut self) {
        for root in self.projects.iter().filter_map(|open| open.project.root()) {
            self.watcher.watch_project(root);
        }
        for folder in self.tabs.iter().filter_map(|tab| tab.path().and_then(Path::parent)) {
            self.watcher.watch_folder(folder);
        }
    }

    fn follow_disk(&mut self) {
        self.watch();
        for index in 0..self.projects.len() {
            let open = &mut self.projects[index];
            open.forget_levels();
            if let Some(project) = open.project.reloaded() {
                open.project = project;
                self.report_project_problems(index);
            }
        }
        for index in 0..self.tabs.len() {
            let tab = &self.tabs[index];
            match (tab.file.as_ref().is_some_and(LevelFile::changed_outside), tab.document.is_modified()) {
                (true, true) => self.report_conflict(index),
                (true, false) => self.reload(index),
                (false, _) => {}
            }
        }
        self.context.request_repaint();
    }

    pub(super) fn report_project_problems(&mut self, index: usize) {
        let project = &self.projects[index].project;
        let short = |path: &Path| {
            project.root().and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path).display().to_string()
        };
        let mut problems: Vec<_> = project.problems().collect();
        problems.sort_by_key(|(_, problem)| !problem.is_error());
        let mut messages = project
            .art
            .regressions()
            .chain(problems.iter().map(|(path, problem)| problem.in_file(short(path))));
        match (messages.next(), messages.count()) {
            (None, _) => self.notices.withdraw(Topic::Project(index)),
            (Some(first), 0) => self.notices.post(Topic::Project(index), Tone::Warning, first, &[]),
            (Some(first), more) => self.notices.post(
                Topic::Project(index),
                Tone::Warning,
                format!("{first} (and {more} more)"),
                &[],
            ),
        }
    }

    pub(super) fn report_conflict(&mut self, index: usize) {
        let (id, name) = (self.tabs[index].id, self.tabs[index].name());
        let text = format!("{name} was changed by another program, and has changes here too.");
        self.notices.post(
            Topic::File(id),
            Tone::Warning,
            text,
            &[Remedy::Reload(id), Remedy::Overwrite(id), Remedy::SaveAs(id)],
        );
    }

    fn reload(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        match tab.path().map(LevelFile::open) {
            Some(Ok((file, level))) => {
                (tab.file, tab.tool) = (Some(file), Tool::default());
                tab.document = Document::new(level, tab.document.catalog().clone());
                self.notices.withdraw(Topic::File(tab.id));
            }
            Some(Err(error)) => {
                self.notices.post(Topic::File(tab.id), Tone::Error, error, &[Remedy::SaveAs(tab.id)])
            }
            None => {}
        }
    }

    pub fn apply(&mut self, remedy: Remedy) {
        match remedy {
            Remedy::Restore => self.restore(),
            Remedy::DiscardRecovered => self.discard_recovered(),
            Remedy::Reload(id) => self.index_of(id).into_iter().for_each(|index| self.reload(index)),
            Remedy::Overwrite(id) => self.overwrite(id),
            Remedy::Reimport(id, sizes) => self.reimport(id, sizes),
            Remedy::SaveAs(id) => self.choose(Purpose::SaveAs(id)),
        }
    }

    fn update_recovery_copies(&mut self) {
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

    fn restore(&mut self) {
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

    fn discard_recovered(&mut self) {
        self.orphans.drain(..).for_each(crate::project::Orphan::discard);
        self.notices.withdraw(Topic::Recovery);
    }
}
