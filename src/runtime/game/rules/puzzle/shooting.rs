//! The birds: aiming, flying, and the turn that a shot takes.

use std::hash::Hasher;
use std::sync::Arc;

use super::Sling;
use crate::runtime::game::behaviours::ability;
use crate::runtime::game::{Action, EntityId, Event, Outcome, Prop, ShotPhase, Signal, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Mechanics, NextBird, RuleSetName, Settings, Shot};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::{Ability, Spec};

pub const MIN_SHOT_STEPS: u32 = STEPS_PER_SECOND;

#[derive(Clone, Copy)]
enum State {
    /// `aim` is the shot that letting go would fire, while the bird is held. The steps go on with no bird left.
    Aim {
        steps: u32,
        aim: Option<Shot>,
    },
    Fly {
        steps: u32,
        bird: EntityId,
        shot: Shot,
    },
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

#[derive(Clone)]
pub(super) struct Shooting {
    sling: Sling,
    /// A puzzle has a slingshot only if it has birds.
    has_sling: bool,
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

impl Shooting {
    pub fn new(settings: &Settings, birds: Vec<Arc<Spec>>) -> Self {
        Self {
            sling: Sling::new(settings),
            has_sling: settings.rules == RuleSetName::Slingshot || !birds.is_empty(),
            birds: birds.into(),
            fired: 0,
            projectiles: Vec::new(),
            can_tap: false,
            state: START_AIMING,
            mechanics: settings.mechanics,
            overlap: None,
        }
    }

    pub fn has_birds(&self) -> bool {
        !self.birds.is_empty()
    }

    pub fn fired(&self) -> u32 {
        self.fired as u32
    }

    pub fn waiting(&self) -> &[Arc<Spec>] {
        &self.birds[self.fired..]
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.state, State::Fly { .. })
    }

    pub fn is_turn_running(&self) -> bool {
        self.is_flying() || self.overlap.is_some()
    }

    pub fn steps_aimed(&self) -> Option<u32> {
        if let State::Aim { steps, .. } = self.state { Some(steps) } else { None }
    }

    pub fn aim(&self) -> Option<Shot> {
        if let State::Aim { aim, .. } = self.state { aim } else { None }
    }

    /// The next shot's wait counts from here.
    pub fn note_other_move(&mut self) {
        if let State::Aim { steps, .. } = &mut self.state {
            *steps = 0;
        }
    }

    /// Returns whether the action changed anything.
    pub fn act(&mut self, action: Action, world: &mut World) -> bool {
        if let (State::Fly { .. }, Action::Press(_) | Action::Trigger(_)) = (self.state, action) {
            return self.tap(world);
        }
        let (has_bird, sling) = (!self.waiting().is_empty(), self.sling);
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

    fn fire(&mut self, shot: Shot, world: &mut World) {
        let (Some(spec), Some((start, velocity))) = (self.waiting().first(), self.sling.launch(shot)) else {
            return;
        };
        for &previous in &self.projectiles {
            if !world.is_named_with_in(previous) {
                world.remove(previous);
            }
        }
        world.count_bird(spec, -1);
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

    pub fn tap_if_due(&mut self, world: &mut World) {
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
            && !self.waiting().is_empty()
            && (self.projectiles.len() > 1 || has_hit())
    }

    pub fn follow_overlap(&mut self, world: &World) {
        self.overlap = self.overlap.map(|steps| steps + 1).filter(|steps| !self.is_shot_over(*steps, world));
    }

    /// A shot that has met the goal plays out, with no bird after it.
    pub fn advance(&mut self, world: &World, is_goal_met: bool) {
        self.state = match self.state {
            State::Aim { steps, aim } => State::Aim { steps: steps.saturating_add(1), aim },
            State::Fly { steps, .. } if self.is_shot_over(steps + 1, world) => START_AIMING,
            State::Fly { steps, bird, .. } if !is_goal_met && self.gives_next_bird(bird, world) => {
                self.overlap = Some(steps + 1);
                START_AIMING
            }
            State::Fly { steps, bird, shot } => State::Fly { steps: steps + 1, bird, shot },
        };
    }

    pub fn shot_phase(&self) -> ShotPhase {
        match self.state {
            State::Aim { steps, .. } if !self.waiting().is_empty() => ShotPhase::Aiming { steps },
            State::Aim { .. } => ShotPhase::NoMoreShots,
            State::Fly { steps, bird, shot } => ShotPhase::Flying { steps, bird, shot },
        }
    }

    pub fn phase(&self) -> Phase {
        match self.state {
            State::Aim { aim: None, .. } => Phase::Waiting,
            State::Aim { aim, .. } => Phase::Drawn(aim.filter(|shot| self.sling.launch(*shot).is_some())),
            State::Fly { .. } => Phase::Flying { can_tap: self.can_tap },
        }
    }

    pub fn focus_points(&self, world: &World) -> impl Iterator<Item = Point> {
        let flying = self.projectiles.iter().filter_map(|id| Some(world.body(*id)?.position()));
        flying.chain(self.has_sling.then_some(self.sling.anchor))
    }

    pub fn give_spare_bird(&mut self) {
        self.birds = self.birds.iter().chain(self.birds.last()).cloned().collect();
        self.state = START_AIMING;
    }

    pub fn props(&self, is_over: bool) -> Vec<Prop> {
        let (loaded, waiting, aim) = match (self.state, self.waiting().split_first()) {
            (State::Aim { aim, .. }, Some((loaded, rest))) if !is_over => (Some(loaded.clone()), rest, aim),
            _ => (None, self.waiting(), None),
        };
        let prop = || Prop::Slingshot { sling: self.sling, loaded, waiting: waiting.to_vec(), aim };
        self.has_sling.then(prop).into_iter().collect()
    }

    pub fn hash_state(&self, hasher: &mut dyn Hasher, outcome: Option<Outcome>) {
        let (state, detail) = match (outcome, self.state) {
            (Some(outcome), _) => (2, outcome as u32),
            (None, State::Aim { steps, .. }) => (0, steps),
            (None, State::Fly { steps, .. }) => (if self.can_tap { 3 } else { 1 }, steps),
        };
        for number in [state, detail, self.fired()].into_iter().chain(self.overlap) {
            hasher.write(&number.to_le_bytes());
        }
    }
}
