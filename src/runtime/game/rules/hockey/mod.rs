//! Air hockey: the pointer moves a pusher, a click fires a missile, and the first to a score wins.

mod computer;
mod table;
#[cfg(test)]
pub mod tests;

use std::hash::Hasher;

use computer::Computer;
use table::Table;

use super::{Arena, Definition, Outcome, Requirement, RuleSet, hash_numbers};
use crate::runtime::game::behaviours::steering::Orders;
use crate::runtime::game::{Action, EntityId, Signal, World};
use crate::runtime::geometry::{Point, Pose, heading};
use crate::runtime::level::Settings;
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::Role;

pub(super) static DEFINITION: Definition = Definition {
    arena: Arena::View,
    requirements: &[
        Requirement::exactly(1, Role::Puck, "a puck"),
        Requirement::exactly(2, Role::Goal, "two goals"),
        Requirement::exactly(1, Role::Player, "a pusher"),
        Requirement::exactly(1, Role::Rival, "a rival pusher"),
    ],
    settings: &["target_score", "skill"],
    categories: &["Air hockey"],
    view_affects_play: |_| true,
    start: |_, settings, world| Some(Box::new(Hockey::new(settings, world)?)),
    ..Definition::DEFAULT
};

const PAUSE_STEPS: u32 = STEPS_PER_SECOND;
const RELOAD_STEPS: u32 = 3 * STEPS_PER_SECOND;
/// In px/s, towards whoever is served.
const SERVE_SPEED: f64 = 110.0;
/// A puck that stays within this many px of one spot for so many steps is served again.
const STUCK_WITHIN: f64 = 40.0;
const STUCK_STEPS: u32 = 4 * STEPS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Ready,
    /// The puck has been near `spot` for `steps`.
    Rally {
        spot: Point,
        steps: u32,
    },
    Goal {
        conceder: usize,
        steps_left: u32,
    },
    End(Outcome),
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub state: State,
    /// The player's, then the computer's.
    pub goals: [u32; 2],
    pub goals_to_win: u32,
    /// From 0 just after a missile to 1 when the next is ready. `None` for a pusher that has none.
    pub missile_charge: Option<f64>,
}

#[derive(Clone)]
struct Hockey {
    table: Table,
    computer: Computer,
    state: State,
    /// The player's, then the computer's.
    goals: [u32; 2],
    goals_to_win: u32,
    pointer: Option<Point>,
    missile: Option<EntityId>,
    /// The steps until the next missile, if the pusher has any.
    reloading: Option<u32>,
}

impl Hockey {
    pub fn new(settings: &Settings, world: &mut World) -> Option<Self> {
        let table = Table::find(world, settings.view)?;
        // Nothing plays before the player does.
        world.order_all_but(&[], Orders::Hold);
        Some(Self {
            table,
            computer: Computer::new(settings.skill),
            state: State::Ready,
            goals: [0, 0],
            goals_to_win: settings.target_score,
            pointer: None,
            missile: None,
            reloading: world.spawned_by(table.sides[0].pusher.id).map(|_| 0),
        })
    }

    fn release_others(&self, world: &mut World) {
        world.order_all_but(&self.table.sides.map(|side| side.pusher.id), Orders::Own);
    }

    fn serve(&mut self, world: &mut World, to: usize) -> State {
        if let Some(missile) = self.missile.take() {
            world.remove(missile);
        }
        let (puck, forward) = (&mut self.table.puck, self.table.sides[to].forward);
        puck.go_home(world);
        // A little to one side and then the other, so that no two rallies start alike.
        let slant = f64::from((self.goals[0] + self.goals[1]) % 3) - 0.8;
        world.set_velocity(puck.id, (forward.perp() * 0.3 * slant - forward) * SERVE_SPEED);
        world.signal(Signal::Served, puck.id);
        State::Rally { spot: puck.home.position, steps: 0 }
    }

    fn fire(&mut self, world: &mut World) {
        let pusher = self.table.sides[0].pusher;
        let Some(spec) = world.spawned_by(pusher.id).filter(|_| self.reloading == Some(0)) else { return };
        let from = pusher.position(world);
        let way = (self.table.puck.position(world) - from).normalize_or(Point::X);
        let pose = Pose::new(from + way * (pusher.reach(world) + spec.reach() + 1.0), heading(way));
        let velocity = way * spec.behaviours.top_speed;
        let missile = world.spawn(spec, pose, velocity);
        world.signal(Signal::Fired, missile);
        (self.missile, self.reloading) = (Some(missile), Some(RELOAD_STEPS));
    }

    fn rally(&mut self, world: &mut World, spot: Point, steps: u32) -> State {
        let (puck, at) = (self.table.puck, self.table.puck.position(world));
        if let Some(conceder) = self.table.conceder(world) {
            self.goals[1 - conceder] += 1;
            world.signals.send([Signal::Conceded, Signal::Scored][conceder], Some(puck.id), at);
            world.remove(puck.id);
            return match self.goals[1 - conceder] >= self.goals_to_win {
                true => State::End([Outcome::Lost, Outcome::Won][conceder]),
                false => State::Goal { conceder, steps_left: PAUSE_STEPS },
            };
        }
        if puck.is_gone(world) || steps >= STUCK_STEPS {
            // To the other half, so that holding the puck gains nothing.
            return self.serve(world, usize::from(self.table.depth(&self.table.sides[0], spot) > 0.0));
        }
        if at.distance(spot) > STUCK_WITHIN {
            State::Rally { spot: at, steps: 0 }
        } else {
            State::Rally { spot, steps: steps + 1 }
        }
    }

    fn move_pushers(&mut self, world: &mut World) {
        for side in &mut self.table.sides {
            if side.pusher.is_gone(world) {
                side.pusher.go_home(world);
            }
        }
        let [own, other] = self.table.sides;
        let target = self.table.within_half(world, &own, self.pointer.unwrap_or(own.pusher.home.position));
        world.order(own.pusher.id, Orders::Reach { target, pace: 1.0 });
        let orders = match self.state {
            State::Rally { .. } => self.computer.play(world, &self.table, 1),
            _ => Some(Orders::Reach { target: other.pusher.home.position, pace: 0.5 }),
        };
        if let Some(orders) = orders {
            world.order(other.pusher.id, orders);
        }
    }
}

impl RuleSet for Hockey {
    fn act(&mut self, action: Action, world: &mut World) -> bool {
        match (action, self.state) {
            (_, State::End(_)) => return false,
            (Action::Point(at), _) => return self.pointer.replace(at) != Some(at),
            (Action::Press(_) | Action::Trigger(_), State::Ready) => {
                self.release_others(world);
                self.state = self.serve(world, 0);
            }
            (Action::Press(_) | Action::Trigger(_), State::Rally { .. }) => self.fire(world),
            _ => return false,
        }
        true
    }

    fn advance(&mut self, world: &mut World) {
        self.state = match self.state {
            State::Ready if self.table.puck.velocity(world).length() > SERVE_SPEED / 10.0 => {
                self.release_others(world);
                self.rally(world, self.table.centre(), 0)
            }
            State::Rally { spot, steps } => self.rally(world, spot, steps),
            State::Goal { conceder, steps_left: 0 } => self.serve(world, conceder),
            State::Goal { conceder, steps_left } => State::Goal { conceder, steps_left: steps_left - 1 },
            waiting @ (State::Ready | State::End(_)) => waiting,
        };
        self.reloading = self.reloading.map(|steps| steps.saturating_sub(1));
        if let Some(spent) = self.missile.take_if(|_| self.reloading == Some(0)) {
            world.remove(spent);
        }
        self.move_pushers(world);
    }

    fn outcome(&self) -> Outcome {
        if let State::End(outcome) = self.state { outcome } else { Outcome::Playing }
    }

    fn score(&self, _: u64) -> u64 {
        self.goals[0].into()
    }

    fn is_busy(&self) -> bool {
        self.outcome() == Outcome::Playing
    }

    fn focus_points(&self, world: &World) -> Vec<Point> {
        [self.table.puck, self.table.sides[0].pusher, self.table.sides[1].pusher]
            .map(|actor| actor.position(world))
            .into()
    }

    fn status(&self) -> super::Status {
        let missile_charge = self.reloading.map(|steps| 1.0 - f64::from(steps) / f64::from(RELOAD_STEPS));
        let Self { state, goals, goals_to_win, .. } = *self;
        super::Status::Hockey(Status { state, goals, goals_to_win, missile_charge })
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let (state, steps) = match self.state {
            State::Ready => (0, 0),
            State::Rally { steps, .. } => (1, steps),
            State::Goal { steps_left, .. } => (2, steps_left),
            State::End(_) => (3, 0),
        };
        hash_numbers(
            hasher,
            &[state, steps, self.goals[0], self.goals[1], self.reloading.unwrap_or(0)].map(f64::from),
        );
        hash_numbers(hasher, &self.pointer.unwrap_or_default().to_array());
        hash_numbers(hasher, &self.computer.numbers());
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
