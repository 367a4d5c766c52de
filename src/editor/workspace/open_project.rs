use std::cell::OnceCell;

use crate::document::PrefabEditor;
use crate::editor::jobs::ProjectAnalysis;
use crate::project::{FileError, LevelSource, Project};
use crate::runtime::level::Level;

/// One of a project's levels as it is on disk, read when it is first wanted.
pub struct Card {
    pub source: LevelSource,
    level: OnceCell<Result<Level, FileError>>,
}

impl Card {
    pub fn level(&self) -> Result<&Level, &FileError> {
        self.level.get_or_init(|| self.source.open().map(|(_, level)| level)).as_ref()
    }
}

/// A project that some tab belongs to.
pub struct OpenProject {
    pub project: Project,
    pub prefab_editor: PrefabEditor,
    pub analysis: ProjectAnalysis,
    cards: OnceCell<Vec<Card>>,
    /// Counts the changes on disk, for whatever is worked out from the files.
    pub generation: u64,
}

impl OpenProject {
    pub(super) fn new(project: Project) -> Self {
        Self {
            project,
            prefab_editor: PrefabEditor::default(),
            analysis: ProjectAnalysis::default(),
            cards: OnceCell::new(),
            generation: 0,
        }
    }

    /// In the order of play.
    pub fn cards(&self) -> &[Card] {
        self.cards.get_or_init(|| {
            self.project.levels().into_iter().map(|source| Card { source, level: OnceCell::new() }).collect()
        })
    }

    pub(super) fn forget_levels(&mut self) {
        self.cards.take();
        self.generation += 1;
    }
}
