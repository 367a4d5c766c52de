//! What a player has won and learnt in one game.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::store::SharedStore;
use crate::playback::{LevelRef, Renames, find_levels};
use crate::project::Campaign;

const FORMAT: u32 = 2;

/// The best of a level's wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub score: u64,
    pub stars: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    game: String,
    /// Levels that are not won are here too, so that one is recognised when it takes the name of another.
    #[serde(default)]
    records: Vec<(LevelRef, Option<Best>)>,
    /// Format 1 knew a level by its key alone.
    #[serde(default, skip_serializing)]
    levels: BTreeMap<String, Best>,
    #[serde(default)]
    lessons: BTreeSet<String>,
}

pub struct Progress {
    store: SharedStore,
    name: String,
    game: String,
    renames: Renames,
    /// The game's levels, in the order of play, and the best win at each.
    levels: Vec<LevelRef>,
    wins: Vec<Option<Best>>,
    /// The wins at levels that are gone, in case they come back.
    others: BTreeMap<LevelRef, Option<Best>>,
    lessons: BTreeSet<String>,
    /// Whether the last try to read or save it worked.
    pub is_kept: bool,
}

fn file_name(storage_name: &str) -> String {
    format!("progress-{storage_name}.ron")
}

fn add(best: &mut Option<Best>, win: Best) {
    let old = best.unwrap_or_default();
    *best = Some(Best { score: old.score.max(win.score), stars: old.stars.max(win.stars) });
}

impl Progress {
    /// `levels` are those of `campaign`.
    pub fn load(store: SharedStore, campaign: &Campaign, levels: Vec<LevelRef>) -> Self {
        let mut progress = Self {
            store,
            name: file_name(&campaign.id.storage_name()),
            game: campaign.id.current.clone(),
            renames: campaign.renames.clone(),
            wins: vec![None; levels.len()],
            levels,
            others: BTreeMap::new(),
            lessons: BTreeSet::new(),
            is_kept: true,
        };
        match progress.merge(&progress.name.clone()) {
            Ok(true) => {}
            // What is under a former id is taken over once. It may be shared with another game, and is left as it is.
            Ok(false) => {
                let former =
                    campaign.id.former_storage_names().iter().map(|name| progress.merge(&file_name(name)));
                if former.filter(|merged| matches!(merged, Ok(true))).count() == 0 {
                    return progress;
                }
            }
            Err(error) => {
                log::warn!("the progress cannot be read: {error}");
                return Self { is_kept: false, ..progress };
            }
        }
        // Under today's names and versions, so that a level can be followed through one change after another.
        progress.save();
        progress
    }

    /// `None` until the level at `index` is won.
    pub fn best(&self, index: usize) -> Option<Best> {
        self.wins[index]
    }

    pub fn level(&self, index: usize) -> &LevelRef {
        &self.levels[index]
    }

    pub fn add_win(&mut self, index: usize, win: Best) {
        add(&mut self.wins[index], win);
        self.save();
    }

    pub fn has_learnt(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    pub fn learn(&mut self, lesson: &str) {
        if self.lessons.insert(lesson.into()) {
            self.save();
        }
    }

    fn save(&mut self) {
        // Another window may have won something since.
        let merged = self.merge(&self.name.clone());
        // A level with errors has no version, and its record is among the others.
        let own = self.levels.iter().cloned().zip(self.wins.iter().copied());
        let stored = Stored {
            format: FORMAT,
            game: self.game.clone(),
            records: own.filter(|(level, _)| !level.version.is_empty()).chain(self.others.clone()).collect(),
            levels: BTreeMap::new(),
            lessons: self.lessons.clone(),
        };
        let saved = merged.and_then(|_| self.store.write_ron(&self.name, &stored));
        self.is_kept = saved.inspect_err(|error| log::warn!("the progress is not kept: {error}")).is_ok();
    }

    /// Returns whether anything is stored under `name`, and fails where a save would lose that. A damaged file is first
    /// copied aside.
    fn merge(&mut self, name: &str) -> io::Result<bool> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(bytes) = self.store.read(name)? else { return Ok(false) };
        if ron::de::from_bytes::<Version>(&bytes).is_ok_and(|version| version.format > FORMAT) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let Ok(Stored { mut records, levels, lessons, .. }) = ron::de::from_bytes(&bytes) else {
            log::warn!("{name} is damaged, and is copied to {name}.damaged");
            return self.store.write(&format!("{name}.damaged"), &bytes).map(|()| true);
        };
        for (key, best) in levels {
            records.push((LevelRef { key, ..LevelRef::default() }, Some(best)));
        }
        self.forget_content_of_copied(&mut records);
        self.add_records(&records);
        self.lessons.extend(lessons);
        Ok(true)
    }

    /// A level that stood beside an exact copy of itself has not become that copy, so only its name can tell it.
    fn forget_content_of_copied(&self, records: &mut [(LevelRef, Option<Best>)]) {
        let current: HashSet<_> = self.levels.iter().collect();
        let unchanged = records.iter().map(|(level, _)| level).filter(|level| current.contains(level));
        let taken: HashSet<_> = unchanged.map(|level| level.version.clone()).collect();
        for (level, _) in records {
            if !current.contains(&*level) && taken.contains(&level.version) {
                level.version.clear();
            }
        }
    }

    fn add_records(&mut self, records: &[(LevelRef, Option<Best>)]) {
        let histories: Vec<_> = records.iter().map(|(level, _)| vec![level]).collect();
        let places = find_levels(&self.levels, &self.renames, &histories);
        let keys: BTreeSet<_> = self.levels.iter().map(|level| &level.key).collect();
        for (level, win) in records.iter().filter_map(|(level, win)| Some((level, (*win)?))) {
            let place = places.get(level).copied();
            if let Some(index) = place {
                add(&mut self.wins[index], win);
            }
            if place.is_none() && keys.contains(&level.key) {
                // Its name is another level's now, so only its content can tell it again.
                add(self.others.entry(LevelRef { key: String::new(), ..level.clone() }).or_default(), win);
            } else if place.is_none_or(|index| self.levels[index].version.is_empty()) {
                add(self.others.entry(level.clone()).or_default(), win);
            }
        }
    }
}
