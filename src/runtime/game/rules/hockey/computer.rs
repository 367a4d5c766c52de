//! The computer's play. Skill sets how often it looks, how fast it moves and how well it aims.

use super::table::{Side, Table};
use crate::runtime::game::World;
use crate::runtime::game::behaviours::steering::Orders;
use crate::runtime::geometry::{Point, Rng};

/// How far in front of its goal it stands guard, in px.
const GUARD_DISTANCE: f64 = 130.0;
/// A puck that comes at its goal faster than this, in px/s, is blocked and not played.
const THREATENING_SPEED: f64 = 450.0;
/// It aims at where the puck will be in this many seconds.
const LEAD: f64 = 0.12;
/// After this long without getting behind the puck it hits it from anywhere, for half as long.
const PATIENCE_STEPS: u32 = 70;

#[derive(Clone, Copy)]
pub struct Computer {
    /// From 0 to 1.
    skill: f64,
    rng: Rng,
    steps_to_look: u32,
    steps_with_puck: u32,
    /// Sideways from the middle of the goal, in px. It stays the same for one attack.
    aim_error: f64,
    /// Sideways from the best place to guard, in px. It stays the same until it has the puck again.
    misjudgement: f64,
}

impl Computer {
    /// `skill` is from 1 to 10.
    pub fn new(skill: u32) -> Self {
        Self {
            skill: f64::from(skill.saturating_sub(1)) / 9.0,
            rng: Rng(skill.into()),
            steps_to_look: 0,
            steps_with_puck: 0,
            aim_error: 0.0,
            misjudgement: 0.0,
        }
    }

    /// New orders for the pusher of `side`, when it is time for some.
    pub fn play(&mut self, world: &World, table: &Table, side: usize) -> Option<Orders> {
        let (own, other) = (&table.sides[side], &table.sides[1 - side]);
        let is_playable = table.depth(own, table.puck.position(world)) > 0.0
            && -table.puck.velocity(world).dot(own.forward) < THREATENING_SPEED;
        self.steps_with_puck = if is_playable { self.steps_with_puck + 1 } else { 0 };
        if self.steps_with_puck == 1 {
            self.aim_error = self.rng.normal() * self.between(120.0, 60.0);
            self.misjudgement = self.rng.normal() * self.between(80.0, 25.0);
        }
        self.steps_to_look = self.steps_to_look.saturating_sub(1);
        if self.steps_to_look > 0 {
            return None;
        }
        self.steps_to_look = self.between(20.0, 3.0) as u32;
        let mark = other.goal.home.position + own.forward.perp() * self.aim_error;
        let target =
            if is_playable { self.attack(world, table, own, mark) } else { self.guard(world, table, own) };
        Some(Orders::Reach { target: table.within_half(world, own, target), pace: self.between(0.25, 0.8) })
    }

    pub fn numbers(&self) -> [f64; 3] {
        [self.steps_to_look.into(), self.steps_with_puck.into(), self.aim_error]
    }

    fn between(&self, weakest: f64, strongest: f64) -> f64 {
        weakest + (strongest - weakest) * self.skill
    }

    fn guard(&self, world: &World, table: &Table, own: &Side) -> Point {
        let goal = own.goal.home.position;
        let misjudged = own.forward.perp() * self.misjudgement;
        goal + (table.puck.position(world) - goal).normalize_or_zero() * GUARD_DISTANCE + misjudged
    }

    fn attack(&self, world: &World, table: &Table, own: &Side, mark: Point) -> Point {
        let puck = table.puck.position(world) + table.puck.velocity(world) * LEAD;
        let (aim, to_puck) = ((mark - puck).normalize_or_zero(), puck - own.pusher.position(world));
        let room = table.puck.reach(world) + own.pusher.reach(world);
        let is_impatient = self.steps_with_puck % (PATIENCE_STEPS * 3 / 2) > PATIENCE_STEPS;
        if is_impatient || to_puck.normalize_or_zero().dot(aim) > 0.85 {
            puck + aim * room / 2.0
        } else if to_puck.dot(own.forward) < 0.0 {
            // It goes round the puck, so as not to knock it into its own goal.
            let aside = own.forward.perp();
            puck - own.forward * room - aside * (1.6 * room).copysign(to_puck.dot(aside))
        } else {
            puck - aim * 1.4 * room
        }
    }
}
