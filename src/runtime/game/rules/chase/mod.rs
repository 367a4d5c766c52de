//! Chase: a bug follows the pointer and eats, while more and more enemies come after it.

mod checks;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::hash::Hasher;
use std::sync::Arc;

use super::{Arena, Definition, Outcome, Requirement, RuleSet, hash_numbers};
use crate::runtime::game::behaviours::steering::Orders;
use crate::runtime::game::roles::Actor;
use crate::runtime::game::{Action, EntityId, Signal, World};
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::Settings;
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::{Role, Spec};

pub(super) static DEFINITION: Definition = Definition {
    arena: Arena::View,
    requirements: &[
        Requirement::exactly(1, Role::Player, "a bug"),
        Requirement::some(Role::Food, "food"),
        Requirement::some(Role::Nest, "a nest"),
    ],
    settings: &["target_score", "enemy_every"],
    categories: &["Chase"],
    view_affects_play: |_| true,
    check: checks::check,
    start: |_, settings, world| Some(Box::new(Chase::new(settings, world)?)),
    ..Definition::DEFAULT
};

pub const LIVES: usize = 3;
const REGROWING_STEPS: u32 = 6 * STEPS_PER_SECOND;
const STEPS_BETWEEN_ENEMIES: u32 = STEPS_PER_SECOND / 2;
const MAX_HATCHED: u64 = 1000;
/// No enemy comes out of a nest that is nearer to the bug than this, in px, while another is further.
const FAIR_DISTANCE: f64 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// The bug wanders by itself.
    Start,
    /// The bug waits in the centre.
    Ready,
    Play,
    GameOver(Outcome),
}

#[derive(Clone, Debug)]
pub struct Status {
    pub state: State,
    pub bug: Arc<Spec>,
    pub lives: usize,
    pub score_to_win: u64,
}

#[derive(Clone)]
struct Chase {
    state: State,
    view: Rect,
    bug: Actor,
    /// For showing the lives.
    bug_spec: Arc<Spec>,
    lives: usize,
    score: u64,
    score_to_win: u64,
    enemy_every: u64,
    pointer: Point,
    steps: u32,
    /// The enemies that the designer placed, and those that came out of nests.
    guards: Vec<Actor>,
    hatched: Vec<EntityId>,
    food: Vec<Actor>,
    /// What has been eaten, with the step at which it is back.
    regrowing: VecDeque<(u32, Actor)>,
}

impl Chase {
    pub fn new(settings: &Settings, world: &mut World) -> Option<Self> {
        let bug = Actor::first(world, Role::Player)?;
        let chase = Self {
            state: State::Start,
            view: settings.view,
            bug,
            bug_spec: world.entity(bug.id).spec.clone(),
            lives: LIVES,
            score: 0,
            score_to_win: settings.target_score.into(),
            enemy_every: settings.enemy_every.into(),
            pointer: settings.view.centre(),
            steps: 0,
            guards: Actor::all(world, Role::Enemy).collect(),
            hatched: Vec::new(),
            food: Actor::all(world, Role::Food).collect(),
            regrowing: VecDeque::new(),
        };
        chase.command(world, Orders::Wander, Orders::Hold);
        Some(chase)
    }

    fn command(&self, world: &mut World, bug: Orders, enemies: Orders) {
        world.order(self.bug.id, bug);
        for enemy in world.with_role(Role::Enemy).collect::<Vec<_>>() {
            world.order(enemy, enemies);
        }
    }

    fn enter(&mut self, state: State, world: &mut World) {
        self.state = state;
        if state == State::Ready {
            for enemy in self.hatched.drain(..) {
                world.remove(enemy);
            }
            for guard in &mut self.guards {
                guard.go_home(world);
            }
            self.bug.put(world, Pose::new(self.view.centre(), -90.0));
            self.regrow(world, u32::MAX);
        }
        self.command(world, Orders::Hold, if state == State::Play { Orders::Own } else { Orders::Hold });
    }

    /// Returns the points of the food that has gone since the last step.
    fn note_eaten(&mut self, world: &World) -> u64 {
        let mut points = 0;
        for eaten in self.food.extract_if(.., |food| food.is_gone(world)) {
            points += u64::from(world.entity(eaten.id).spec.points);
            self.regrowing.push_back((self.steps.saturating_add(REGROWING_STEPS), eaten));
        }
        points
    }

    fn regrow(&mut self, world: &mut World, until: u32) {
        while let Some((_, mut food)) = self.regrowing.pop_front_if(|(due, _)| *due <= until) {
            food.go_home(world);
            self.food.push(food);
        }
    }

    /// The nests take turns, so that enemies come from all sides.
    fn hatch(&mut self, world: &mut World) -> Option<()> {
        let bug = self.bug.position(world);
        let nests: Vec<_> = Actor::all(world, Role::Nest).collect();
        let in_turn = nests.iter().cycle().skip(self.hatched.len() % nests.len().max(1)).take(nests.len());
        let closeness = |nest: &&Actor| (FAIR_DISTANCE - nest.home.position.distance(bug)).max(0.0);
        let nest = in_turn.min_by(|a, b| closeness(a).total_cmp(&closeness(b)))?;
        self.hatched.push(world.spawn(world.spawned_by(nest.id)?, nest.home, Point::ZERO));
        Some(())
    }

    fn is_caught(&self, world: &World) -> bool {
        let (at, reach) = (self.bug.position(world), self.bug.reach(world));
        self.bug.is_gone(world)
            || world.with_role(Role::Enemy).any(|enemy| world.gap(at, enemy) <= reach + 0.5)
    }

    fn play(&mut self, world: &mut World) {
        if self.score >= self.score_to_win {
            return self.enter(State::GameOver(Outcome::Won), world);
        }
        if self.is_caught(world) {
            world.signals.send(Signal::Crashed, Some(self.bug.id), self.bug.position(world));
            self.lives -= 1;
            return self
                .enter(if self.lives == 0 { State::GameOver(Outcome::Lost) } else { State::Ready }, world);
        }
        self.hatched.retain(|enemy| world.body(*enemy).is_some());
        let wanted = (1 + self.score / self.enemy_every).min(MAX_HATCHED);
        if (self.hatched.len() as u64) < wanted && self.steps.is_multiple_of(STEPS_BETWEEN_ENEMIES) {
            self.hatch(world);
        }
        world.order(self.bug.id, Orders::Reach { target: self.pointer, pace: 1.0 });
    }
}

impl RuleSet for Chase {
    fn act(&mut self, action: Action, world: &mut World) -> bool {
        match (action, self.state) {
            (_, State::GameOver(_)) => return false,
            (Action::Point(at), _) => {
                let at = at.clamp(self.view.min, self.view.max);
                return std::mem::replace(&mut self.pointer, at) != at;
            }
            (Action::Press(_) | Action::Trigger(_), State::Start) => self.enter(State::Ready, world),
            (Action::Press(_) | Action::Trigger(_), State::Ready) => self.enter(State::Play, world),
            // It does nothing in the game, but after a rewind it is how the player takes over.
            (Action::Press(_) | Action::Trigger(_), State::Play) => {}
            _ => return false,
        }
        true
    }

    fn advance(&mut self, world: &mut World) {
        self.steps = self.steps.saturating_add(1);
        let eaten = self.note_eaten(world);
        self.regrow(world, self.steps);
        if self.state == State::Play {
            self.score += eaten;
            self.play(world);
        }
    }

    fn outcome(&self) -> Outcome {
        if let State::GameOver(outcome) = self.state { outcome } else { Outcome::Playing }
    }

    fn score(&self, _: u64) -> u64 {
        self.score
    }

    fn is_busy(&self) -> bool {
        matches!(self.state, State::Start | State::Play)
    }

    fn focus_points(&self, world: &World) -> Vec<Point> {
        vec![self.bug.position(world)]
    }

    fn hero(&self) -> Option<EntityId> {
        (self.state == State::Play).then_some(self.bug.id)
    }

    fn status(&self) -> super::Status {
        let Self { state, lives, score_to_win, .. } = *self;
        super::Status::Chase(Status { state, bug: self.bug_spec.clone(), lives, score_to_win })
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let state = [State::Start, State::Ready, State::Play]
            .iter()
            .take_while(|state| **state != self.state)
            .count();
        hash_numbers(
            hasher,
            &[state as f64, self.lives as f64, self.score as f64, self.pointer.x, self.pointer.y],
        );
        for (due, _) in &self.regrowing {
            hasher.write(&due.to_le_bytes());
        }
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
