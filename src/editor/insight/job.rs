use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use eframe::egui::Context;

use crate::analysis::Control;

/// Work on a thread of its own, which reports as it goes. Dropping it cancels it.
pub struct Job<T> {
    pub control: Arc<Control>,
    updates: Receiver<T>,
    thread: Option<JoinHandle<()>>,
    /// It panicked, which leaves the editor running.
    pub has_failed: bool,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        context: &Context,
        work: impl FnOnce(&Control, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Self {
        let (control, (sender, updates)) = (Arc::new(Control::default()), channel());
        let (shared, context) = (control.clone(), context.clone());
        let thread = std::thread::spawn(move || {
            work(&shared, &|update| {
                if !shared.is_cancelled() && sender.send(update).is_ok() {
                    context.request_repaint();
                }
            });
        });
        Self { control, updates, thread: Some(thread), has_failed: false }
    }

    pub fn take_updates(&mut self) -> Vec<T> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.has_failed = thread.join().is_err();
        }
        self.updates.try_iter().collect()
    }

    /// Until its last update has been taken.
    pub fn is_running(&self) -> bool {
        self.thread.is_some() && !self.control.is_cancelled()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
