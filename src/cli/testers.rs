//! What a project's own testers made of its levels.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pollster::FutureExt as _;

use crate::analysis::{Cancellation, FirstTries};
use crate::playtests::{CurrentLevels, PlaytestFolder};
use crate::project::Project;
use crate::storage::{PLAYTESTS, Storage};

#[derive(Default)]
pub struct Testers(BTreeMap<PathBuf, FirstTries>);

impl Testers {
    /// `topple playtests` names the results that cannot be used.
    pub fn of(project: &Project) -> Self {
        let storage = Storage::disk();
        let Some(root) = project.root().filter(|root| storage.is_folder(&root.join(PLAYTESTS))) else {
            return Self::default();
        };
        let campaign = project.campaign(project.listing().levels);
        let levels: Vec<_> =
            campaign.levels.iter().map(|level| (level.key(), level.source.read().ok())).collect();
        let current =
            CurrentLevels { levels: &levels, renames: &campaign.renames, catalog: project.catalog() };
        let mut folder = PlaytestFolder::default();
        folder.read(storage, root, &campaign.id, &[]);
        let report = folder
            .report(storage, root, &current, &Cancellation::default(), |_| {})
            .block_on()
            .unwrap_or_default();
        let paths = campaign.levels.iter().map(|level| storage.resolved(level.source.path()));
        Self(paths.zip(report.levels.iter().map(|level| level.figures.first_tries())).collect())
    }

    pub fn of_level(&self, path: &Path) -> FirstTries {
        self.0.get(&Storage::disk().resolved(path)).copied().unwrap_or_default()
    }
}
