use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Lets another thread cancel long work, and read its count of trials.
#[derive(Debug, Default)]
pub struct Cancellation {
    cancelled: AtomicBool,
    trials: AtomicUsize,
}

impl Cancellation {
    /// The work ends soon after, and its result must be discarded.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(super) fn count_trial(&self) {
        self.trials.fetch_add(1, Relaxed);
    }

    /// How many trials have been simulated so far.
    pub fn trials(&self) -> usize {
        self.trials.load(Relaxed)
    }
}
