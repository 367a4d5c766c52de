//! Undo and redo, for a level and for the prefab files alike.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that is greater than any that an earlier call has returned.
pub fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// One gesture. `change` holds what it replaced, so swapping that back undoes it, and swapping
/// again redoes it.
pub struct Step<C> {
    pub label: String,
    pub(super) change: C,
    pub id: u64,
    /// When it was last done or undone, which orders it among the steps of other histories.
    pub moved_at: u64,
    /// The step of the prefab files that it is done and undone with.
    pub joined_to: Option<u64>,
}

pub struct History<C> {
    steps: Vec<Step<C>>,
    /// How many of `steps` are in effect; the rest can be redone.
    done: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl<C> Default for History<C> {
    fn default() -> Self {
        Self { steps: Vec::new(), done: 0 }
    }
}

impl<C> History<C> {
    pub(super) fn push(&mut self, label: String, change: C) {
        let id = next_revision();
        self.steps.truncate(self.done);
        self.steps.push(Step { label, change, id, moved_at: id, joined_to: None });
        self.done += 1;
    }

    /// The step that would be undone or redone.
    pub fn next(&self, direction: Direction) -> Option<&Step<C>> {
        self.steps.get(self.index_of_next(direction)?)
    }

    pub(super) fn last_mut(&mut self) -> Option<&mut Step<C>> {
        self.steps.get_mut(self.done.checked_sub(1)?)
    }

    /// Moves past the next step, which the caller then swaps.
    pub(super) fn take_next(&mut self, direction: Direction) -> Option<&mut Step<C>> {
        let index = self.index_of_next(direction)?;
        let step = self.steps.get_mut(index)?;
        (self.done, step.moved_at) = (index + usize::from(direction == Direction::Redo), next_revision());
        Some(step)
    }

    fn index_of_next(&self, direction: Direction) -> Option<usize> {
        self.done.checked_sub((direction == Direction::Undo).into())
    }

    pub fn done(&self) -> usize {
        self.done
    }

    /// What each step did, undone ones too.
    pub fn label(&self, index: usize) -> Option<&str> {
        Some(&self.steps.get(index)?.label)
    }

    /// As [`Self::position`], with `done` steps in effect.
    pub fn position_after(&self, done: usize) -> u64 {
        done.checked_sub(1).and_then(|index| self.steps.get(index)).map_or(0, |step| step.id)
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    /// A number that is unique to this position in the history.
    pub fn position(&self) -> u64 {
        self.position_after(self.done)
    }
}
