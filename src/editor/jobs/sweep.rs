//! The job that rates a level at several values of one of its ranges.

use std::sync::Arc;

use egui::Context;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::task::{Report, Task, Version};
use crate::analysis::{Cancellation, Estimate, Population, Rating, Trials};
use crate::document::{Document, LiveRange};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, StatementId};
use crate::runtime::prefab::Catalog;
use crate::storage;

const VALUES: u32 = 11;

#[derive(Serialize, Deserialize)]
pub struct Sweep {
    versions: Vec<Version>,
    #[serde(with = "storage::by_files")]
    catalog: Arc<Catalog>,
    population: Population,
}

impl Task for Sweep {
    type Update = (usize, Estimate);

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Self::Update>) {
        // A rough curve comes first. The same players meet each value, so luck does not bend it.
        for players in [16, 2].map(|part| self.population.players.div_ceil(part)) {
            for (index, Version(level)) in
                self.versions.iter().enumerate().take_while(|_| !cancellation.is_cancelled())
            {
                let trials = Trials::new(&Game::despite_errors(level, &self.catalog));
                let rating =
                    Rating::of(&trials, Population { players, ..self.population }, cancellation).await;
                report((index, rating.difficulty));
            }
        }
    }
}

pub struct Sweeping {
    pub range: StatementId,
    pub levels: Vec<(f64, Level)>,
    /// For each of those, once it has been rated.
    pub difficulties: Vec<Option<Estimate>>,
    revision: u64,
    job: Job<(usize, Estimate)>,
}

impl Sweeping {
    pub(super) fn start(
        context: &Context,
        document: &Document,
        range: &LiveRange,
        population: Population,
    ) -> Self {
        let (variable, catalog) = (&range.variable, document.catalog().clone());
        let mut values: Vec<_> =
            (0..VALUES).map(|step| variable.value_at(f64::from(step) / f64::from(VALUES - 1))).collect();
        values.dedup();
        let levels: Vec<_> = values
            .into_iter()
            .map(|value| (value, variable.level_at(document.level(), &catalog, value)))
            .collect();
        let versions = levels.iter().map(|(_, level)| Version(level.clone())).collect();
        let job = Job::start(context, Sweep { versions, catalog, population });
        Self {
            range: range.id,
            difficulties: vec![None; levels.len()],
            levels,
            revision: document.revision(),
            job,
        }
    }

    /// Call once a frame. Returns whether it still is of the level.
    pub(super) fn follow(&mut self, document: &Document) -> bool {
        for (index, difficulty) in self.job.take_updates() {
            self.difficulties[index] = Some(difficulty);
        }
        self.revision == document.revision()
    }

    /// Gives the number one of its values. The sweep stays, since the others are unchanged by that.
    pub fn choose(&mut self, index: usize, document: &mut Document) {
        let key = document.range(self.range).map(|range| range.key.clone()).unwrap_or_default();
        document.take_variant(&format!("Set {key}"), &self.levels[index].1);
        self.revision = document.revision();
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn cancel(&self) {
        self.job.cancel();
    }
}
