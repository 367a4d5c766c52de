//! Taking in what has changed in the files.

use super::{NoticeAction, Tab, TabId, Tone, Topic, Workspace};
use crate::project::LevelSource;

impl Workspace {
    /// What one change does to the prefabs and to a level is undone as one.
    pub fn follow_changes(&mut self) {
        let prefab_steps: Vec<_> = (0..self.projects.len()).map(|index| self.follow_project(index)).collect();
        self.note_lost_files();
        let changed = self.tabs.iter().filter(|tab| tab.changed_outside(&self.storage));
        let changed: Vec<_> = changed.map(|tab| (tab.id, tab.document.is_edited(), tab.project)).collect();
        for (id, is_edited, project) in changed {
            if is_edited { self.report_conflict(id) } else { self.reload(id, prefab_steps[project]) }
        }
    }

    /// Returns the step that a change to its prefab files makes.
    pub(super) fn follow_project(&mut self, index: usize) -> Option<u64> {
        let open = &mut self.projects[index];
        open.forget_levels();
        let step = open.prefab_editor.history.follow_changes(&open.project);
        let reloaded = if step.is_some() { Some(open.project.reread()) } else { open.project.reloaded() };
        open.project = reloaded?;
        self.report_project_problems(index);
        step
    }

    /// Marks each level whose file is gone as unsaved, until the file is back.
    pub fn note_lost_files(&mut self) {
        for tab in &mut self.tabs {
            let is_gone = tab.path().is_some_and(|path| !self.storage.exists(path));
            match (std::mem::replace(&mut tab.document.has_lost_file, is_gone), is_gone) {
                (false, true) => {
                    let text =
                        format!("{}'s file was deleted or moved, so this may be the only copy.", tab.name());
                    let actions = [NoticeAction::SaveAgain(tab.id), NoticeAction::SaveAs(tab.id)];
                    self.notices.post(Topic::File(tab.id), Tone::Warning, text, &actions);
                }
                (true, false) => self.notices.withdraw(Topic::File(tab.id)),
                _ => {}
            }
        }
    }

    pub(super) fn report_project_problems(&mut self, index: usize) {
        let project = &self.projects[index].project;
        let skipped = project.listing().skipped;
        let mut problems: Vec<_> =
            project.problems().chain(skipped.iter().map(|error| (&*error.path, &error.problem))).collect();
        problems.sort_by_key(|(_, problem)| !problem.is_error());
        let described =
            problems.iter().map(|(path, problem)| problem.in_file(project.relative(path).display()));
        let mut messages = project.art.regressions().chain(described);
        let Some(first) = messages.next() else { return self.notices.withdraw(Topic::Project(index)) };
        let text = match messages.count() {
            0 => first,
            more => format!("{first} (and {more} more)"),
        };
        self.notices.post(Topic::Project(index), Tone::Warning, text, &[]);
    }

    pub fn report_conflict(&mut self, id: TabId) {
        let Some(name) = self.tab_with(id).map(Tab::name) else { return };
        let text = format!("{name} was changed by another program, and has changes here too.");
        let actions = [NoticeAction::Reload(id), NoticeAction::Overwrite(id), NoticeAction::SaveAs(id)];
        self.notices.post(Topic::File(id), Tone::Warning, text, &actions);
    }

    /// As one more step, joined to `prefab_step` if there is one.
    pub fn reload(&mut self, id: TabId, prefab_step: Option<u64>) {
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == id) else { return };
        match tab.path().map(|path| LevelSource::new(&self.storage, path).read_with_file()) {
            Some(Ok((file, level))) => {
                tab.tool.cancel(&mut tab.document);
                tab.file = Some(file);
                tab.document.joined_to(prefab_step, |document| document.reload(level));
                self.notices.withdraw(Topic::File(tab.id));
            }
            Some(Err(error)) => {
                // What was read last is no longer in the file.
                tab.document.mark_unsaved();
                self.notices.post(Topic::File(tab.id), Tone::Error, error, &[NoticeAction::SaveAs(tab.id)]);
            }
            None => {}
        }
    }
}
