//! Checking a pool's attempts against today's levels, and sorting them by level.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::pool::Pooled;
use super::run::{Run, batch_size};
use super::{Figures, Pool, Runs};
use crate::analysis::Cancellation;
use crate::playback::playtest::{Attempt, Ending, Tester, Vote, version_of};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{counted, excerpt};

/// An attempt that is kept.
pub struct Checked {
    /// The tester's place in the pool, and what to call them.
    pub(super) tester: usize,
    pub name: Arc<str>,
    pub attempt: Arc<Attempt>,
    /// `None` at an older version of the level, where it cannot be checked.
    pub run: Option<Arc<Run>>,
    /// A win with fewer birds than the stored solution.
    pub is_unintended: bool,
}

#[derive(Serialize)]
pub struct Comment {
    pub tester: String,
    pub text: String,
    pub vote: Option<Vote>,
    /// Of an older version of the level.
    pub older: bool,
}

#[derive(Default)]
pub struct LevelSurvey {
    /// Tester by tester, and in the order of play for each.
    pub attempts: Vec<Checked>,
    pub comments: Vec<Comment>,
    pub figures: Figures,
}

#[derive(Default)]
pub struct Survey {
    /// In the order that they were given.
    pub levels: Vec<Arc<LevelSurvey>>,
    pub testers: usize,
    /// What was left out, and why, each with its file.
    pub left_out: Vec<(PathBuf, String)>,
}

/// Today's levels. One that cannot be played has no version, so all attempts at it are of an older one.
struct Today<'a> {
    levels: &'a [(String, Option<Level>)],
    starts: Vec<Option<(String, Game)>>,
    by_key: HashMap<&'a str, usize>,
}

impl Today<'_> {
    fn is_current(&self, index: usize, version: &str) -> bool {
        self.starts[index].as_ref().is_some_and(|(own, _)| own == version)
    }

    /// A level that has been renamed is known by its version.
    fn find(&self, key: &str, version: &str) -> Option<usize> {
        self.by_key
            .get(key)
            .copied()
            .or_else(|| (0..self.starts.len()).find(|index| self.is_current(*index, version)))
    }

    fn start_for(&self, attempt: &Attempt) -> Option<&Game> {
        let index = self.find(&attempt.label.level, &attempt.label.version)?;
        self.starts[index]
            .as_ref()
            .filter(|_| self.is_current(index, &attempt.label.version))
            .map(|(_, game)| game)
    }
}

impl Survey {
    /// `levels` has each level's key. What `runs` lacks is replayed and added to it, and `progress` sees how many
    /// of how many are done. `None` if it is cancelled.
    pub fn of(
        pool: &Pool,
        levels: &[(String, Option<Level>)],
        catalog: &Catalog,
        runs: &mut Runs,
        cancellation: &Cancellation,
        progress: impl Fn([usize; 2]),
    ) -> Option<Self> {
        let start = |(_, level): &(String, Option<Level>)| {
            let level = level
                .as_ref()
                .filter(|level| pool.count() > 0 && level.settings().rules != RuleSetName::Sandbox)?;
            Some((version_of(level, catalog), Game::new(level, catalog).ok()?))
        };
        let by_key = levels.iter().enumerate().map(|(index, (key, _))| (&**key, index)).collect();
        let today = Today { levels, starts: levels.iter().map(start).collect(), by_key };
        let unknown = pool.all().filter(|pooled| !runs.contains_key(&pooled.run_hash));
        let due: BTreeMap<_, _> = unknown
            .filter_map(|pooled| {
                Some((pooled.run_hash, (today.start_for(&pooled.attempt)?, &*pooled.attempt)))
            })
            .collect();
        let due: Vec<_> = due.into_iter().collect();
        for (done, batch) in (0..).step_by(batch_size()).zip(due.chunks(batch_size())) {
            progress([done, due.len()]);
            runs.par_extend(batch.par_iter().with_max_len(1).filter_map(|(hash, (start, attempt))| {
                Some((*hash, Arc::new(Run::of(start, attempt, cancellation)?)))
            }));
        }
        (!cancellation.is_cancelled()).then(|| Self::sorted(pool, &today, runs))
    }

    fn sorted(pool: &Pool, today: &Today<'_>, runs: &Runs) -> Self {
        let mut levels: Vec<LevelSurvey> = today.levels.iter().map(|_| LevelSurvey::default()).collect();
        let (mut left_out, mut strays) = (Vec::new(), BTreeMap::<_, usize>::new());
        for (place, (tester, attempts)) in pool.testers.values().enumerate() {
            let mut attempts: Vec<&Pooled> = attempts.values().collect();
            attempts.sort_by_key(|pooled| pooled.attempt.label.number);
            let (name, mut won, mut last) = (name_of(tester), BTreeSet::new(), None);
            for Pooled { attempt, run_hash, file } in attempts {
                let Some(index) = today.find(&attempt.label.level, &attempt.label.version) else {
                    *strays.entry((file, &attempt.label.level)).or_default() += 1;
                    last = None;
                    continue;
                };
                let run = today.start_for(attempt).and_then(|_| runs.get(run_hash)).cloned();
                if let Some(objection) = run.as_ref().and_then(|run| run.objection_to(attempt)) {
                    left_out.push((
                        PathBuf::clone(file),
                        format!(
                            "attempt {} at {} {objection}, and is left out",
                            attempt.label.number,
                            excerpt(&attempt.label.level)
                        ),
                    ));
                    levels[index].figures.left_out += 1;
                    continue;
                }
                let is_won = attempt.outcome == Ending::Won;
                won.extend(is_won.then_some(index));
                last = run.is_some().then_some(index);
                let intended = today.levels[index]
                    .1
                    .as_ref()
                    .and_then(Level::solution)
                    .map_or(0, |(_, shots)| shots.len());
                let is_unintended = is_won && run.is_some() && attempt.shots.len() < intended;
                levels[index].attempts.push(Checked {
                    tester: place,
                    name: name.clone(),
                    attempt: attempt.clone(),
                    run,
                    is_unintended,
                });
            }
            if let Some(index) = last.filter(|index| !won.contains(index)) {
                levels[index].figures.gave_up += 1;
            }
            add_opinions(tester, &name, today, &mut levels);
        }
        left_out.extend(strays.into_iter().map(|((file, level), count)| {
            (
                PathBuf::clone(file),
                format!(
                    "{} at {} left out, since the project has no such level",
                    counted(count, "attempt"),
                    excerpt(level)
                ),
            )
        }));
        let counted = |mut level: LevelSurvey| {
            level.figures.count(&level.attempts);
            Arc::new(level)
        };
        Self { levels: levels.into_iter().map(counted).collect(), testers: pool.testers.len(), left_out }
    }
}

/// A tester has one vote for a level.
fn add_opinions(tester: &Tester, name: &str, today: &Today<'_>, levels: &mut [LevelSurvey]) {
    let mut voted = BTreeSet::new();
    for opinion in tester.opinions.iter().rev() {
        let Some(index) = today.find(&opinion.level, &opinion.version) else { continue };
        let (level, older) = (&mut levels[index], !today.is_current(index, &opinion.version));
        if let Some(vote) = opinion.vote.filter(|_| !older && voted.insert(index)) {
            level.figures.add_vote(vote);
        }
        if !opinion.comment.trim().is_empty() {
            level.comments.push(Comment {
                tester: name.into(),
                text: opinion.comment.trim().into(),
                vote: opinion.vote,
                older,
            });
        }
    }
}

fn name_of(tester: &Tester) -> Arc<str> {
    match tester.name.trim() {
        "" => format!("Tester {}", tester.id.chars().take(6).collect::<String>()).into(),
        name => name.into(),
    }
}
