//! Taking in what has changed on disk.

use std::path::Path;

use super::{NoticeAction, TabId, Tone, Topic, Workspace};
use crate::document::{Document, Tool};
use crate::project::LevelFile;

impl Workspace {
    pub fn follow_disk(&mut self) {
        for index in 0..self.projects.len() {
            let open = &mut self.projects[index];
            open.forget_levels();
            if let Some(project) = open.project.reloaded() {
                open.project = project;
                self.report_project_problems(index);
            }
        }
        let changed = self.tabs.iter().filter(|tab| tab.changed_outside());
        for (id, is_modified) in changed.map(|tab| (tab.id, tab.document.is_modified())).collect::<Vec<_>>() {
            if is_modified { self.report_conflict(id) } else { self.reload(id) }
        }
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

    pub fn report_conflict(&mut self, id: TabId) {
        let Some(name) = self.tab_with(id).map(|tab| tab.name()) else { return };
        let text = format!("{name} was changed by another program, and has changes here too.");
        self.notices.post(
            Topic::File(id),
            Tone::Warning,
            text,
            &[NoticeAction::Reload(id), NoticeAction::Overwrite(id), NoticeAction::SaveAs(id)],
        );
    }

    pub fn reload(&mut self, id: TabId) {
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == id) else { return };
        match tab.path().map(LevelFile::open) {
            Some(Ok((file, level))) => {
                (tab.file, tab.tool) = (Some(file), Tool::default());
                tab.document = Document::new(level, tab.document.catalog().clone());
                self.notices.withdraw(Topic::File(tab.id));
            }
            Some(Err(error)) => {
                self.notices.post(Topic::File(tab.id), Tone::Error, error, &[NoticeAction::SaveAs(tab.id)])
            }
            None => {}
        }
    }
}
