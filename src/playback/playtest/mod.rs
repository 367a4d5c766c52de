//! One tester's results, as a `.playtest` file holds them. The names of these fields are part of the format.

mod reading;
mod recording;
#[cfg(any(test, feature = "editor"))]
mod scripted;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::reading::results_within;
use self::recording::Recording;
use super::{Fingerprint, LevelRef, SIMULATION, Script, Timeline, digest};
use crate::runtime::game::Outcome;
use crate::runtime::level::{Level, Move};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Effect;

pub const FORMAT: u32 = 3;
pub const EXTENSION: &str = "playtest";
pub const MAX_BYTES: u64 = 32 * 1024 * 1024;
/// Two hours of play.
pub const MAX_ATTEMPT_STEPS: u32 = 432_000;
/// Taps on a signal are free, so a level sets no limit to them.
pub const MAX_MOVES: usize = 100_000;
/// In characters.
pub const MAX_NAME: usize = 80;
pub const MAX_COMMENT: usize = 2000;

/// Mail programs and browsers add to a name, as in `a.playtest.txt` or `a.playtest (1)`.
pub fn has_results_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let rest = name.rsplit_once(&format!(".{EXTENSION}")).map(|(_, rest)| rest);
    rest.is_some_and(|rest| {
        let rest = rest.trim_end_matches(".txt").trim_end_matches(".json");
        !rest.contains(char::is_alphabetic)
    })
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The game's id.
    pub game: String,
    #[serde(default)]
    pub title: String,
    #[serde(flatten)]
    pub tester: Tester,
    pub attempts: Vec<Attempt>,
}

/// Who played, and what they say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tester {
    /// Drawn at random, once for a game in a browser.
    #[serde(rename = "tester")]
    pub id: String,
    #[serde(default)]
    pub name: String,
    /// Goes up with each change, so that the later of two files is known.
    #[serde(default)]
    pub revision: u32,
    #[serde(default)]
    pub opinions: Vec<Opinion>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    #[serde(flatten)]
    pub level: LevelRef,
    #[serde(default)]
    pub vote: Option<Vote>,
    #[serde(default)]
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Vote {
    TooEasy,
    Right,
    TooHard,
}

impl Vote {
    pub const ALL: [Self; 3] = [Self::TooEasy, Self::Right, Self::TooHard];

    pub fn words(self) -> &'static str {
        ["Too easy", "Right", "Too hard"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Won,
    Lost,
    Abandoned,
}

impl Ending {
    pub fn words(self) -> &'static str {
        ["won", "lost", "abandoned"][self as usize]
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won => Self::Won,
            Outcome::Lost => Self::Lost,
            Outcome::Playing => Self::Abandoned,
        }
    }
}

/// One try at a level. How it ended is only the tester's word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(flatten)]
    pub label: Label,
    pub outcome: Ending,
    pub score: u64,
    /// By the clock, without pauses.
    pub seconds: f64,
    pub steps: u32,
    /// The moves, as `@solution` writes them. Unlike the actions, they can be made in a level that has changed.
    #[serde(default)]
    pub shots: Vec<String>,
    actions: Recording,
}

/// Which attempt it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    /// Its place among the tester's attempts, from 1.
    pub number: u32,
    #[serde(flatten)]
    pub level: LevelRef,
}

impl Attempt {
    /// Of all that has been played on `timeline`, whose cursor is at its end.
    pub fn of(label: Label, timeline: &Timeline, seconds: f64) -> Self {
        // A move that no step has followed yet is not among the actions.
        let moves = timeline.run_log().moves_before(timeline.end());
        Self {
            label,
            outcome: timeline.game().outcome().into(),
            score: timeline.game().score(),
            seconds: (seconds * 10.0).round() / 10.0,
            steps: timeline.end(),
            shots: moves.iter().map(ToString::to_string).collect(),
            actions: Recording::of(timeline.actions()),
        }
    }

    /// One of format 1 has its pointer moves one by one.
    pub fn compacted(self) -> Self {
        Self { actions: Recording::of(&self.actions.actions().flatten().collect::<Vec<_>>()), ..self }
    }

    pub fn script(&self) -> Script {
        Script::Recording { actions: self.actions.actions().flatten().collect(), end: self.steps }
    }

    /// Does the same again on a level that may have changed.
    pub fn script_again(&self) -> Script {
        let moves = self.moves();
        if moves.is_empty() { self.script() } else { Script::new(&moves) }
    }

    pub fn moves(&self) -> Vec<Move> {
        // A file with a move that does not parse is refused when it is read.
        self.shots.iter().filter_map(|written| written.parse().ok()).collect()
    }

    /// The same for two attempts that must go alike.
    pub fn run_hash(&self) -> u64 {
        use std::hash::BuildHasher as _;
        // Plain numbers and strings always serialise.
        let run =
            serde_json::to_vec(&(&self.label.level.version, self.steps, &self.actions)).unwrap_or_default();
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(run)
    }
}

/// Changes with whatever changes how `level` plays, and with how much of a flight its aiming dots show.
pub fn version_of(level: &Level, catalog: &Catalog) -> String {
    let settings = level.settings();
    let Fingerprint { level, prefabs } = Fingerprint::of(level, catalog, settings.rules, Effect::Play);
    let line = format!("{level} {prefabs} {}\n", settings.mechanics.aim_preview);
    format!("{SIMULATION}-{:016x}", digest(line.as_bytes()))
}

impl Results {
    /// With an attempt to a line.
    pub fn to_text(&self) -> String {
        // Plain numbers and strings always serialise.
        let head = serde_json::to_string(&Self { attempts: Vec::new(), ..self.clone() }).unwrap_or_default();
        let attempts: Vec<_> =
            self.attempts.iter().filter_map(|attempt| serde_json::to_string(attempt).ok()).collect();
        let fields = head.trim_start_matches('{').trim_end_matches("]}");
        format!("{{\"playtest\":{FORMAT},{fields}\n{}\n]}}\n", attempts.join(",\n"))
    }
}
