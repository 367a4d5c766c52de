//! What the rules and the player make happen, for effects and sound. Nothing in a game reads a signal.

use super::EntityId;
use crate::runtime::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// The next bird is in the slingshot.
    Loaded,
    Launched,
    UsedAbility,
    Placed,
    /// A piece went back to the tray.
    PutBack,
    /// The world, which stood still, has begun to run.
    Started,
    Tapped,
    Cut,
    Served,
    /// A missile.
    Fired,
    Scored,
    Conceded,
    Jumped,
    Grabbed,
    /// The hero was caught, fell or ran out of energy.
    Crashed,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signalled {
    pub signal: Signal,
    pub subject: Option<EntityId>,
    pub at: Point,
}

/// An action comes between two steps, and its signals count with the later one.
#[derive(Clone, Default)]
pub struct Signals {
    all: Vec<Signalled>,
    /// How many are of the last step.
    published: usize,
}

impl Signals {
    pub(super) fn send(&mut self, signal: Signal, subject: Option<EntityId>, at: Point) {
        self.all.push(Signalled { signal, subject, at });
    }

    pub(super) fn end_step(&mut self) {
        self.all.drain(..self.published);
        self.published = self.all.len();
    }

    pub fn of_last_step(&self) -> &[Signalled] {
        &self.all[..self.published]
    }
}
