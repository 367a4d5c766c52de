//! Checking a pool's attempts against today's levels, and sorting them by level.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pool::{Pooled, PooledTester};
use super::run::Run;
use super::{Checked, Figures, Pool, Runs};
use crate::analysis::{Cancellation, batch_size, in_parallel};
use crate::playback::playtest::{Ending, Vote, version_of};
use crate::playback::{LevelRef, Renames, find_levels};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, Move, RuleSetName};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{counted, excerpt};

/// A project's levels as they are today.
pub struct CurrentLevels<'a> {
    /// Each one's key, and the level unless its file cannot be read.
    pub levels: &'a [(String, Option<Level>)],
    pub renames: &'a Renames,
    pub catalog: &'a Catalog,
}

#[derive(Serialize, Deserialize)]
pub struct Comment {
    pub tester: String,
    pub text: String,
    pub vote: Option<Vote>,
    /// Of an older version of the level.
    pub older: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct LevelReport {
    /// Tester by tester, and in the order of play for each.
    pub attempts: Vec<Checked>,
    pub comments: Vec<Comment>,
    pub figures: Figures,
    /// The level has more than birds and pigs, so its words are about moves.
    is_puzzle: bool,
}

/// The results of a level that the project no longer has, or that cannot be recognised.
#[derive(Default, Serialize, Deserialize)]
pub struct Unmatched {
    pub attempts: usize,
    pub comments: Vec<Comment>,
}

#[derive(Default)]
pub struct PlaytestReport {
    /// In the order that they were given.
    pub levels: Vec<Arc<LevelReport>>,
    /// By the keys that they were played under.
    pub unmatched: BTreeMap<String, Unmatched>,
    pub testers: usize,
    /// What was left out, and why, each with its file.
    pub left_out: Vec<(PathBuf, String)>,
    /// The attempts that no file has, each with a file of their tester.
    pub missing: Vec<(PathBuf, String)>,
}

/// Today's levels, and which of them each that was played is.
struct Matching<'a> {
    /// Each with its game, unless it has errors. Only those that can be won have a version.
    levels: Vec<(LevelRef, Option<Game>)>,
    places: HashMap<&'a LevelRef, usize>,
}

impl<'a> Matching<'a> {
    fn of(pool: &'a Pool, &CurrentLevels { levels, renames, catalog }: &CurrentLevels<'_>) -> Self {
        let start = |(key, level): &(String, Option<Level>)| {
            let level = level.as_ref().filter(|_| !pool.testers.is_empty());
            let game = level.and_then(|level| Game::new(level, catalog).ok());
            let can_be_won = game.as_ref().is_some_and(|game| game.settings().rules != RuleSetName::Sandbox);
            let version = level.filter(|_| can_be_won).map(|level| version_of(level, catalog));
            (renames.level_ref(key.clone(), version.unwrap_or_default()), game)
        };
        let levels: Vec<_> = levels.iter().map(start).collect();
        let current: Vec<_> = levels.iter().map(|(level, _)| level.clone()).collect();
        let histories: Vec<_> = pool.testers.values().flat_map(PooledTester::histories).collect();
        Self { places: find_levels(&current, renames, &histories), levels }
    }

    /// The game that `played` was, if its level is still the same.
    fn start_of(&self, played: &LevelRef) -> Option<&Game> {
        let (level, game) = &self.levels[*self.places.get(played)?];
        game.as_ref().filter(|_| level.content().is_some() && level.content() == played.content())
    }

    fn has_errors(&self, index: usize) -> bool {
        self.levels[index].1.is_none()
    }
}

impl LevelReport {
    /// Its figures in words, each with whether it is a warning.
    pub fn sentences(&self) -> Vec<(String, bool)> {
        self.figures.sentences(self.is_puzzle)
    }

    /// The moves of each attempt at the level as it is, and whether it won.
    pub fn moves(&self) -> impl Iterator<Item = (Vec<Move>, bool)> {
        self.attempts.iter().filter(|checked| checked.run.is_some()).map(|checked| {
            let moves = checked.attempt.shots.iter().filter_map(|made| made.parse().ok());
            (moves.collect(), checked.attempt.outcome == Ending::Won)
        })
    }
}

impl PlaytestReport {
    /// What `runs` lacks is replayed and added to it, and `progress` sees how many of how many are done. `None` if it
    /// is cancelled.
    pub async fn of(
        pool: &Pool,
        current: &CurrentLevels<'_>,
        runs: &mut Runs,
        cancellation: &Cancellation,
        progress: impl Fn([usize; 2]),
    ) -> Option<Self> {
        let matching = Matching::of(pool, current);
        let unknown = pool.all().filter(|pooled| !runs.contains_key(&pooled.run_hash));
        let due: BTreeMap<_, _> = unknown
            .filter_map(|pooled| {
                Some((pooled.run_hash, (matching.start_of(&pooled.attempt.label.level)?, &*pooled.attempt)))
            })
            .collect();
        let due: Vec<_> = due.into_iter().collect();
        let size = batch_size(cancellation);
        for (done, batch) in (0..).step_by(size).zip(due.chunks(size)) {
            progress([done, due.len()]);
            let replay = |(hash, (start, attempt)): &(u64, (&Game, &_))| {
                Some((*hash, Arc::new(Run::of(start, attempt, cancellation)?)))
            };
            runs.extend(in_parallel(batch, None, cancellation, replay).await.into_iter().flatten());
        }
        if cancellation.is_cancelled() {
            return None;
        }
        let mut sorter = Sorter {
            current,
            matching: &matching,
            runs,
            levels: current.levels.iter().map(|_| LevelReport::default()).collect(),
            report: Self { testers: pool.testers.len(), ..Self::default() },
        };
        for (place, tester) in pool.testers.values().enumerate() {
            sorter.add_attempts(place, tester);
            sorter.add_opinions(tester);
        }
        let counted = |(mut level, (_, game)): (LevelReport, &(LevelRef, Option<Game>))| {
            level.is_puzzle = game.as_ref().is_some_and(|game| !game.is_plain_slingshot());
            level.figures.count(&level.attempts);
            Arc::new(level)
        };
        Some(Self {
            levels: sorter.levels.into_iter().zip(&matching.levels).map(counted).collect(),
            ..sorter.report
        })
    }
}

/// Deals each tester's results out to the levels.
struct Sorter<'a> {
    current: &'a CurrentLevels<'a>,
    matching: &'a Matching<'a>,
    runs: &'a Runs,
    levels: Vec<LevelReport>,
    report: PlaytestReport,
}

impl Sorter<'_> {
    fn add_attempts(&mut self, place: usize, tester: &PooledTester) {
        let name: Arc<str> = tester.shown_name().into();
        let (mut won, mut last, mut spoiled) = (BTreeSet::new(), None, BTreeSet::new());
        let (mut next_number, mut has_gap, mut strays) = (1, false, BTreeMap::<_, usize>::new());
        for Pooled { attempt, run_hash, file } in tester.in_order() {
            let (number, played) = (attempt.label.number, &attempt.label.level);
            if number > next_number && !std::mem::replace(&mut has_gap, true) {
                let warning = format!(
                    "attempt {next_number} of {} is missing, so the levels that they began after it get no first-try figure from them",
                    excerpt(&name)
                );
                self.report.missing.push((PathBuf::clone(file), warning));
            }
            next_number = number.saturating_add(1);
            let Some(&index) = self.matching.places.get(played) else {
                self.report.unmatched.entry(played.key.clone()).or_default().attempts += 1;
                *strays.entry((file, &played.key)).or_default() += 1;
                last = None;
                continue;
            };
            if self.matching.has_errors(index) {
                self.levels[index].figures.unchecked += 1;
                last = None;
                continue;
            }
            let run = self.matching.start_of(played).and_then(|_| self.runs.get(run_hash));
            let run = run.filter(|run| !run.is_changed_by_simulation(attempt)).cloned();
            if let Some(objection) = run.as_ref().and_then(|run| run.objection_to(attempt)) {
                let cause =
                    format!("attempt {number} at {} {objection}, and is left out", excerpt(&played.key));
                self.report.left_out.push((PathBuf::clone(file), cause));
                self.levels[index].figures.left_out += 1;
                spoiled.insert(index);
                last = None;
                continue;
            }
            // A win at an older version says nothing of this one.
            let is_won = attempt.outcome == Ending::Won && run.is_some();
            won.extend(is_won.then_some(index));
            last = run.is_some().then_some(index);
            let solution = self.current.levels[index].1.as_ref().and_then(Level::solution);
            self.levels[index].attempts.push(Checked {
                tester: place,
                name: name.clone(),
                attempt: attempt.clone(),
                run,
                is_unintended: is_won
                    && solution.is_some_and(|(_, stored)| attempt.shots.len() < stored.moves().len()),
                follows_gap: has_gap || spoiled.contains(&index),
            });
        }
        if let Some(index) = last.filter(|index| !won.contains(index)) {
            self.levels[index].figures.gave_up += 1;
        }
        for ((file, key), count) in strays {
            let (attempts, key) = (counted(count, "attempt"), excerpt(key));
            let cause = format!("{attempts} at {key} shown apart, since the project has no such level");
            self.report.left_out.push((PathBuf::clone(file), cause));
        }
    }

    /// A tester has one vote for a level.
    fn add_opinions(&mut self, tester: &PooledTester) {
        let mut voted = BTreeSet::new();
        for opinion in tester.opinions() {
            let index = self.matching.places.get(&opinion.level).copied();
            let is_current = self.matching.start_of(&opinion.level).is_some();
            if let Some((index, vote)) =
                index.zip(opinion.vote).filter(|(index, _)| is_current && voted.insert(*index))
            {
                self.levels[index].figures.add_vote(vote);
            }
            if opinion.comment.is_empty() {
                continue;
            }
            let older = !is_current && index.is_some_and(|index| !self.matching.has_errors(index));
            let comments = match index {
                Some(index) => &mut self.levels[index].comments,
                None => &mut self.report.unmatched.entry(opinion.level.key.clone()).or_default().comments,
            };
            comments.push(Comment {
                tester: tester.shown_name(),
                text: opinion.comment,
                vote: opinion.vote,
                older,
            });
        }
    }
}
