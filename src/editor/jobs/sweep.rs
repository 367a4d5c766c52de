//! The job that rates a level at several values of one of its ranges.

use egui::Context;

use super::job::Job;
use crate::analysis::{Estimate, Population, Rating, Trials};
use crate::document::{Document, LiveRange};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, StatementId};

const VALUES: u32 = 11;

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
        let rated = levels.clone();
        let job = Job::start(context, move |cancellation, report| {
            // A rough curve comes first. The same players meet each value, so luck does not bend it.
            for players in [population.players.div_ceil(16), population.players.div_ceil(2)] {
                for (index, (_, level)) in
                    rated.iter().enumerate().take_while(|_| !cancellation.is_cancelled())
                {
                    let start = Game::despite_errors(level, &catalog);
                    let rating =
                        Rating::of(&Trials::new(&start), Population { players, ..population }, cancellation);
                    report((index, rating.difficulty));
                }
            }
        });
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
        self.job.cancellation.cancel();
    }
}
