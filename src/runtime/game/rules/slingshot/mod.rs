//! The slingshot game: destroy every pig with the birds given.

mod checks;
pub mod sling;

use std::hash::Hasher;
use std::sync::Arc;

pub use sling::{SPEED_PER_PULL, Sling};

use super::{Definition, Outcome, RuleSet, ShotPhase};
use crate::runtime::game::behaviours::ability;
use crate::runtime::game::{Action, EntityId, Event, Prop, Signal, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Level, Mechanics, NextBird, Settings, Shot};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::{Ability, Catalog, Role, Spec};

pub(super) static DEFINITION: Definition = Definition {
    takes_shots: true,
    settings: &["sling", "sling_pull", "stars", "next_bird", "turn_limit", "aim_preview"],
    categories: &[
        "Pigs",
        "Birds",
        "Science Birds",
        "Science Birds: original",
        "Science Birds: Phy-Q",
        "Structures",
    ],
    spawned: |level, _, catalog| birds_of(level, catalog),
    check: checks::check,
    props_before_play: |level, settings, catalog| Slingshot::new(level, settings, catalog).props(),
    start: |level, settings, world| Some(Box::new(Slingshot::new(level, settings, world.catalog()))),
    ..Definition::DEFAULT
};

pub const MIN_SHOT_STEPS: u32 = STEPS_PER_SECOND;

pub const UNUSED_BIRD_BONUS: u64 = 10_000;

#[derive(Clone, Copy)]
enum State {
    /// `aim` is the shot that letting go would fire, while the bird is held.
    Aim {
        steps: u32,
        aim: Option<Shot>,
    },
    Fly {
        steps: u32,
        bird: EntityId,
        shot: Shot,
    },
    LevelEnd(Outcome),
}

const START_AIMING: State = State::Aim { steps: 0, aim: None };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Waiting,
    /// The bird is held. `None` while letting go would put it back.
    Drawn(Option<Shot>),
    Flying {
        can_tap: bool,
    },
    Over,
}

#[derive(Clone, Debug)]
pub struct Status {
    pub phase: Phase,
    /// Those still to be shot, next first.
    pub birds: Vec<Arc<Spec>>,
    /// For the birds that a winner has left.
    pub bonus: u64,
}

fn birds_of(level: &Level, catalog: &Catalog) -> Vec<Arc<Spec>> {
    level.birds().0.iter().filter_map(|name| catalog.prefab(name).ok().cloned()).collect()
}

#[derive(Clone)]
struct Slingshot {
    sling: Sling,
    birds: Arc<[Arc<Spec>]>,
    fired: usize,
    /// The last bird, and what its ability spawned.
    projectiles: Vec<EntityId>,
    can_tap: bool,
    state: State,
    mechanics: Mechanics,
    /// The steps since the last launch, while its turn goes on with the next bird already in the slingshot.
    overlap: Option<u32>,
}

impl Slingshot {
    fn new(level: &Level, settings: &Settings, catalog: &Catalog) -> Self {
        Self {
            sling: Sling::new(settings),
            birds: birds_of(level, catalog).into(),
            fired: 0,
            projectiles: Vec::new(),
            can_tap: false,
            state: START_AIMING,
            mechanics: settings.mechanics,
            overlap: None,
        }
    }

    fn bonus(&self) -> u64 {
        if self.outcome() == Outcome::Won { self.shots_left() as u64 * UNUSED_BIRD_BONUS } else { 0 }
    }

    fn waiting(&self) -> &[Arc<Spec>] {
        &self.birds[self.fired..]
    }

    fn fire(&mut self, shot: Shot, world: &mut World) {
        let (Some(spec), Some((start, velocity))) = (self.waiting().first(), self.sling.launch(shot)) else {
            return;
        };
        for previous in &self.projectiles {
            world.remove(*previous);
        }
        let bird = world.spawn(spec.clone(), Pose::at(start), velocity);
        world.signal(Signal::Launched, bird);
        (self.can_tap, self.projectiles) = (spec.behaviours.ability != Ability::Off, vec![bird]);
        (self.fired, self.overlap) = (self.fired + 1, None);
        self.state = State::Fly { steps: 0, bird, shot };
        self.tap_if_due(world);
    }

    /// Uses the flying bird's ability, and returns whether it had one left.
    fn tap(&mut self, world: &mut World) -> bool {
        let State::Fly { bird, .. } = self.state else { return false };
        let spawned = std::mem::take(&mut self.can_tap).then(|| ability::trigger(world, bird)).flatten();
        spawned.map(|spawned| self.projectiles.extend(spawned)).is_some()
    }

    fn tap_if_due(&mut self, world: &mut World) {
        if matches!(self.state, State::Fly { steps, shot, .. } if shot.tap == Some(steps)) {
            self.tap(world);
        }
    }

    fn is_shot_over(&self, steps: u32, world: &World) -> bool {
        steps > self.mechanics.turn_steps() || (steps > MIN_SHOT_STEPS && world.is_settled())
    }

    /// Whether the level gives the next bird as soon as this one has hit something, split or dropped its egg.
    fn gives_next_bird(&self, bird: EntityId, world: &World) -> bool {
        let has_hit =
            || world.events().iter().filter_map(Event::hit).any(|hit| hit.entity_ids.contains(&bird));
        self.mechanics.next_bird == NextBird::AtHit
            && self.shots_left() > 0
            && world.pigs_left() > 0
            && (self.projectiles.len() > 1 || has_hit())
    }

    fn after_shot(&self, world: &World) -> State {
        match (world.pigs_left(), self.shots_left()) {
            (0, _) => State::LevelEnd(Outcome::Won),
            (_, 0) => State::LevelEnd(Outcome::Lost),
            _ => START_AIMING,
        }
    }
}

fn last_pig_just_went(world: &World) -> bool {
    let is_pig_destroyed =
        |event: &Event| matches!(event, Event::Destroyed(id, ..) if world.entity(*id).spec.role == Role::Pig);
    world.events().iter().any(is_pig_destroyed) && world.pigs_left() == 0
}

impl RuleSet for Slingshot {
    fn act(&mut self, action: Action, world: &mut World) -> bool {
        if let (State::Fly { .. }, Action::Press(_) | Action::Trigger(_)) = (self.state, action) {
            return self.tap(world);
        }
        let (has_bird, sling) = (self.shots_left() > 0, self.sling);
        let State::Aim { aim, .. } = &mut self.state else { return false };
        let (aimed, to_fire) = match (action, *aim) {
            _ if !has_bird => return false,

            (Action::Press(at), _) if sling.is_within_reach(at) => (Some(sling.shot_towards(at)), None),
            (Action::Press(_), Some(_)) => (None, None),
            (Action::Drag(at), Some(_)) => (Some(sling.shot_towards(at)), None),
            (Action::Release(at), Some(_)) => (None, Some(sling.shot_towards(at))),
            (Action::Aim(shot), _) => (Some(shot), None),
            (Action::Trigger(_), Some(shot)) | (Action::Shoot(shot), _) => (None, Some(shot)),
            _ => return false,
        };
        *aim = aimed;
        if let Some(shot) = to_fire {
            self.fire(shot, world);
        }
        !matches!(action, Action::Shoot(shot) if shot.is_too_weak())
    }

    fn aim(&self) -> Option<Shot> {
        if let State::Aim { aim, .. } = self.state { aim } else { None }
    }

    fn advance(&mut self, world: &mut World) {
        self.overlap = self.overlap.map(|steps| steps + 1).filter(|steps| !self.is_shot_over(*steps, world));
        self.state = match self.state {
            State::Aim { .. } if last_pig_just_went(world) => State::LevelEnd(Outcome::Won),
            // A level with no birds ends as if one had been shot and had missed.
            State::Aim { steps, .. } if self.birds.is_empty() && self.is_shot_over(steps, world) => {
                self.after_shot(world)
            }
            State::Aim { steps, aim } => State::Aim { steps: steps.saturating_add(1), aim },
            State::Fly { steps, bird, shot } => {
                let steps = steps + 1;
                let next = if self.is_shot_over(steps, world) {
                    self.after_shot(world)
                } else if self.gives_next_bird(bird, world) {
                    self.overlap = Some(steps);
                    START_AIMING
                } else {
                    State::Fly { steps, bird, shot }
                };
                if matches!(next, State::Aim { .. }) {
                    world.signals.send(Signal::Loaded, None, self.sling.anchor);
                }
                next
            }
            end @ State::LevelEnd(_) => end,
        };
        self.tap_if_due(world);
    }

    fn outcome(&self) -> Outcome {
        if let State::LevelEnd(outcome) = self.state { outcome } else { Outcome::Playing }
    }

    fn score(&self, points: u64) -> u64 {
        points + self.bonus()
    }

    fn shot_phase(&self) -> ShotPhase {
        match self.state {
            State::Aim { steps, .. } if self.shots_left() > 0 => ShotPhase::Aiming { steps },
            State::Fly { steps, bird, shot } => ShotPhase::Flying { steps, bird, shot },
            _ => ShotPhase::NoMoreShots,
        }
    }

    fn is_turn_running(&self) -> bool {
        matches!((self.state, self.overlap), (State::Fly { .. }, _) | (State::Aim { .. }, Some(_)))
    }

    fn shots_left(&self) -> usize {
        self.waiting().len()
    }

    fn focus_points(&self, world: &World) -> Vec<Point> {
        self.projectiles
            .iter()
            .filter_map(|id| Some(world.body(*id)?.position()))
            .chain([self.sling.anchor])
            .collect()
    }

    fn give_spare_bird(&mut self) {
        self.birds = self.birds.iter().chain(self.birds.last()).cloned().collect();
        self.state = START_AIMING;
    }

    fn next_bird(&self) -> Option<&Arc<Spec>> {
        self.waiting().first()
    }

    fn props(&self) -> Vec<Prop> {
        let (loaded, waiting, aim) = match (self.state, self.waiting().split_first()) {
            (State::Aim { aim, .. }, Some((loaded, rest))) => (Some(loaded.clone()), rest, aim),
            _ => (None, self.waiting(), None),
        };
        vec![Prop::Slingshot { sling: self.sling, loaded, waiting: waiting.to_vec(), aim }]
    }

    fn status(&self) -> super::Status {
        let phase = match self.state {
            State::Aim { aim: None, .. } => Phase::Waiting,
            State::Aim { aim, .. } => Phase::Drawn(aim.filter(|shot| self.sling.launch(*shot).is_some())),
            State::Fly { .. } => Phase::Flying { can_tap: self.can_tap },
            State::LevelEnd(_) => Phase::Over,
        };
        super::Status::Slingshot(Status { phase, birds: self.waiting().to_vec(), bonus: self.bonus() })
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let (state, detail) = match self.state {
            State::Aim { steps, .. } => (0, steps),
            State::Fly { steps, .. } => (if self.can_tap { 3 } else { 1 }, steps),
            State::LevelEnd(outcome) => (2, outcome as u32),
        };
        for number in [state, detail, self.fired as u32].into_iter().chain(self.overlap) {
            hasher.write(&number.to_le_bytes());
        }
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
