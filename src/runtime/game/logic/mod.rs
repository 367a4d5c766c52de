//! A level's goals and switches in play: what each name stands for, which conditions hold, and what fires.

mod conditions;
mod groups;
mod pending;
mod relation;
mod sensing;
mod switches;
#[cfg(test)]
mod tests;

pub use conditions::{Conditions, LiveRule, Progress, Tally};
pub use groups::{GroupId, Groups, Thing};
pub use relation::{Relation, Sense};
pub use switches::{MAX_SPAWNED, Switches};
