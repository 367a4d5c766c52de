//! Rule sets. Each adds only input, states, and winning and losing to the common world.

mod sandbox;
mod sling;
mod slingshot;

use std::hash::Hasher;

use serde::Serialize;

pub use sling::SPEED_PER_PULL;
pub use slingshot::LONGEST_SHOT_STEPS;

use super::{Action, EntityId, Prop, Status, World};
use crate::geometry::Point;
use crate::level::{Level, RuleSetName, Settings, Shot};
use crate::prefab::Catalog;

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

/// The seam between the engine and one game.
pub trait RuleSet: Send + Sync {
    /// Says whether the action changed anything.
    fn act(&mut self, action: Action, world: &mut World) -> bool;

    /// Called after each step of the world.
    fn advance(&mut self, world: &mut World);

    fn outcome(&self) -> Outcome;

    /// What the rules add to the points for destroying things.
    fn bonus(&self) -> u64 {
        0
    }

    fn shot_phase(&self) -> ShotPhase {
        ShotPhase::NoMoreShots
    }

    /// The shot that is drawn, ready to be let go.
    fn aim(&self) -> Option<Shot> {
        None
    }

    /// Whether it is moving things itself, or waiting for time to pass.
    fn is_busy(&self) -> bool {
        matches!(self.shot_phase(), ShotPhase::Flying { .. })
    }

    fn shots_left(&self) -> usize {
        0
    }

    /// Where things happen. What is far from all of these may be switched off.
    fn action(&self, world: &World) -> Vec<Point>;

    fn props(&self) -> Vec<Prop>;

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

pub fn for_level(level: &Level, settings: &Settings, catalog: &Catalog) -> Box<dyn RuleSet> {
    match settings.rules {
        RuleSetName::Sandbox => Box::new(sandbox::Sandbox::new(settings, catalog)),
        RuleSetName::Slingshot => Box::new(slingshot::Slingshot::new(level, settings, catalog)),
    }
}

/// What the level's rule set shows at the start, without building a world.
pub fn props_before_play(level: &Level, catalog: &Catalog) -> Vec<Prop> {
    for_level(level, &level.settings(), catalog).props()
}
