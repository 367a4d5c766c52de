use std::collections::{BTreeMap, BTreeSet};

use crate::runtime::syntax::Name;

/// Hands out names that nothing in a level has yet.
#[derive(Default)]
pub struct FreshNames {
    taken: BTreeSet<Name>,
    /// Where to go on counting for each stem, so that thousands of copies stay quick.
    counts: BTreeMap<String, u32>,
}

impl FreshNames {
    pub fn avoiding(taken: impl IntoIterator<Item = Name>) -> Self {
        Self { taken: taken.into_iter().collect(), counts: BTreeMap::new() }
    }

    /// `wanted` if it is free, or else `wanted-2`, `wanted-3` and so on.
    pub fn like(&mut self, wanted: &str) -> Name {
        let numbered = wanted.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let count = self.counts.entry(stem.to_owned()).or_insert(1);
        let mut name: Name = wanted.into();
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{stem}-{count}").into();
        }
        name
    }
}
