use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Shared between long work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    shots: AtomicUsize,
}

impl Control {
    /// The work ends soon after, with a result that means nothing.
    #[cfg(any(feature = "editor", test))]
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(super) fn count_shot(&self) {
        self.shots.fetch_add(1, Relaxed);
    }

    /// How many shots have been simulated so far.
    pub fn shots(&self) -> usize {
        self.shots.load(Relaxed)
    }
}
