//! The results of many files, with each attempt once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::playback::playtest::{Attempt, Results, Tester};

#[derive(Clone)]
pub(super) struct Pooled {
    pub attempt: Arc<Attempt>,
    pub run_hash: u64,
    pub file: Arc<PathBuf>,
}

#[derive(Default)]
pub struct Pool {
    /// By the tester's id, and then by the attempt's.
    pub(super) testers: BTreeMap<String, (Tester, BTreeMap<String, Pooled>)>,
}

impl Pool {
    pub fn add(&mut self, results: Results, file: &Path) {
        let (tester, attempts) = self
            .testers
            .entry(results.tester.id.clone())
            .or_insert_with(|| (results.tester.clone(), BTreeMap::new()));
        if results.tester.revision > tester.revision {
            *tester = results.tester;
        }
        let file = Arc::new(file.to_owned());
        for attempt in results.attempts {
            // An attempt that was saved in a pause may have gone on after it.
            if attempts.get(&attempt.label.id).is_none_or(|known| known.attempt.steps < attempt.steps) {
                let pooled =
                    Pooled { run_hash: attempt.run_hash(), attempt: Arc::new(attempt), file: file.clone() };
                attempts.insert(pooled.attempt.label.id.clone(), pooled);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.all().count()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Pooled> {
        self.testers.values().flat_map(|(_, attempts)| attempts.values())
    }
}
