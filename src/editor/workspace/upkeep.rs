//! Following the disk between the user's actions.

use std::path::Path;
use std::sync::Arc;

use super::{Purpose, Remedy, Tone, Topic, Workspace};
use crate::document::{Document, Tool};
use crate::project::LevelFile;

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
}
