//! Runner: a race from a start to a finish, against a recorded rival and a draining battery.

mod checks;
mod recorded_run;
#[cfg(test)]
mod tests;

use std::hash::Hasher;
use std::sync::Arc;

use recorded_run::{RecordedRun, STEPS_PER_SAMPLE};

use super::{Arena, Definition, Outcome, Requirement, RuleSet, hash_numbers};
use crate::runtime::game::roles::Actor;
use crate::runtime::game::{Action, EntityId, Event, Follow, Prop, Signal, World};
use crate::runtime::geometry::{Point, Pose, Rect, point};
use crate::runtime::level::Settings;
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::prefab::{Catalog, Role, Spec, Zone};
use crate::runtime::syntax::{FieldType, MAX_POINTS, Value};

pub(super) static DEFINITION: Definition = Definition {
    arena: Arena::Course,
    requirements: &[
        Requirement::exactly(1, Role::Start, "a start"),
        Requirement::exactly(1, Role::Finish, "a finish"),
    ],
    settings: &["energy_drain", "rival", "stars"],
    categories: &["Runner"],
    spawned: |_, settings, catalog| rival_spec(settings, catalog).into_iter().collect(),
    check: checks::check,
    props_before_play: |_, settings, _| vec![Prop::Track(settings.rival.clone())],
    start: |_, settings, world| Some(Box::new(Runner::new(settings, world)?)),
    ..Definition::DEFAULT
};

const RIVAL_PREFAB: &str = "rival-runner";
const FULL: f64 = 100.0;
/// Sprinting is this much faster, and drains this much more.
const SPRINT_PACE: f64 = 1.25;
const SPRINT_DRAIN: f64 = 2.5;
/// For each percent of energy that a winner has left.
const ENERGY_BONUS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Ready,
    Running,
    Finished { step: u32 },
    Fallen,
    Exhausted,
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub state: State,
    /// Since the start of the race.
    pub steps: u32,
    /// The step at which the rival finishes.
    pub rival_step: Option<u32>,
    /// From 0 to 1.
    pub energy: f64,
    pub runs_right: bool,
}

#[derive(Clone)]
struct Runner {
    state: State,
    body: EntityId,
    /// Where the runner is, or was last.
    at: Point,
    finish_x: f64,
    /// 1 for a race to the right, −1 for one to the left.
    way: f64,
    /// The direction that is held: 1 towards the finish, −1 away from it.
    effort: f64,
    energy: f64,
    /// Since the start of the race.
    steps: u32,
    run: Vec<Point>,
    rival: RecordedRun,
    rival_spec: Option<Arc<Spec>>,
    rival_step: Option<u32>,
    energy_drain: f64,
    gravity: Point,
    view: Rect,
}

/// What the rival is drawn as, if the level has one.
fn rival_spec(settings: &Settings, catalog: &Catalog) -> Option<Arc<Spec>> {
    catalog.prefab(RIVAL_PREFAB).ok().filter(|_| !settings.rival.is_empty()).cloned()
}

impl Runner {
    pub fn new(settings: &Settings, world: &mut World) -> Option<Self> {
        let (start, finish) = (Actor::first(world, Role::Start)?, Actor::first(world, Role::Finish)?);
        let (finish_x, marker) = (finish.home.position.x, world.body(start.id)?.bounds());
        let way = (finish_x - start.home.position.x).signum();
        let mut spec = world.spawned_by(start.id)?;
        Arc::make_mut(&mut spec).mirror ^= way < 0.0;
        let at = point(start.home.position.x, marker.max.y - spec.shape.local_bounds().max.y);
        let body = world.spawn(spec, Pose::at(at), Point::ZERO);
        world.set_pace(body, 0.0);
        let rival = RecordedRun(settings.rival.as_slice().into());
        Some(Self {
            state: State::Ready,
            body,
            at,
            finish_x,
            way,
            effort: 0.0,
            energy: FULL,
            steps: 0,
            run: Vec::new(),
            rival_step: rival.finishing_step(|at| (at.x - finish_x) * way),
            rival,
            rival_spec: rival_spec(settings, world.catalog()),
            energy_drain: settings.energy_drain,
            gravity: settings.gravity,
            view: settings.view,
        })
    }

    /// The fraction of the running speed, and of the drain of energy.
    fn exertion(&self) -> (f64, f64) {
        match self.state {
            State::Running if self.effort > 0.0 => (SPRINT_PACE, SPRINT_DRAIN),
            State::Running if self.effort < 0.0 => (0.0, 1.0),
            State::Running => (1.0, 1.0),
            _ => (0.0, 0.0),
        }
    }

    fn recharge(&mut self, world: &World) {
        for event in world.events() {
            if let Event::Collected { pickup, by } = *event
                && by == self.body
            {
                self.energy = (self.energy + world.entity(pickup).spec.behaviours.energy).min(FULL);
            }
        }
        let reach = world.entity(self.body).spec.reach();
        for (entity, body) in world.near(Rect::centred(self.at, Point::splat(2.0 * reach))) {
            if body.is_sensor()
                && entity.spec.behaviours.zone != Zone::Pickup
                && world.gap(self.at, body.entity_id()) <= reach
            {
                self.energy = self.energy.max(entity.spec.behaviours.energy);
            }
        }
    }

    fn race(&mut self, world: &World) -> State {
        self.energy = (self.energy - self.energy_drain * self.exertion().1 * STEP_SECONDS).max(0.0);
        self.recharge(world);
        if (self.at.x - self.finish_x) * self.way >= 0.0 {
            // The last sample is due a few steps from now, so it goes where the runner will be then,
            // and never short of the line.
            let ahead = f64::from(self.steps.next_multiple_of(STEPS_PER_SAMPLE) - self.steps) * STEP_SECONDS;
            let x = self.at.x + world.body(self.body).map_or(0.0, |body| body.velocity().x * ahead);
            self.run.push(point(
                (x * self.way).round().max((self.finish_x * self.way).ceil()) * self.way,
                self.at.y.round(),
            ));
            return State::Finished { step: self.steps };
        }
        if self.steps.is_multiple_of(STEPS_PER_SAMPLE) && self.run.len() < MAX_POINTS {
            self.run.push(self.at.round());
        }
        match world.body(self.body) {
            None => State::Fallen,
            Some(_) if self.energy == 0.0 => State::Exhausted,
            Some(_) => State::Running,
        }
    }
}

impl RuleSet for Runner {
    fn act(&mut self, action: Action, world: &mut World) -> bool {
        match (action, self.state) {
            (Action::Press(_) | Action::Trigger(_), State::Ready) => {
                (self.state, self.run) = (State::Running, vec![self.at.round()])
            }
            (Action::Press(_) | Action::Trigger(_), State::Running) => world.tap(self.body),
            (Action::Steer(held), State::Ready | State::Running) if held.x * self.way != self.effort => {
                self.effort = held.x * self.way
            }
            _ => return false,
        }
        world.set_pace(self.body, self.way * self.exertion().0);
        true
    }

    fn advance(&mut self, world: &mut World) {
        self.at = world.body(self.body).map_or(self.at, |body| body.position());
        self.steps = self.steps.saturating_add((self.state != State::Ready).into());
        let next = match self.state {
            State::Ready if world.body(self.body).is_none() => State::Fallen,
            State::Running => self.race(world),
            state => state,
        };
        if std::mem::replace(&mut self.state, next) != next
            && matches!(next, State::Fallen | State::Exhausted)
        {
            world.signals.send(Signal::Crashed, Some(self.body), self.at);
        }
        world.set_pace(self.body, self.way * self.exertion().0);
    }

    fn outcome(&self) -> Outcome {
        match self.state {
            State::Ready | State::Running => Outcome::Playing,
            State::Finished { step } if self.rival_step.is_none_or(|rival| step <= rival) => Outcome::Won,
            State::Finished { .. } | State::Fallen | State::Exhausted => Outcome::Lost,
        }
    }

    fn score(&self, points: u64) -> u64 {
        points + if self.outcome() == Outcome::Won { (self.energy.round() * ENERGY_BONUS) as u64 } else { 0 }
    }

    fn is_busy(&self) -> bool {
        self.state == State::Running
    }

    fn focus_points(&self, _: &World) -> Vec<Point> {
        vec![self.at]
    }

    fn follow(&self) -> Option<Follow> {
        // Behind the middle, so that more of the view shows what is coming.
        let size = self.view.size();
        let x = self.view.centre().x - self.way * 0.2 * size.x;
        let zone = Rect::between(
            point(x - self.way * 0.25 * size.x, self.view.min.y + 0.3 * size.y),
            point(x, self.view.max.y - 0.15 * size.y),
        );
        Some(Follow { body: self.body, at: self.at, zone })
    }

    fn recorded_run(&self) -> Option<(&'static str, Value)> {
        let is_whole = matches!(self.state, State::Finished { .. }) && self.run.len() <= MAX_POINTS;
        is_whole.then(|| ("rival", self.run.to_value()))
    }

    fn props(&self, _: &World) -> Vec<Prop> {
        self.rival_spec.iter().filter_map(|spec| self.rival.figure(spec, self.steps, self.gravity)).collect()
    }

    fn status(&self) -> super::Status {
        let Self { state, steps, rival_step, .. } = *self;
        super::Status::Runner(Status {
            state,
            steps,
            rival_step,
            energy: self.energy / FULL,
            runs_right: self.way > 0.0,
        })
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let is_running = self.state == State::Running;
        hash_numbers(hasher, &[is_running.into(), self.steps.into(), self.effort, self.energy]);
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
