//! The move that a hand makes of the one that was meant.

use crate::analysis::moves::Flight;
use crate::analysis::trials::{Turn, steps_aimed};
use crate::runtime::geometry::{Point, Rng, point};
use crate::runtime::level::{Move, Shot};
use crate::runtime::physics::STEPS_PER_SECOND;

// These are standard deviations for a player whose skill is 1. Skill divides them all, and the share of lapses.
/// In degrees: of aim when the dots show the whole flight, and what is added when they show none.
const AIM_ERROR: f64 = 0.28;
const BLIND_ERROR: f64 = 2.0;
/// The share of shots in which attention lapses, and the error of aim in degrees that it then adds.
const LAPSE_RATE: f64 = 0.06;
const LAPSE_ERROR: f64 = 10.0;
/// In seconds: of any move that is timed, and of a bird's tap.
const TIMING_ERROR: f64 = 0.05;
/// Of a piece's place in pixels, and of its rotation in degrees.
const PLACING_ERROR: f64 = 3.0;
const TURNING_ERROR: f64 = 1.0;

pub(super) struct Hand {
    pub skill: f64,
    /// How many shots it has seen fly in this level.
    pub shots_seen: usize,
    pub rng: Rng,
}

impl Hand {
    pub fn make(&mut self, meant: &Move, turn: &Turn) -> Move {
        let wait = meant.wait().map(|step| self.timed(step));
        match meant {
            Move::Shoot(shot) => self.shoot(Shot { wait, ..*shot }, turn).into(),
            Move::Place { target, position, rotation, .. } => {
                let off = point(self.rng.normal(), self.rng.normal()) * PLACING_ERROR / self.skill;
                let turned =
                    |rotation: f64| (rotation + TURNING_ERROR / self.skill * self.rng.normal()).round() + 0.0;
                let position = (Point::from(*position) + off).round() + 0.0;
                Move::place(target, position.into(), rotation.map(turned)).with_wait(wait)
            }
            _ => meant.clone().with_wait(wait),
        }
    }

    fn timed(&mut self, step: u32) -> u32 {
        let error = self.rng.normal() * TIMING_ERROR * f64::from(STEPS_PER_SECOND) / self.skill;
        (f64::from(step) + error).round() as u32
    }

    /// It strays as far along the pull as across it. What the dots do not show is guessed, and better with each bird.
    fn shoot(&mut self, meant: Shot, turn: &Turn) -> Shot {
        let ready = turn.ready();
        let unseen =
            (1.0 - ready.settings().mechanics.aim_preview / Flight::of(ready, meant).seconds).max(0.0);
        let lapse = if self.rng.uniform() < LAPSE_RATE / self.skill { LAPSE_ERROR } else { 0.0 };
        let error =
            (AIM_ERROR + BLIND_ERROR * unseen / (1.0 + self.shots_seen as f64).sqrt()) / self.skill + lapse;
        let [across, along] = [(); 2].map(|()| error * self.rng.normal());
        // A full pull stops at the end of the band, so it has no error of power.
        let power =
            if meant.power < 1.0 { (meant.power * (1.0 + along.to_radians())).clamp(0.15, 1.0) } else { 1.0 };
        Shot {
            wait: meant.wait.max(meant.wait.and(steps_aimed(ready))),
            tap: meant.tap.map(|step| self.timed(step)),
            ..Shot::new(
                ((meant.angle + across) * 10.0).round() / 10.0 + 0.0,
                (power * 1000.0).round() / 1000.0,
            )
        }
    }
}
