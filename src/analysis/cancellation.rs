use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::parallel::Team;

/// Lets another thread cancel long work, and read its count of trials. It also tells the work whom it shares with.
#[derive(Debug, Default)]
pub struct Cancellation {
    cancelled: AtomicBool,
    trials: AtomicUsize,
    team: Option<Team>,
}

impl Cancellation {
    #[cfg(any(web, test))]
    pub fn in_team(team: Team) -> Self {
        Self { team: Some(team), ..Self::default() }
    }

    pub(super) fn team(&self) -> Option<&Team> {
        self.team.as_ref()
    }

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
