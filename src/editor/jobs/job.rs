//! A task that is under way: on a thread, or with a browser's workers.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Context, Id};
use pollster::FutureExt as _;

use super::remote::{Remote, Workers};
use super::task::Task;
use crate::analysis::Cancellation;

/// It reports as it goes. Dropping it cancels it.
pub struct Job<T> {
    cancellation: Arc<Cancellation>,
    /// `None` once it has ended.
    runner: Option<Runner<T>>,
    /// It panicked, which leaves the editor running.
    pub has_failed: bool,
}

enum Runner<T> {
    /// It ends with whether the work was done.
    Thread(JoinHandle<bool>, Receiver<T>),
    Workers(Remote<T>),
}

impl<T: Send + 'static> Job<T> {
    pub fn start(context: &Context, task: impl Task<Update = T>) -> Self {
        Self::start_after(context, Duration::ZERO, task)
    }

    /// If it is cancelled within the `pause`, it costs nothing.
    pub fn start_after(context: &Context, pause: Duration, task: impl Task<Update = T>) -> Self {
        let cancellation = Arc::new(Cancellation::default());
        let runner = match Workers::in_force(context) {
            Some(workers) => Runner::Workers(Remote::start(context, workers, pause, task)),
            None => on_thread(context.clone(), cancellation.clone(), pause, task),
        };
        Self { cancellation, runner: Some(runner), has_failed: false }
    }

    pub fn take_updates(&mut self) -> Vec<T> {
        let (updates, has_ended) = match &mut self.runner {
            None => return Vec::new(),
            Some(Runner::Thread(thread, updates)) => {
                let has_ended = thread.is_finished();
                (updates.try_iter().collect(), has_ended)
            }
            Some(Runner::Workers(remote)) => (remote.take_updates(), remote.has_succeeded.is_some()),
        };
        match self.runner.take_if(|_| has_ended) {
            Some(Runner::Thread(thread, _)) => self.has_failed = !thread.join().unwrap_or(false),
            Some(Runner::Workers(remote)) => self.has_failed = remote.has_succeeded == Some(false),
            None => {}
        }
        updates
    }

    /// Until its last update has been taken.
    pub fn is_running(&self) -> bool {
        self.runner.is_some() && !self.is_cancelled()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancellation.is_cancelled()
    }

    /// How many have been simulated so far.
    pub fn trials(&self) -> usize {
        if let Some(Runner::Workers(remote)) = &self.runner {
            remote.trials
        } else {
            self.cancellation.trials()
        }
    }
}

impl<T> Job<T> {
    pub fn cancel(&self) {
        self.cancellation.cancel();
        if let Some(Runner::Workers(remote)) = &self.runner {
            remote.cancel();
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn on_thread<K: Task>(
    context: Context,
    cancellation: Arc<Cancellation>,
    pause: Duration,
    task: K,
) -> Runner<K::Update> {
    let (sender, updates) = channel();
    let thread = std::thread::spawn(move || {
        std::thread::sleep(pause);
        let report = |update| {
            if !cancellation.is_cancelled() && sender.send(update).is_ok() {
                context.request_repaint();
            }
        };
        let work = || {
            if cancellation.is_cancelled() {
                return;
            }
            let run = || task.run(&cancellation, &report).block_on();
            match K::HAS_OWN_THREADS.then(|| rayon::ThreadPoolBuilder::new().build()) {
                Some(Ok(threads)) => threads.install(run),
                _ => run(),
            }
        };
        let Err(panic) = catch_unwind(AssertUnwindSafe(work)) else { return true };
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        note_failure(&context, formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default());
        false
    });
    Runner::Thread(thread, updates)
}

#[derive(Clone, Default)]
struct Failure(String);

pub(super) fn note_failure(context: &Context, cause: &str) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Failure(cause.into())));
    context.request_repaint();
}

/// Why a job failed, once, even if it was dropped meanwhile.
pub fn take_failure(context: &Context) -> Option<String> {
    context.data_mut(|data| data.remove_temp::<Failure>(Id::NULL)).map(|failure| failure.0)
}
