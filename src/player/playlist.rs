use crate::project::LevelSource;
use crate::runtime::game::Game;
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::prefab::Catalog;

pub enum Entry {
    /// In memory, with whatever is unsaved.
    Open {
        name: String,
        level: Level,
    },
    Stored(LevelSource),
}

/// The levels that winning leads through.
pub struct Playlist {
    pub entries: Vec<Entry>,
    pub current: usize,
}

impl Playlist {
    pub fn is_at_end(&self) -> bool {
        self.current + 1 >= self.entries.len()
    }

    pub fn name(&self) -> String {
        match self.entries.get(self.current) {
            Some(Entry::Open { name, .. }) => name.clone(),
            Some(Entry::Stored(source)) => source.name(),
            None => String::new(),
        }
    }

    /// Starts the next level for `rules` that can be played; after the last, the first. Also returns the
    /// names of those that had to be passed over.
    pub fn advance(&mut self, rules: RuleSetName, catalog: &Catalog) -> (Option<Game>, Vec<String>) {
        let mut skipped = Vec::new();
        for _ in 0..self.entries.len() {
            self.current = (self.current + 1) % self.entries.len();
            let game = match &self.entries[self.current] {
                Entry::Open { level, .. } => Game::new(level, catalog).ok(),
                Entry::Stored(source) => {
                    source.open().ok().and_then(|(_, level)| Game::new(&level, catalog).ok())
                }
            };
            match game {
                Some(game) if game.settings().rules == rules => return (Some(game), skipped),
                Some(_) => {}
                None => skipped.push(self.name()),
            }
        }
        (None, skipped)
    }
}
