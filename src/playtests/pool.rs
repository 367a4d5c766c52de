//! The results of many files, with each attempt and each comment once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::playback::LevelRef;
use crate::playback::playtest::{Attempt, Opinion, Results, Tester};

#[derive(Clone)]
pub(super) struct Pooled {
    pub attempt: Arc<Attempt>,
    pub run_hash: u64,
    pub file: Arc<PathBuf>,
}

#[derive(Default)]
pub(super) struct PooledTester {
    /// As each of their files has them, the latest first.
    files: Vec<Tester>,
    /// By their ids.
    attempts: BTreeMap<String, Pooled>,
}

#[derive(Default)]
pub struct Pool {
    /// By their ids.
    pub(super) testers: BTreeMap<String, PooledTester>,
}

impl Pool {
    pub fn add(&mut self, results: Results, file: &Path) {
        let PooledTester { files, attempts } = self.testers.entry(results.tester.id.clone()).or_default();
        files.push(results.tester);
        files.sort_by_key(|tester| Reverse(tester.revision));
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

    pub(super) fn all(&self) -> impl Iterator<Item = &Pooled> {
        self.testers.values().flat_map(|tester| tester.attempts.values())
    }
}

impl PooledTester {
    pub fn shown_name(&self) -> String {
        match self.files.first() {
            Some(latest) if !latest.name.trim().is_empty() => latest.name.trim().into(),
            latest => format!("Tester {:.6}", latest.map_or("", |latest| &latest.id)),
        }
    }

    pub fn in_order(&self) -> Vec<&Pooled> {
        let mut attempts: Vec<_> = self.attempts.values().collect();
        attempts.sort_by_key(|pooled| pooled.attempt.label.number);
        attempts
    }

    /// The levels of their attempts in order, and each that they spoke of by itself.
    pub fn histories(&self) -> impl Iterator<Item = Vec<&LevelRef>> {
        let played = self.in_order().into_iter().map(|pooled| &pooled.attempt.label.level).collect();
        let judged = self.files.iter().flat_map(|file| &file.opinions).map(|opinion| vec![&opinion.level]);
        judged.chain([played])
    }

    /// The latest first. Only the latest at a level keeps its vote, and a comment that a later one goes on from is blank.
    pub fn opinions(&self) -> Vec<Opinion> {
        let (mut opinions, mut judged) = (Vec::new(), BTreeSet::new());
        let mut said: HashMap<&LevelRef, Vec<&str>> = HashMap::new();
        for Opinion { level, vote, comment } in self.files.iter().flat_map(|file| file.opinions.iter().rev())
        {
            let (later, comment) = (said.entry(level).or_default(), comment.trim());
            let is_new = !later.iter().any(|later| later.starts_with(comment));
            later.extend(is_new.then_some(comment));
            opinions.push(Opinion {
                level: level.clone(),
                vote: vote.filter(|_| !judged.contains(level)),
                comment: if is_new { comment.into() } else { String::new() },
            });
            judged.insert(level);
        }
        opinions
    }
}
