//! The task that gives each of a project's levels a verdict.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::task::{Files, Report, Task, Version};
use crate::analysis::{
    Cache, Cancellation, DEFAULT_BUDGET, Estimate, FIRST_BATCH, LevelKey, Population, Rating, Verdicts,
    can_be_analysed, overlapped,
};
use crate::project::LevelSource;
use crate::runtime::game::Game;
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;
use crate::storage::{self, Storage};

/// For a rough verdict, the search is this short.
const ROUGH_BUDGET: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    HasErrors,
    Runs {
        stands: bool,
        /// Whether a win was found. `None` with no solver, and while only a short search has found none.
        is_solved: Option<bool>,
        /// Whether its `@solution` wins, if it has one.
        stored_wins: Option<bool>,
        /// `None` unless it has a goal and moves.
        rating: Option<Arc<Rating>>,
    },
}

impl Verdict {
    pub fn rating(&self) -> Option<&Rating> {
        if let Self::Runs { rating, .. } = self { rating.as_deref() } else { None }
    }

    pub fn difficulty(&self) -> Option<Estimate> {
        self.rating().map(|rating| rating.difficulty)
    }

    /// The verdict's problem in words, if it has one.
    pub fn problem(&self) -> Option<&'static str> {
        match self {
            Self::HasErrors => Some("has errors"),
            Self::Runs { stands: false, .. } => Some("does not stand"),
            Self::Runs { is_solved: Some(false), .. } => Some("has no solution found"),
            Self::Runs { stored_wins: Some(false), .. } => Some("has a solution that no longer wins"),
            Self::Runs { .. } => None,
        }
    }

    fn change_from(&self, before: &Self) -> Option<Change> {
        let (
            &Self::Runs { stands: stood, is_solved: was_solved, stored_wins: stored_won, .. },
            &Self::Runs { stands, is_solved, stored_wins, .. },
        ) = (before, self)
        else {
            // A level that uses a new prefab would have errors without it, but never had them.
            return (*before != Self::HasErrors)
                .then(|| Change { words: "now has errors".into(), is_good: false });
        };
        let (words, is_good) = match (was_solved.zip(is_solved), before.difficulty().zip(self.difficulty())) {
            _ if stood && !stands => ("no longer stands".into(), false),
            (Some((true, false)), _) => ("now has no solution found".into(), false),
            _ if stored_won.zip(stored_wins) == Some((true, false)) => {
                ("now has a solution that no longer wins".into(), false)
            }
            _ if stands && !stood => ("now stands".into(), true),
            (Some((false, true)), _) => ("can now be won".into(), true),
            (_, Some((from, to))) if to.differs_from(from) => {
                let way = if to.value > from.value { "harder" } else { "easier" };
                (format!("got {way}, from {:.2} to {:.2}", from.value, to.value), false)
            }
            _ => return None,
        };
        Some(Change { words, is_good })
    }
}

/// What a change of prefabs has done to a level.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub words: String,
    pub is_good: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Prefabs(#[serde(with = "storage::by_files")] pub Arc<Catalog>);

#[derive(Serialize, Deserialize)]
pub struct Checking {
    /// Until they are read. One that is open has its unsaved form.
    #[serde(skip)]
    pub sources: Vec<(LevelSource, Option<Level>)>,
    /// `None` for one that cannot be read.
    pub levels: Vec<(PathBuf, Option<Version>)>,
    pub prefabs: Prefabs,
    /// Those before a change, to tell what it has done.
    pub earlier: Option<Prefabs>,
    /// Whether every level is checked, first roughly, and not only those that the change affects.
    pub is_whole: bool,
    pub population: Population,
    pub cache: Cache,
}

impl Checking {
    fn read(&mut self, cancellation: &Cancellation) {
        for (source, open) in self.sources.drain(..).take_while(|_| !cancellation.is_cancelled()) {
            let level = open.or_else(|| source.open().ok().map(|(_, level)| level));
            self.levels.push((source.path().into(), level.map(Version)));
        }
    }

    /// The earlier prefabs, if `level` played otherwise with them.
    fn earlier_for(&self, level: &Level) -> Option<&Catalog> {
        let earlier = &*self.earlier.as_ref()?.0;
        (LevelKey::of(level, earlier) != LevelKey::of(level, &self.prefabs.0)).then_some(earlier)
    }

    async fn verdict(
        &self,
        level: &Level,
        catalog: &Catalog,
        is_rough: bool,
        cancellation: &Cancellation,
    ) -> Verdict {
        let Ok(start) = Game::new(level, catalog) else { return Verdict::HasErrors };
        let (verdicts, stored) = (Verdicts::new(level, &start, &self.cache), level.stored_moves());
        let stands = verdicts.stands(cancellation).await;
        if !can_be_analysed(&start) {
            return Verdict::Runs { stands, is_solved: None, stored_wins: None, rating: None };
        }
        let stored_wins =
            if stored.is_empty() { None } else { Some(verdicts.wins(stored, cancellation).await) };
        let (rating, budget) = match is_rough {
            true => (verdicts.rough_rating(self.population, FIRST_BATCH, cancellation).await, ROUGH_BUDGET),
            false => (verdicts.rating(self.population, cancellation, |_| {}).await, DEFAULT_BUDGET),
        };
        let is_solved = stored_wins == Some(true)
            || rating.difficulty.value < 1.0
            || !rating.reasons.approaches.is_empty()
            || verdicts.is_solved(budget, stored, cancellation).await;
        let is_solved = (is_solved || !is_rough).then_some(is_solved);
        Verdict::Runs { stands, is_solved, stored_wins, rating: Some(Arc::new(rating)) }
    }
}

impl Task for Checking {
    /// A level, its verdict, and how that differs from before the prefabs changed.
    type Update = (PathBuf, Verdict, Option<Change>);

    async fn run(mut self, cancellation: &Cancellation, report: Report<'_, Self::Update>) {
        self.read(cancellation);
        let (catalog, goes_on) = (&*self.prefabs.0, || !cancellation.is_cancelled());
        let rough = async |(_, level): &(PathBuf, Option<Version>)| match level {
            Some(Version(level)) => self.verdict(level, catalog, true, cancellation).await,
            None => Verdict::HasErrors,
        };
        for batch in
            self.levels.chunks(rayon::current_num_threads()).take_while(|_| self.is_whole && goes_on())
        {
            for ((path, _), verdict) in batch.iter().zip(overlapped(batch, cancellation, &rough).await) {
                report((path.clone(), verdict, None));
            }
        }
        let read = self.levels.iter().filter_map(|(path, level)| Some((path, &level.as_ref()?.0)));
        let mut levels: Vec<_> = read.map(|(path, level)| (path, level, self.earlier_for(level))).collect();
        levels.retain(|(.., earlier)| self.is_whole || earlier.is_some());
        levels.sort_by_key(|(.., earlier)| earlier.is_none());
        for (path, level, earlier) in levels.into_iter().take_while(|_| goes_on()) {
            let now = self.verdict(level, catalog, false, cancellation).await;
            let change = match earlier {
                Some(earlier) => now.change_from(&self.verdict(level, earlier, false, cancellation).await),
                None => None,
            };
            report((path.clone(), now, change));
        }
    }

    fn pack(&mut self) -> Files {
        self.read(&Cancellation::default());
        let (levels, mut keys) = (self.levels.iter().filter_map(|(_, level)| level.as_ref()), Vec::new());
        for Version(level) in levels {
            keys.extend(
                self.earlier.iter().chain([&self.prefabs]).map(|prefabs| LevelKey::of(level, &prefabs.0)),
            );
        }
        self.cache.files_about(&keys)
    }

    fn unpack(&mut self, storage: &Storage) {
        self.cache.move_to(storage);
    }
}
