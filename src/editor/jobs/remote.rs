//! The page's end of a job that workers do. `worker.rs` is the other end.

use std::any::type_name;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use egui::{Context, Id};
use serde::{Deserialize, Serialize};

use super::job::note_failure;
use super::task::Task;
use crate::storage::{Entries, Storage};

/// Runs packed tasks away from the editor's memory.
pub trait WorkerPool: Send + Sync {
    /// A task that `is_parallel` gets a team. Returns what [`Self::cancel`] knows the job by.
    fn start(&self, task: Vec<u8>, is_parallel: bool, replies: Sender<Reply>) -> u32;
    fn cancel(&self, job: u32);
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    /// A [`Progress`].
    Progress(#[serde(with = "serde_bytes")] Vec<u8>),
    Trials(usize),
    Done,
    Failed(String),
}

/// An update, if there is one, and what the task has written since the last.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress<T> {
    pub update: Option<T>,
    pub written: Entries,
}

#[derive(Clone)]
pub struct Workers(pub Arc<dyn WorkerPool>);

impl Workers {
    /// From now on, every job goes to these.
    pub fn put_in_force(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub(super) fn in_force(context: &Context) -> Option<Self> {
        context.data(|data| data.get_temp(Id::NULL))
    }
}

/// Packs a task and sends it off. Returns its number, and where its files are.
type Dispatch =
    Box<dyn FnOnce(&dyn WorkerPool) -> Result<(u32, Option<Storage>), rmp_serde::encode::Error> + Send>;

pub(super) struct Remote<T> {
    context: Context,
    workers: Workers,
    /// Until its pause is over, with when that is.
    waiting: Option<(f64, Dispatch)>,
    number: Option<u32>,
    storage: Option<Storage>,
    replies: Receiver<Reply>,
    read: fn(&[u8]) -> Result<Progress<T>, rmp_serde::decode::Error>,
    pub trials: usize,
    /// Once it has ended.
    pub has_succeeded: Option<bool>,
    is_cancelled: std::cell::Cell<bool>,
}

impl<T> Remote<T> {
    pub fn start<K: Task<Update = T>>(
        context: &Context,
        workers: Workers,
        pause: Duration,
        mut task: K,
    ) -> Self {
        let (sender, replies) = channel();
        let dispatch: Dispatch = Box::new(move |pool| {
            let (storage, paths) = task.pack().unzip();
            let files = storage.as_ref().zip(paths).map(|(storage, paths)| storage.entries_at(paths));
            let mut packed = rmp_serde::to_vec(&(type_name::<K>(), files.unwrap_or_default()))?;
            rmp_serde::encode::write(&mut packed, &task)?;
            Ok((pool.start(packed, K::IS_PARALLEL, sender), storage))
        });
        let mut remote = Self {
            context: context.clone(),
            workers,
            waiting: Some((context.time() + pause.as_secs_f64(), dispatch)),
            number: None,
            storage: None,
            replies,
            read: read::<K>,
            trials: 0,
            has_succeeded: None,
            is_cancelled: false.into(),
        };
        remote.dispatch_when_due();
        remote
    }

    fn dispatch_when_due(&mut self) {
        let now = self.context.time();
        if let Some((_, dispatch)) = self.waiting.take_if(|(due, _)| *due <= now) {
            match dispatch(&*self.workers.0) {
                Ok((number, storage)) => (self.number, self.storage) = (Some(number), storage),
                Err(error) => self.fail(&error.to_string()),
            }
        } else if let Some((due, _)) = &self.waiting {
            self.context.request_repaint_after_secs((due - now) as f32);
        }
    }

    pub fn take_updates(&mut self) -> Vec<T> {
        let mut updates = Vec::new();
        if self.is_cancelled.get() {
            return updates;
        }
        self.dispatch_when_due();
        while let Ok(reply) = self.replies.try_recv() {
            match reply {
                Reply::Progress(bytes) => match (self.read)(&bytes) {
                    Ok(Progress { update, written }) => {
                        updates.extend(update);
                        // Tasks write only caches.
                        let put =
                            self.storage.as_ref().map(|storage| storage.put_entries(Path::new(""), written));
                        put.unwrap_or(Ok(())).unwrap_or_else(|error| error.log());
                    }
                    Err(error) => self.fail(&error.to_string()),
                },
                Reply::Trials(trials) => self.trials = self.trials.max(trials),
                Reply::Done => _ = self.has_succeeded.get_or_insert(true),
                Reply::Failed(cause) => self.fail(&cause),
            }
        }
        updates
    }

    fn fail(&mut self, cause: &str) {
        note_failure(&self.context, cause);
        self.has_succeeded = Some(false);
        self.cancel();
    }

    pub fn cancel(&self) {
        if let Some(number) = self.number.filter(|_| !self.is_cancelled.get()) {
            self.workers.0.cancel(number);
        }
        self.is_cancelled.set(true);
    }
}

fn read<K: Task>(bytes: &[u8]) -> Result<Progress<K::Update>, rmp_serde::decode::Error> {
    rmp_serde::from_slice(bytes)
}
