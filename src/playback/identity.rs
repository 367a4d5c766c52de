//! Which of today's levels a player's progress or a tester's attempt belongs to.
//!
//! A level is known by its content first, and then by its name.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization as _;

/// A level as it was when it was played. The names of these fields are part of stored formats.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LevelRef {
    /// Its key in its game.
    #[serde(rename = "level")]
    pub key: String,
    /// How many renames had given or taken that key, which tells apart the levels that have had it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub generation: u32,
    /// From [`super::playtest::version_of`]; empty if it is not known.
    pub version: String,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl LevelRef {
    /// The part of the version that a new simulation leaves as it is.
    pub fn content(&self) -> Option<&str> {
        self.version.rsplit('-').next().filter(|content| !content.is_empty())
    }

    pub fn simulation(&self) -> Option<u32> {
        self.version.split_once('-')?.0.parse().ok()
    }

    fn name(&self) -> (u64, u32) {
        (key_digest(&self.key), self.generation)
    }
}

/// The renames that the editor has made, the earliest first. It holds digests of the keys, so that a page does not
/// tell what a level used to be called.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Renames(Vec<[u64; 2]>);

fn key_digest(key: &str) -> u64 {
    super::digest(key.nfc().collect::<String>().as_bytes())
}

impl FromIterator<[String; 2]> for Renames {
    fn from_iter<I: IntoIterator<Item = [String; 2]>>(renames: I) -> Self {
        Self(renames.into_iter().map(|keys| keys.map(|key| key_digest(&key))).collect())
    }
}

impl Renames {
    /// Of the level that has `key` today.
    pub fn level_ref(&self, key: String, version: String) -> LevelRef {
        LevelRef { generation: self.places_of(key_digest(&key)).count() as u32, key, version }
    }

    fn places_of(&self, key: u64) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |place| self.0[*place].contains(&key))
    }

    /// Today's key of `played`. `None` if another level has been renamed into its place.
    fn follow(&self, played: &LevelRef) -> Option<u64> {
        let (key, generation) = played.name();
        let start = match generation.checked_sub(1) {
            Some(last) => self.places_of(key).nth(last as usize)? + 1,
            None => 0,
        };
        self.0[start..].iter().try_fold(key, |key, &[from, to]| match key {
            _ if key == from => Some(to),
            _ if key == to => None,
            _ => Some(key),
        })
    }
}

/// The place in `current` of each level in `histories` that is still there. A history is what one player met, in order.
pub fn find_levels<'a>(
    current: &[LevelRef],
    renames: &Renames,
    histories: &[Vec<&'a LevelRef>],
) -> HashMap<&'a LevelRef, usize> {
    let mut search = Search::new(current, renames, histories.iter().flatten().copied().collect());
    search.find_unchanged();
    for history in histories {
        search.learn_from(history);
    }
    search.find_the_rest_by_name();
    search.found
}

struct Search<'a, 'c> {
    current: &'c [LevelRef],
    played: HashSet<&'a LevelRef>,
    /// The level that has each one's name today.
    namesakes: HashMap<&'a LevelRef, usize>,
    found: HashMap<&'a LevelRef, usize>,
    /// Those that are unchanged, and under another name.
    moved: HashMap<&'a LevelRef, usize>,
    /// The places of those. None of them has had another version under its present name.
    newly_named: HashSet<usize>,
}

impl<'a, 'c> Search<'a, 'c> {
    fn new(current: &'c [LevelRef], renames: &Renames, played: HashSet<&'a LevelRef>) -> Self {
        let by_key: HashMap<_, _> =
            current.iter().enumerate().rev().map(|(index, level)| (key_digest(&level.key), index)).collect();
        let namesakes =
            played.iter().filter_map(|level| Some((*level, *by_key.get(&renames.follow(level)?)?))).collect();
        Self {
            current,
            played,
            namesakes,
            found: HashMap::new(),
            moved: HashMap::new(),
            newly_named: HashSet::new(),
        }
    }

    /// Of several levels that are alike, the one with the name counts.
    fn find_unchanged(&mut self) {
        let levels = self.current.iter().enumerate().rev();
        let by_content: HashMap<_, _> =
            levels.filter_map(|(index, level)| Some((level.content()?, index))).collect();
        for &level in &self.played {
            let Some(&first) = level.content().and_then(|content| by_content.get(content)) else { continue };
            let is_alike = |index: &usize| self.current[*index].content() == level.content();
            let namesake = self.namesakes.get(level).copied().filter(is_alike);
            self.found.insert(level, namesake.unwrap_or(first));
            if namesake.is_none() && key_digest(&self.current[first].key) != key_digest(&level.key) {
                self.moved.insert(level, first);
                self.newly_named.insert(first);
            }
        }
    }

    fn by_name(&self, level: &LevelRef) -> Option<usize> {
        self.namesakes.get(level).copied().filter(|index| !self.newly_named.contains(index))
    }

    /// What a player met later tells where a changed level has gone: a later version of it is there unchanged, or the
    /// same version had another name.
    fn learn_from(&mut self, history: &[&'a LevelRef]) {
        let (mut later_by_name, mut later_by_content) = (HashMap::new(), HashMap::new());
        for &level in history.iter().rev() {
            later_by_name.extend(self.moved.get(level).map(|index| (level.name(), *index)));
            let renamed = later_by_content.get(&level.content()).filter(|(later, _)| *later != level);
            if let Some(&index) = renamed.map(|(_, index)| index).or(later_by_name.get(&level.name())) {
                self.found.entry(level).or_insert(index);
            } else if let Some(index) = self.by_name(level).filter(|_| level.content().is_some()) {
                later_by_content.insert(level.content(), (level, index));
            }
        }
    }

    /// One with no namesake is where its other versions have gone, if they have all gone to one level.
    fn find_the_rest_by_name(&mut self) {
        let mut destinations: HashMap<_, HashSet<usize>> = HashMap::new();
        for (level, index) in &self.moved {
            destinations.entry(level.name()).or_default().insert(*index);
        }
        for &level in &self.played {
            let destination =
                destinations.get(&level.name()).filter(|all| all.len() == 1).into_iter().flatten();
            if let Some(index) = self.by_name(level).or(destination.copied().next()) {
                self.found.entry(level).or_insert(index);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Levels are written `key:content`, with a `'` after the key for each generation.
    fn refs(text: &str) -> Vec<LevelRef> {
        let level = |word: &str| {
            let (key, content) = word.split_once(':').unwrap();
            let version = if content.is_empty() { String::new() } else { format!("3-{content}") };
            LevelRef { key: key.replace('\'', ""), generation: key.matches('\'').count() as u32, version }
        };
        text.split(' ').map(level).collect()
    }

    #[test]
    fn a_level_is_known_by_its_content_and_then_by_its_name() {
        for (story, played, renames, current, expected) in [
            ("edited", "a:1", "", "a:2", "a"),
            ("renamed", "a:1", "", "b:1", "b"),
            ("swapped", "a:1 b:2", "", "a:2 b:1", "b a"),
            ("its name taken", "a:1", "", "a:9 b:1", "b"),
            ("twins", "a:1 b:1", "", "a:1 b:1", "a b"),
            ("edited, and later renamed", "a:0 a:1", "", "a:9 b:1", "b b"),
            ("renamed and edited outside", "a:1", "", "b:2", "-"),
            ("deleted, and the next moved up", "a:1 b:2", "", "a:2", "- a"),
            ("renamed, played again and edited", "a:1 b:1", "", "a:9 b:2", "b b"),
            ("renamed in the editor and edited", "a:1", "a>b", "a:9 b:2", "b"),
            ("its successor edited too", "a:1 a':9", "a>b", "a:8 b:2", "b a"),
            ("swapped in the editor and edited", "a:1 b:2", "a>t b>a t>b", "a:4 b:3", "b a"),
            ("deleted, and the next renamed and edited", "a:1 b:2", "b>a", "a:3", "- a"),
            ("with no version", "a: c:", "a>b", "a:9 b:1 c:2", "b c"),
            ("a rename that was undone", "b':1 b':0", "", "a:1", "a a"),
            ("a rename that was written down late", "a:1 z:2", "a>z", "z:2", "z z"),
            ("decomposed", "e\u{301}:1", "", "\u{e9}:2", "\u{e9}"),
        ] {
            let pair = |pair: &str| pair.split_once('>').map(|(from, to)| [from.to_owned(), to.to_owned()]);
            let renames = renames.split(' ').filter_map(pair).collect();
            let (played, current) = (refs(played), refs(current));
            let found = find_levels(&current, &renames, &[played.iter().collect()]);
            let keys: Vec<_> = played
                .iter()
                .map(|level| found.get(level).map_or("-", |index| &current[*index].key))
                .collect();
            assert_eq!(keys.join(" "), expected, "{story}");
        }
    }

    #[test]
    fn a_new_simulation_does_not_hide_a_renamed_level() {
        let played = LevelRef { version: "1-7".into(), ..refs("a:")[0].clone() };
        assert_eq!(find_levels(&refs("a:9 b:7"), &Renames::default(), &[vec![&played]])[&played], 1);
    }
}
