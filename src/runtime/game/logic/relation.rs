//! Which things of one group touch, or are in, things of another. Only what has changed is looked at again.

use std::collections::{BTreeMap, BTreeSet};

use super::{GroupId, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Touches,
    In,
}

#[derive(Clone, Debug)]
pub struct Relation {
    pub sense: Sense,
    /// The subjects' group, and then the others'.
    pub groups: [GroupId; 2],
    /// Each pair with its subject first, and each with its subject last.
    pairs: BTreeSet<[Thing; 2]>,
    reversed: BTreeSet<[Thing; 2]>,
    /// How many pairs each subject has, if it has any.
    subjects: BTreeMap<Thing, u32>,
    /// The subjects that had no pair a step ago.
    pub newcomers: Vec<Thing>,
    /// The members that have come, gone or moved, and are due for another look.
    pub(super) stale: Vec<Thing>,
}

impl Relation {
    pub fn new(sense: Sense, groups: [GroupId; 2]) -> Self {
        Self {
            sense,
            groups,
            pairs: BTreeSet::new(),
            reversed: BTreeSet::new(),
            subjects: BTreeMap::new(),
            newcomers: Vec::new(),
            stale: Vec::new(),
        }
    }

    /// Those for which it holds.
    pub fn subjects(&self) -> impl ExactSizeIterator<Item = Thing> {
        self.subjects.keys().copied()
    }

    /// Call this when a member of `groups` comes or goes.
    pub fn note_change(&mut self, thing: Thing, groups: &[GroupId]) {
        if self.groups.iter().any(|group| groups.contains(group)) {
            self.stale.push(thing);
        }
    }

    /// `found` takes the place of every pair that has one of `changed` in it.
    pub(super) fn replace(&mut self, changed: &[Thing], mut found: Vec<[Thing; 2]>) {
        self.newcomers.clear();
        found.sort_unstable();
        found.dedup();
        if self.pairs.len() == found.len() && self.pairs.iter().eq(&found) {
            return;
        }
        let mut lost = BTreeSet::new();
        for &thing in changed {
            let range = [thing, Thing::FIRST]..=[thing, Thing::LAST];
            let as_other = self.reversed.range(range.clone()).map(|&[other, subject]| [subject, other]);
            lost.extend(
                self.pairs
                    .range(range)
                    .copied()
                    .chain(as_other)
                    .filter(|pair| found.binary_search(pair).is_err()),
            );
        }
        found.retain(|pair| !self.pairs.contains(pair));
        for pair @ [subject, other] in found {
            self.pairs.insert(pair);
            self.reversed.insert([other, subject]);
            let count = self.subjects.entry(subject).or_default();
            self.newcomers.extend((*count == 0).then_some(subject));
            *count += 1;
        }
        for pair @ [subject, other] in lost {
            self.pairs.remove(&pair);
            self.reversed.remove(&[other, subject]);
            match self.subjects.get_mut(&subject) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(self.subjects.remove(&subject)),
            }
        }
    }
}
