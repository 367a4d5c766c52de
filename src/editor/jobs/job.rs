use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use egui::{Context, Id};

use crate::analysis::Cancellation;

/// Work on a thread of its own, which reports as it goes. Dropping it cancels it.
pub struct Job<T> {
    pub cancellation: Arc<Cancellation>,
    updates: Receiver<T>,
    /// Ends with whether the work was done.
    thread: Option<JoinHandle<bool>>,
    /// It panicked, which leaves the editor running.
    pub has_failed: bool,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        context: &Context,
        work: impl FnOnce(&Cancellation, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Self {
        let (cancellation, (sender, updates)) = (Arc::new(Cancellation::default()), channel());
        let (shared, context) = (cancellation.clone(), context.clone());
        let thread = std::thread::spawn(move || {
            let report = |update: T| {
                if !shared.is_cancelled() && sender.send(update).is_ok() {
                    context.request_repaint();
                }
            };
            let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&shared, &report))) else { return true };
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            context.data_mut(|data| data.insert_temp(Id::NULL, Failure(cause.into())));
            context.request_repaint();
            false
        });
        Self { cancellation, updates, thread: Some(thread), has_failed: false }
    }

    pub fn take_updates(&mut self) -> Vec<T> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.has_failed = !thread.join().unwrap_or(false);
        }
        self.updates.try_iter().collect()
    }

    /// Until its last update has been taken.
    pub fn is_running(&self) -> bool {
        self.thread.is_some() && !self.cancellation.is_cancelled()
    }
}

#[derive(Clone, Default)]
struct Failure(String);

/// Why a job panicked, once, even if it was dropped meanwhile.
pub fn take_failure(context: &Context) -> Option<String> {
    context.data_mut(|data| data.remove_temp::<Failure>(Id::NULL)).map(|failure| failure.0)
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}
