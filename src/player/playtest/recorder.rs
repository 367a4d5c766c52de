//! What one tester has done and said in one game. Each attempt is stored by itself, so that keeping one does not
//! write all the others again.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::playback::LevelRef;
use crate::playback::playtest::{Attempt, EXTENSION, FORMAT, Label, Opinion, Results, Tester};
use crate::player::store::SharedStore;
use crate::project::{Campaign, GameId};
use crate::runtime::syntax::counted;

/// What a desktop and a browser each do in their own way.
pub trait Host {
    /// Sixteen hexadecimal digits.
    fn random_id(&self) -> String;
    /// Gives the tester a file, whose `contents` are in words. Returns what to tell them, unless it tells them itself.
    fn save(&self, name: &str, text: &str, contents: &str) -> io::Result<Option<String>>;
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    tester: Tester,
    attempts: u32,
}

pub struct Recorder {
    store: SharedStore,
    host: Rc<dyn Host>,
    game: GameId,
    title: String,
    stored: Stored,
    /// Those made since the game was opened, by number. The store may have refused them.
    fresh: BTreeMap<u32, Attempt>,
    /// False once the store has failed. It is not written again, since that could replace what it holds.
    pub is_kept: bool,
}

impl Recorder {
    pub fn load(store: SharedStore, host: Rc<dyn Host>, campaign: &Campaign) -> Self {
        let tester = Tester { id: host.random_id(), ..Tester::default() };
        let mut recorder = Self {
            store,
            host,
            game: campaign.id.clone(),
            title: campaign.title.clone(),
            stored: Stored { format: FORMAT, tester, attempts: 0 },
            fresh: BTreeMap::new(),
            is_kept: true,
        };
        recorder.take_over_former();
        recorder.change(|_| {});
        recorder
    }

    /// Copies what was recorded under a former id of the game, the first time that it is played under this one.
    fn take_over_former(&mut self) {
        let own = self.game.storage_name();
        if !matches!(self.store.read(&name_of_tester(&own)), Ok(None)) {
            return;
        }
        let stored_under =
            |game: &String| Some((game.clone(), self.read::<Stored>(&name_of_tester(game)).ok()??));
        let Some((former, stored)) = self.game.former_storage_names().iter().find_map(stored_under) else {
            return;
        };
        // Saving the results says how many could not be read.
        for number in 1..=stored.attempts {
            if let Ok(Some(attempt)) = self.read(&name_of_attempt(&former, number)) {
                self.keep(Attempt::compacted(attempt));
            }
        }
        self.stored = stored;
    }

    pub fn name(&self) -> &str {
        &self.stored.tester.name
    }

    pub fn set_name(&mut self, name: String) {
        self.change(|stored| stored.tester.name = name);
    }

    pub fn opinion(&self, level: &LevelRef) -> Opinion {
        let known = self.stored.tester.opinions.iter().find(|opinion| opinion.level == *level);
        known.cloned().unwrap_or(Opinion { level: level.clone(), ..Opinion::default() })
    }

    pub fn set_opinion(&mut self, opinion: Opinion) {
        self.change(|Stored { tester, .. }| {
            tester.opinions.retain(|old| old.level != opinion.level);
            tester.opinions.push(opinion);
        });
    }

    /// For an attempt that begins.
    pub(super) fn label(&mut self, level: LevelRef) -> Label {
        self.change(|stored| stored.attempts += 1);
        Label { id: self.host.random_id(), number: self.stored.attempts, level }
    }

    /// In place of what was known of it before.
    pub(super) fn keep(&mut self, attempt: Attempt) {
        let name = name_of_attempt(&self.game.storage_name(), attempt.label.number);
        self.is_kept = self.is_kept && self.write(&name, &attempt).is_ok();
        self.fresh.insert(attempt.label.number, attempt);
    }

    /// Returns what to tell the tester, unless they have been told.
    pub fn save_results(&mut self) -> Option<String> {
        self.change(|_| {});
        let stored = |number| self.read(&name_of_attempt(&self.game.storage_name(), number)).ok().flatten();
        let attempt = |number| self.fresh.get(&number).cloned().or_else(|| stored(number));
        let attempts: Vec<_> = (1..=self.stored.attempts).filter_map(attempt).collect();
        let tester = self.stored.tester.clone();
        let words: Vec<_> =
            self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").to_lowercase().chars().take(40).collect();
        let id: String = tester.id.chars().filter(char::is_ascii_alphanumeric).take(6).collect();
        let missing = self.stored.attempts as usize - attempts.len();
        let lost = if missing == 0 { String::new() } else { format!(" ({missing} more could not be read)") };
        let contents = counted(attempts.len(), "attempt") + &lost;
        // The revision rises with each save, so no two have one name.
        let name = format!("{stem}-{id}-{}.{EXTENSION}", tester.revision);
        let results =
            Results { game: self.game.current.clone(), title: self.title.clone(), tester, attempts };
        let saved = self.host.save(name.trim_start_matches('-'), &results.to_text(), &contents);
        saved.unwrap_or_else(|error| Some(format!("The results could not be saved: {error}")))
    }

    /// Another window may have played since, so the change is made to what is stored.
    fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        let name = name_of_tester(&self.game.storage_name());
        match self.is_kept.then(|| {
            self.read::<Stored>(&name).inspect_err(|error| log::warn!("{name} cannot be read: {error}"))
        }) {
            Some(Ok(Some(stored))) if stored.format <= FORMAT => self.stored = stored,
            Some(Ok(None)) => {}
            _ => self.is_kept = false,
        }
        change(&mut self.stored);
        self.stored.format = FORMAT;
        self.stored.tester.revision = self.stored.tester.revision.saturating_add(1);
        self.is_kept = self.is_kept && self.write(&name, &self.stored).is_ok();
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> io::Result<Option<T>> {
        Ok(self.store.read(name)?.map(|bytes| serde_json::from_slice(&bytes)).transpose()?)
    }

    fn write(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let written = self.store.write(name, &serde_json::to_vec(value)?);
        written.inspect_err(|error| log::warn!("the play-test is not kept: {error}"))
    }
}

/// `game` is a [`GameId::storage_name`].
fn name_of_tester(game: &str) -> String {
    format!("playtest-{game}.json")
}

fn name_of_attempt(game: &str, number: u32) -> String {
    format!("playtest-{game}-{number}.json")
}
