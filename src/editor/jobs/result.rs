//! A job's latest result, which stays on screen while a newer job runs.

use super::job::Job;
use crate::document::Document;

pub struct JobResult<T> {
    pub value: Option<T>,
    /// The revision that `value` was worked out for.
    pub(super) revision: u64,
    /// The document's revision when `value` was last found to hold.
    pub(super) holds_at: Option<u64>,
    pub(super) job: Option<(u64, Job<T>)>,
}

impl<T> Default for JobResult<T> {
    fn default() -> Self {
        Self { value: None, revision: 0, holds_at: None, job: None }
    }
}

impl<T: Send + 'static> JobResult<T> {
    /// Stores new results, and cancels a job for any other revision. Returns whether no job is left.
    /// What is true of `revision` is true of `document`.
    pub(super) fn follow(&mut self, revision: u64, document: &Document) -> bool {
        self.job.take_if(|(started_for, _)| *started_for != revision);
        if let Some(update) = self.job.as_mut().and_then(|(_, job)| job.take_updates().pop()) {
            (self.value, self.revision) = (Some(update), revision);
        }
        self.holds_at = (self.revision == revision).then(|| document.revision());
        self.job.is_none()
    }

    pub fn current(&self, document: &Document) -> Option<&T> {
        self.value.as_ref().filter(|_| self.holds_at == Some(document.revision()))
    }

    pub fn is_cancelled(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.is_cancelled())
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    pub fn has_failed(&self) -> bool {
        self.job.as_ref().is_some_and(|(_, job)| job.has_failed)
    }

    pub fn trials_so_far(&self) -> usize {
        self.job.as_ref().map_or(0, |(_, job)| job.trials())
    }

    pub(super) fn cancel(&self) {
        if let Some((_, job)) = self.job.as_ref().filter(|(_, job)| job.is_running()) {
            job.cancel();
        }
    }
}
