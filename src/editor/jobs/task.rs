//! What a job does, as plain data that can go to a thread or to a browser's worker.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::analysis::{Cache, Cancellation, LevelKey, Verdicts};
use crate::document::Document;
use crate::runtime::game::Game;
use crate::runtime::level::{self, Level};
use crate::runtime::prefab::Catalog;
use crate::storage::{self, Storage};

/// Those that go with a task to a worker, and where they are. What the task writes comes back there.
pub type Files = Option<(Storage, Vec<PathBuf>)>;
pub type Report<'a, T> = &'a (dyn Fn(T) + Sync);

/// Each is listed in `worker.rs`. Its updates may depend on nothing but the task and its files, since every member of
/// a team must give the same ones.
pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    type Update: Serialize + DeserializeOwned + Send + 'static;
    /// Whether it has batches that a team can share.
    const IS_PARALLEL: bool = true;
    /// Where there are threads, whether its batches stay out of the way of other tasks'.
    const HAS_OWN_THREADS: bool = false;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Self::Update>);

    /// Before it leaves for a worker, which cannot reach the editor's files.
    fn pack(&mut self) -> Files {
        None
    }

    /// In the worker, where `storage` has the files that were packed.
    fn unpack(&mut self, _storage: &Storage) {}
}

/// A level, where a task has several.
#[derive(Clone, Serialize, Deserialize)]
pub struct Version(#[serde(with = "level::with_ids")] pub Level);

/// A level in play. Its tasks on threads share its trials.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    #[serde(with = "level::with_ids")]
    pub level: Level,
    #[serde(with = "storage::by_files")]
    pub catalog: Arc<Catalog>,
    pub cache: Cache,
    #[serde(skip)]
    pub shared: SharedVerdicts,
}

/// Made by whoever needs them first.
pub type SharedVerdicts = Arc<OnceLock<Verdicts>>;

impl Subject {
    pub fn new(level: Level, catalog: &Arc<Catalog>, cache: &Cache) -> Self {
        Self { level, catalog: catalog.clone(), cache: cache.clone(), shared: Arc::default() }
    }

    pub fn of(document: &Document, cache: &Cache) -> Self {
        Self::new(document.level().clone(), document.catalog(), cache)
    }

    pub fn start(&self) -> Game {
        Game::despite_errors(&self.level, &self.catalog)
    }

    pub fn verdicts(&self) -> &Verdicts {
        self.shared.get_or_init(|| Verdicts::new(&self.level, &self.start(), &self.cache))
    }

    pub fn cached_files(&self) -> Files {
        self.cache.files_about(&[LevelKey::of(&self.level, &self.catalog)])
    }
}

/// [`Task::pack`] and [`Task::unpack`], for a task that has its [`Subject`] in this field.
macro_rules! takes_cached_verdicts {
    ($($field:ident).+) => {
        fn pack(&mut self) -> super::task::Files {
            self.$($field).+.cached_files()
        }

        fn unpack(&mut self, storage: &crate::storage::Storage) {
            self.$($field).+.cache.move_to(storage);
        }
    };
}
pub(super) use takes_cached_verdicts;
