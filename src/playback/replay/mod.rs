//! A run as a RON file.

#[cfg(test)]
mod round_trip_tests;

use serde::{Deserialize, Serialize};

use super::{Fingerprint, MAX_STEPS, Script};
use crate::runtime::game::{Action, EntityId, Game, within_reach};
use crate::runtime::geometry::Pose;
use crate::runtime::level::{Level, RuleSetName, Shot};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{
    Choice as _, Code, Effect, Problem, UnlocatedProblem, decode_text, decode_unicode, first_conflict,
};

const FORMAT: u32 = 3;
/// Goes up whenever the same level and actions would give another result.
pub const SIMULATION: u32 = 4;

/// An action as it is stored. These names are part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum StoredAction {
    Press(f64, f64),
    Drag(f64, f64),
    Release(f64, f64),
    Trigger(f64, f64),
    Point(f64, f64),
    Steer(f64, f64),
    Aim(f64, f64),
    Shoot(f64, f64),
    /// With the step of its tap.
    ShootAndTap(f64, f64, u32),
    /// The piece's index in the tray, its place and its rotation.
    Place(u32, f64, f64, f64),
    PutBack(u32),
    Go,
    /// The body's key.
    Tap(u32),
    /// The joint's index in the level.
    Cut(u32),
}

impl From<Action> for StoredAction {
    fn from(action: Action) -> Self {
        match action {
            Action::Press(at) => Self::Press(at.x, at.y),
            Action::Drag(at) => Self::Drag(at.x, at.y),
            Action::Release(at) => Self::Release(at.x, at.y),
            Action::Trigger(at) => Self::Trigger(at.x, at.y),
            Action::Point(at) => Self::Point(at.x, at.y),
            Action::Steer(way) => Self::Steer(way.x, way.y),
            Action::Aim(shot) => Self::Aim(shot.angle, shot.power),
            Action::Shoot(Shot { angle, power, tap: Some(tap), .. }) => Self::ShootAndTap(angle, power, tap),
            Action::Shoot(shot) => Self::Shoot(shot.angle, shot.power),
            Action::Place(piece, Pose { position, rotation }) => {
                Self::Place(piece as u32, position.x, position.y, rotation)
            }
            Action::PutBack(piece) => Self::PutBack(piece as u32),
            Action::Go => Self::Go,
            Action::Tap(id) => Self::Tap(id.0),
            Action::Cut(joint) => Self::Cut(joint),
        }
    }
}

impl StoredAction {
    /// `None` if its numbers are out of range.
    pub(super) fn action(self) -> Option<Action> {
        let at = |x: f64, y: f64| within_reach([x, y]);
        let shot = |angle: f64, power: f64| {
            (angle.abs() <= 1e6 && (0.0..=1.0).contains(&power)).then(|| Shot::new(angle, power))
        };
        match self {
            Self::Press(x, y) => at(x, y).map(Action::Press),
            Self::Drag(x, y) => at(x, y).map(Action::Drag),
            Self::Release(x, y) => at(x, y).map(Action::Release),
            Self::Trigger(x, y) => at(x, y).map(Action::Trigger),
            Self::Point(x, y) => at(x, y).map(Action::Point),
            Self::Steer(x, y) => at(x, y).map(Action::Steer),
            Self::Aim(angle, power) => shot(angle, power).map(Action::Aim),
            Self::Shoot(angle, power) => shot(angle, power).map(Action::Shoot),
            Self::ShootAndTap(angle, power, tap) => {
                shot(angle, power).map(|shot| Action::Shoot(Shot { tap: Some(tap), ..shot }))
            }
            Self::Place(piece, x, y, rotation) => at(x, y)
                .filter(|_| rotation.abs() <= 1e6)
                .map(|at| Action::Place(piece as usize, Pose::new(at, rotation))),
            Self::PutBack(piece) => Some(Action::PutBack(piece as usize)),
            Self::Go => Some(Action::Go),
            Self::Tap(id) => Some(Action::Tap(EntityId(id))),
            Self::Cut(joint) => Some(Action::Cut(joint)),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    format: u32,
    simulation: u32,
    /// The level's file, from the replay's folder; empty if it had none.
    pub level: String,
    level_hash: String,
    prefabs_hash: String,
    rules: String,
    steps: u32,
    actions: Vec<(u32, StoredAction)>,
}

impl Replay {
    /// Of `actions` over `steps`, in a game that was started from `level`.
    pub fn of(level: &Level, game: &Game, actions: &[(u32, Action)], steps: u32) -> Self {
        let (catalog, rules) = (game.catalog(), game.settings().rules);
        let [level_hash, prefabs_hash] = spelled(Fingerprint::of(level, catalog, rules, Effect::Play));
        Self {
            format: FORMAT,
            simulation: SIMULATION,
            level: String::new(),
            level_hash,
            prefabs_hash,
            rules: rules.name().into(),
            steps,
            actions: actions.iter().map(|&(step, action)| (step, action.into())).collect(),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let problem = |message: String| UnlocatedProblem::new(Code::UnreadableFile, message);
        let decoded = decode_text(bytes).map_err(|error| problem(error.to_string()).of_whole_file())?;
        let text = decoded.replace("\r\n", "\n").replace('\r', "\n");
        let mut replay = match ron::from_str::<Self>(&text) {
            Ok(replay) if replay.format <= FORMAT => replay,
            Err(error) if !is_of_newer_format(&text) => {
                let ron::error::Position { line, col } = error.span.start;
                let is_curly =
                    (1..).zip(text.lines()).any(|(at, text)| at == line && text.contains(['“', '”']));
                let hint = if is_curly { "; its quotes must be straight" } else { "" };
                let unreadable = problem(format!("this is no replay: {}{hint}", error.code));
                return Err(first_conflict(&text).unwrap_or(unreadable.at(line as u32, col as u32)));
            }
            _ => {
                let message = "this replay is in a newer format; upgrade Topple to open it";
                return Err(problem(message.into()).of_whole_file());
            }
        };
        if replay.steps > MAX_STEPS {
            let message = "this replay is longer than the limit of 10,000,000 steps";
            return Err(UnlocatedProblem::new(Code::Limit, message).of_whole_file());
        }
        if replay.format > 1 && decode_unicode(bytes).is_none_or(|text| text != decoded) {
            return Err(problem("this replay is not in UTF-8; save it as that".into()).of_whole_file());
        }
        replay.actions.sort_by_key(|(step, _)| *step);
        match replay.actions.iter().find(|(_, stored)| stored.action().is_none()) {
            Some((step, _)) => {
                Err(problem(format!("the action at step {step} has a number out of range")).of_whole_file())
            }
            None => Ok(replay),
        }
    }

    pub fn to_text(&self) -> String {
        let config = ron::ser::PrettyConfig::default().depth_limit(2).new_line("\n");
        // Plain numbers and strings always serialise.
        ron::ser::to_string_pretty(self, config).unwrap_or_default() + "\n"
    }

    /// The rule set that it was played under, if this Topple has it.
    pub fn rules(&self) -> Option<RuleSetName> {
        RuleSetName::named(&self.rules)
    }

    pub fn script(&self) -> Script {
        Script::Recording {
            actions: self
                .actions
                .iter()
                .filter_map(|(step, stored)| Some((*step, stored.action()?)))
                .collect(),
            end: self.steps,
        }
    }

    /// Says what is no longer as it was when this was recorded, if anything.
    pub fn staleness(&self, level: &Level, catalog: &Catalog) -> Option<String> {
        // The hashes of format 1 cannot be compared.
        if self.format < 2 {
            return Some("an older Topple recorded this replay, so it may go differently".into());
        }
        let rules = self.rules().unwrap_or(level.settings().rules);
        let [level_hash, prefabs_hash] = spelled(Fingerprint::of(level, catalog, rules, Effect::Play));
        let level_changed = self.level_hash != level_hash;
        let changes = [
            (level_changed, "the level"),
            // A changed level may use other prefabs, so their hash then means nothing.
            (!level_changed && self.prefabs_hash != prefabs_hash, "the prefabs"),
            (self.simulation != SIMULATION || self.rules().is_none(), "the simulation version"),
        ];
        let changed: Vec<_> = changes.iter().filter(|change| change.0).map(|change| change.1).collect();
        (!changed.is_empty()).then(|| {
            format!(
                "{} changed since this replay was recorded, so it may go differently",
                changed.join(" and ")
            )
        })
    }
}

/// A newer format may have other fields, so this reads only its number.
fn is_of_newer_format(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Replay {
        format: u32,
    }
    ron::from_str::<Replay>(text).is_ok_and(|replay| replay.format > FORMAT)
}

fn spelled(fingerprint: Fingerprint) -> [String; 2] {
    [fingerprint.level, fingerprint.prefabs].map(|hash| format!("{hash:016x}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game, level};

    #[test]
    fn only_format_1_has_its_encoding_guessed() {
        let replay = Replay { level: "é.txt".into(), ..Replay::of(&level(""), &game(""), &[], 0) };
        let in_1252 = |replay: &Replay| encoding_rs::WINDOWS_1252.encode(&replay.to_text()).0.into_owned();
        assert!(Replay::parse(&in_1252(&replay)).unwrap_err().message.contains("not in UTF-8"));
        assert_eq!(Replay::parse(format!("\u{FEFF}{}", replay.to_text()).as_bytes()).unwrap().level, "é.txt");
        assert_eq!(Replay::parse(&in_1252(&Replay { format: 1, ..replay })).unwrap().level, "é.txt");
    }

    #[test]
    fn a_replay_of_an_earlier_simulation_or_format_opens_with_a_warning() {
        let warning = |format, simulation| {
            let text = Replay { format, simulation, ..Replay::of(&level(""), &game(""), &[], 0) }.to_text();
            Replay::parse(text.as_bytes()).unwrap().staleness(&level(""), &Catalog::built_in())
        };
        assert_eq!([warning(FORMAT, SIMULATION), warning(2, SIMULATION)], [None, None]);
        assert!(warning(FORMAT, 3).unwrap().starts_with("the simulation version changed"));
        assert!(warning(1, SIMULATION).unwrap().starts_with("an older Topple"));
    }

    #[test]
    fn curly_quotes_are_named_with_their_line() {
        let text = Replay::of(&level(""), &game(""), &[], 0).to_text().replace("\"\"", "“a.txt”");
        let problem = Replay::parse(text.as_bytes()).unwrap_err();
        assert!(problem.line == Some(4) && problem.message.ends_with("must be straight"), "{problem}");
    }
}
