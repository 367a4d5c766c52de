//! What a player has won and learnt in one game.

use std::collections::{BTreeMap, BTreeSet};

use std::io;

use serde::{Deserialize, Serialize};

use super::store::{SharedStore, name_of_game};

const FORMAT: u32 = 1;

/// The best of a level's wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub score: u64,
    pub stars: usize,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    game: String,
    /// A level that is gone keeps its entry, in case it comes back.
    #[serde(default)]
    levels: BTreeMap<String, Best>,
    #[serde(default)]
    lessons: BTreeSet<String>,
}

impl Stored {
    fn add_win(&mut self, level: String, win: Best) {
        let best = self.levels.entry(level).or_default();
        *best = Best { score: best.score.max(win.score), stars: best.stars.max(win.stars) };
    }
}

pub struct Progress {
    store: SharedStore,
    name: String,
    stored: Stored,
    /// Whether the last try to read or save it worked.
    pub is_kept: bool,
}

impl Progress {
    pub fn load(store: SharedStore, game: &str) -> Self {
        let stored = Stored { format: FORMAT, game: game.into(), ..Stored::default() };
        let mut progress =
            Self { store, name: format!("progress-{}.ron", name_of_game(game)), stored, is_kept: true };
        progress.is_kept = progress.merge().is_ok();
        progress
    }

    /// `None` until it is won.
    pub fn best(&self, level: &str) -> Option<Best> {
        self.stored.levels.get(level).copied()
    }

    pub fn add_win(&mut self, level: String, win: Best) {
        self.stored.add_win(level, win);
        self.save();
    }

    pub fn has_learnt(&self, lesson: &str) -> bool {
        self.stored.lessons.contains(lesson)
    }

    pub fn learn(&mut self, lesson: &str) {
        if self.stored.lessons.insert(lesson.into()) {
            self.save();
        }
    }

    /// Another window may have won something since.
    fn save(&mut self) {
        self.is_kept = self.merge().and_then(|()| self.store.write_ron(&self.name, &self.stored)).is_ok();
    }

    /// Fails where a save would lose what is stored. A damaged file is first copied aside.
    fn merge(&mut self) -> io::Result<()> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(bytes) = self.store.read(&self.name)? else { return Ok(()) };
        if ron::de::from_bytes::<Version>(&bytes).is_ok_and(|version| version.format > FORMAT) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let Ok(Stored { levels, lessons, .. }) = ron::de::from_bytes(&bytes) else {
            return self.store.write(&format!("{}.damaged", self.name), &bytes);
        };
        levels.into_iter().for_each(|(level, best)| self.stored.add_win(level, best));
        self.stored.lessons.extend(lessons);
        Ok(())
    }
}
