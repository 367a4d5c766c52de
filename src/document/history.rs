use std::sync::atomic::{AtomicU64, Ordering};

use super::Selection;
use crate::runtime::level::{Slot, StatementId};

/// A number that no earlier call has returned.
pub fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// One gesture. It holds the statements that it replaced, so swapping it with the document
/// undoes it, and swapping again redoes it.
pub struct Step {
    pub label: String,
    pub slots: Vec<(StatementId, Slot)>,
    /// Before it and after it.
    pub selections: [Selection; 2],
    pub stamp: u64,
}

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    /// How many of `steps` are in effect; the rest can be redone.
    done: usize,
}

impl History {
    pub fn push(&mut self, step: Step) {
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
    }

    pub fn step_back(&mut self) -> Option<&mut Step> {
        self.done = self.done.checked_sub(1)?;
        self.steps.get_mut(self.done)
    }

    pub fn step_forward(&mut self) -> Option<&mut Step> {
        let step = self.steps.get_mut(self.done)?;
        self.done += 1;
        Some(step)
    }

    pub fn done(&self) -> usize {
        self.done
    }

    /// What each step did, undone ones too.
    pub fn label(&self, index: usize) -> Option<&str> {
        Some(&self.steps.get(index)?.label)
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    /// A number that is unique to this position in the history.
    pub fn position(&self) -> u64 {
        self.done.checked_sub(1).map_or(0, |last| self.steps[last].stamp)
    }
}
