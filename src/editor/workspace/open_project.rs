use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use crate::analysis::TOLERANCE;
use crate::document::PrefabEditor;
use crate::editor::jobs::{PlaytestAnalysis, ProjectAnalysis};
use crate::project::{Campaign, Curve, LevelSource, Location, LookChanges, Project};
use crate::runtime::level::Level;
use crate::storage::FileError;

/// One of a project's levels as it is stored, read when it is first wanted.
pub struct Card {
    pub source: LevelSource,
    level: OnceCell<Result<Level, FileError>>,
}

impl Card {
    pub fn level(&self) -> Result<&Level, &FileError> {
        let read = || {
            // Only the level browser shows the error. A search for a prefab's uses passes over the level.
            let opened = self.source.open().inspect_err(|error| log::warn!("{error}"));
            opened.map(|(_, level)| level)
        };
        self.level.get_or_init(read).as_ref()
    }
}

/// One state of one project's files.
pub type ProjectVersion = (u64, Option<PathBuf>);

/// A project that some tab belongs to.
pub struct OpenProject {
    pub project: Project,
    pub prefab_editor: PrefabEditor,
    pub analysis: ProjectAnalysis,
    pub playtests: PlaytestAnalysis,
    /// While a colour is being picked, or the credits are being typed.
    pub look_draft: LookChanges,
    /// What each fit since the project was opened has replaced.
    pub(super) earlier_skills: Vec<Option<f64>>,
    cards: OnceCell<Vec<Card>>,
    campaign: OnceCell<Campaign>,
    deleted: OnceCell<Vec<[PathBuf; 2]>>,
    pub(super) curve: OnceCell<Curve>,
    /// Counts the changes to its files, for whatever is worked out from them.
    pub generation: u64,
    /// The level that `project` has the pictures of, and the generation in which they were looked for.
    shown: Option<(Option<PathBuf>, u64)>,
}

impl OpenProject {
    pub(super) fn new(project: Project) -> Self {
        Self {
            prefab_editor: PrefabEditor::new(&project),
            project,
            shown: None,
            analysis: ProjectAnalysis::default(),
            playtests: PlaytestAnalysis::default(),
            look_draft: LookChanges::new(),
            earlier_skills: Vec::new(),
            cards: OnceCell::new(),
            campaign: OnceCell::new(),
            deleted: OnceCell::new(),
            curve: OnceCell::new(),
            generation: 0,
        }
    }

    pub fn version(&self) -> ProjectVersion {
        (self.generation, self.project.root().map(Into::into))
    }

    /// In the order of play.
    pub fn cards(&self) -> &[Card] {
        self.cards.get_or_init(|| {
            let sources = self.project.listing().levels.into_iter();
            sources.map(|source| Card { source, level: OnceCell::new() }).collect()
        })
    }

    pub fn campaign(&self) -> &Campaign {
        self.campaign.get_or_init(|| {
            self.project.campaign(self.cards().iter().map(|card| card.source.clone()).collect())
        })
    }

    /// Where each deleted level is now, and where it was.
    pub fn deleted(&self) -> &[[PathBuf; 2]] {
        self.deleted.get_or_init(|| self.project.deleted_levels())
    }

    pub fn curve(&self) -> &Curve {
        self.curve.get_or_init(|| self.project.order().0.file.curve())
    }

    /// The difficulty that the curve wants of the level at `index`, if its rating is clearly another.
    pub fn missed_target(&self, index: usize) -> Option<f64> {
        let rated = self.analysis.verdicts.get(self.cards().get(index)?.source.path())?.difficulty()?;
        (*self.curve().get(index)?)
            .filter(|target| (rated.value - target).abs() > TOLERANCE.max(rated.margin()))
    }

    pub(super) fn show_level(&mut self, path: Option<&Path>) {
        let shown = Some((path.map(Path::to_owned), self.generation));
        if self.shown != shown {
            self.shown = shown;
            let location = path.map(|path| Location::of(self.project.storage(), path)).unwrap_or_default();
            if let Cow::Owned(project) = self.project.for_level(&location) {
                self.project = project;
            }
        }
    }

    pub(super) fn forget_levels(&mut self) {
        self.cards.take();
        self.campaign.take();
        self.deleted.take();
        // The built-in levels have no file to read it from again.
        if self.project.root().is_some() {
            self.curve.take();
        }
        self.generation += 1;
    }
}
