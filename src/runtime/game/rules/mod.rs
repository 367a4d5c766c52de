//! Rule sets. Each adds its input, states, required pieces and checks to the common world.

pub mod chase;
mod definition;
pub mod hockey;
pub mod puzzle;
mod requirements;
mod rule_checks;
pub mod runner;
pub mod sandbox;

use std::hash::Hasher;
use std::sync::Arc;

pub use definition::{Arena, CheckedLevel};
use definition::{Definition, Requirement};
#[cfg(feature = "editor")]
pub use rule_checks::{acts_on_joint, acts_on_object};
use serde::Serialize;

use super::{Action, EntityId, Follow, Prop, World};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Level, RuleSetName, Settings, Shot};
use crate::runtime::prefab::{Catalog, Spec};
use crate::runtime::syntax::Value;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Not decided yet.
    Playing,
    /// Final: the score no longer changes.
    Won,
    /// Final: the score no longer changes.
    Lost,
}

/// Where a game is in the round of aiming and flying, for scripts and the solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotPhase {
    Aiming { steps: u32 },
    Flying { steps: u32, bird: EntityId, shot: Shot },
    NoMoreShots,
}

/// How a game stands, as data. Whoever shows it finds the words.
#[derive(Clone, Debug)]
pub enum Status {
    Puzzle(puzzle::Status),
    Sandbox(sandbox::Status),
    Hockey(hockey::Status),
    Chase(chase::Status),
    Runner(runner::Status),
}

/// The seam between the engine and one game.
pub trait RuleSet: Send + Sync {
    /// Moves and goals are that rule set's alone.
    fn as_puzzle(&self) -> Option<&puzzle::Puzzle> {
        None
    }

    /// Returns whether the action changed anything.
    fn act(&mut self, action: Action, world: &mut World) -> bool;

    /// Called after each step of the world.
    fn advance(&mut self, world: &mut World);

    fn outcome(&self) -> Outcome;

    /// The score, given the `points` of all that has been destroyed.
    fn score(&self, points: u64) -> u64 {
        points
    }

    fn shot_phase(&self) -> ShotPhase {
        ShotPhase::NoMoreShots
    }

    /// The shot that releasing the bird would fire.
    fn aim(&self) -> Option<Shot> {
        None
    }

    /// Whether the last shot is still playing out. The next bird may be ready before that ends.
    fn is_turn_running(&self) -> bool {
        false
    }

    /// Whether it is moving things itself, or waiting for time to pass.
    fn is_busy(&self) -> bool {
        self.is_turn_running()
    }

    fn shots_left(&self) -> usize {
        0
    }

    /// Takes up a lost game again, with one more bird like the last.
    fn give_spare_bird(&mut self) {}

    fn next_bird(&self) -> Option<&Arc<Spec>> {
        None
    }

    /// The points that `active_range` is measured from.
    fn focus_points(&self, world: &World) -> Vec<Point>;

    fn follow(&self) -> Option<Follow> {
        None
    }

    /// The body that the player moves about a level larger than the screen needs to show.
    fn hero(&self) -> Option<EntityId> {
        self.follow().map(|follow| follow.body)
    }

    /// The setting that stores this run in the level, once the run is complete.
    fn recorded_run(&self) -> Option<(&'static str, Value)> {
        None
    }

    fn props(&self, _: &World) -> Vec<Prop> {
        Vec::new()
    }

    fn status(&self) -> Status;

    /// Feeds whatever decides the game's future to `hasher`.
    fn hash_state(&self, hasher: &mut dyn Hasher);

    fn boxed_clone(&self) -> Box<dyn RuleSet>;
}

impl Clone for Box<dyn RuleSet> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Sets the rule set up in a world that has taken no step.
pub fn for_level(level: &Level, settings: &Settings, world: &mut World) -> Box<dyn RuleSet> {
    let definition = settings.rules.definition();
    (definition.start)(level, settings, world).unwrap_or_else(|| {
        let is_missing = |need: &&Requirement| world.with_role(need.role).count() < need.min_count;
        let missing = definition.requirements.iter().filter(is_missing).collect();
        Box::new(sandbox::Sandbox::new(settings, world.catalog()).standing_in(missing))
    })
}

pub fn suspended(settings: &Settings, catalog: &Catalog) -> Box<dyn RuleSet> {
    Box::new(sandbox::Sandbox::new(settings, catalog))
}

/// What the level's rule set shows at the start, without building a world.
pub fn props_before_play(level: &Level, settings: &Settings, catalog: &Catalog) -> Vec<Prop> {
    (settings.rules.definition().props_before_play)(level, settings, catalog)
}

fn hash_numbers(hasher: &mut dyn Hasher, numbers: &[f64]) {
    for number in numbers {
        hasher.write(&number.to_le_bytes());
    }
}

impl RuleSetName {
    pub fn definition(self) -> &'static Definition {
        match self {
            Self::Slingshot => &puzzle::SLINGSHOT,
            Self::Puzzle => &puzzle::PUZZLE,
            Self::Sandbox => &sandbox::DEFINITION,
            Self::Hockey => &hockey::DEFINITION,
            Self::Chase => &chase::DEFINITION,
            Self::Runner => &runner::DEFINITION,
        }
    }
}
