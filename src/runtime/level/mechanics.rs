//! The rules of damage, turns and aiming that a level can set, so that it plays as another game does.

use crate::runtime::physics::{HitRule, STEPS_PER_SECOND};
use crate::runtime::syntax::choice;

/// What a hit's damage grows with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageBy {
    NormalSpeed,
    RelativeSpeed,
    Momentum,
}

/// When the next bird can be shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextBird {
    AtRest,
    AtHit,
}

/// When the world begins to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    AtOnce,
    AfterMoves,
}

choice!(Start { AtOnce "at-once", AfterMoves "after-moves" });
choice!(DamageBy { NormalSpeed "normal-speed", RelativeSpeed "relative-speed", Momentum "momentum" });
choice!(NextBird { AtRest "at-rest", AtHit "at-hit" });

/// Each member is described in [`super::SETTING_FIELDS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mechanics {
    pub damage_by: DamageBy,
    pub damage_scale: f64,
    pub hit_speed: f64,
    pub grace: f64,
    pub next_bird: NextBird,
    pub turn_limit: f64,
    pub aim_preview: f64,
    pub resting_gap: f64,
}

impl Default for Mechanics {
    fn default() -> Self {
        Self {
            damage_by: DamageBy::NormalSpeed,
            damage_scale: 1.0,
            hit_speed: HitRule::default().min_speed,
            grace: 0.0,
            next_bird: NextBird::AtRest,
            turn_limit: 7.0,
            aim_preview: 0.84,
            resting_gap: 0.0,
        }
    }
}

impl Mechanics {
    pub fn hit_rule(self) -> HitRule {
        HitRule { min_speed: self.hit_speed, is_whole_speed: self.damage_by != DamageBy::NormalSpeed }
    }

    pub fn grace_steps(self) -> u32 {
        steps_in(self.grace)
    }

    pub fn turn_steps(self) -> u32 {
        steps_in(self.turn_limit)
    }
}

pub fn steps_in(seconds: f64) -> u32 {
    (seconds * f64::from(STEPS_PER_SECOND)).round() as u32
}
