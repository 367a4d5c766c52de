//! One undo over the active level and its project's files: it takes back whichever was changed last. While the
//! level browser hides the level, only the project's steps count.

use super::Workspace;
use crate::document::Direction;

impl Workspace {
    pub fn can_step(&self, direction: Direction) -> bool {
        let (document, prefabs) = (&self.tab().document, &self.project().prefab_editor);
        prefabs.history.steps().next(direction).is_some()
            || match direction {
                _ if self.is_browsing => false,
                Direction::Undo => document.can_undo() || prefabs.has_pending(),
                Direction::Redo => document.can_redo(),
            }
    }

    /// Returns what it did, in words.
    pub fn step(&mut self, direction: Direction) -> Option<String> {
        self.commit_edits();
        let (project, verb) =
            (self.tab().project, if direction == Direction::Undo { "Undid" } else { "Redid" });
        let of_level = self.tab().document.history().next(direction).filter(|_| !self.is_browsing);
        let comes_first = |moved_at: u64, id: u64| {
            of_level.is_none_or(|step| step.moved_at < moved_at || step.joined_to == Some(id))
        };
        let of_prefabs = self.project().prefab_editor.history.steps().next(direction);
        let of_prefabs = of_prefabs.filter(|step| comes_first(step.moved_at, step.id));
        let Some((id, label)) = of_prefabs.map(|step| (step.id, step.label.clone())) else {
            let words = format!("{verb}: {}.", of_level?.label);
            self.tab_mut().document.step(direction);
            return Some(words);
        };
        let moved = self.change_prefabs(|editor, project| editor.history.step(project, direction))?;
        self.follow_moves(&moved);
        self.projects[project].forget_levels();
        for tab in self.tabs.iter_mut().filter(|tab| tab.project == project) {
            if tab.document.history().next(direction).is_some_and(|step| step.joined_to == Some(id)) {
                tab.document.step(direction);
            }
        }
        self.report_project_problems(project);
        // It has changed files, perhaps with nothing to see on the canvas.
        self.notices.tell(format!("{verb}: {label}."));
        None
    }
}
