//! The slingshot game: destroy every pig with the birds given.

use std::hash::Hasher;
use std::sync::Arc;

use super::sling::Sling;
use super::{Outcome, RuleSet, ShotPhase};
use crate::runtime::game::behaviours::ability;
use crate::runtime::game::{Action, EntityId, Event, Prop, Status, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Level, Settings, Shot};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::{Ability, Catalog, Role, Spec};
use crate::runtime::syntax::grouped;

const SHORTEST_SHOT_STEPS: u32 = STEPS_PER_SECOND;
pub const LONGEST_SHOT_STEPS: u32 = 7 * STEPS_PER_SECOND;
const UNUSED_BIRD_BONUS: u64 = 10_000;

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

#[derive(Clone)]
pub struct Slingshot {
    sling: Sling,
    birds: Arc<[Arc<Spec>]>,
    fired: usize,
    /// The last bird, and what it has sent out.
    flock: Vec<EntityId>,
    can_tap: bool,
    state: State,
}

impl Slingshot {
    pub fn new(level: &Level, settings: &Settings, catalog: &Catalog) -> Self {
        let birds = level.birds().0.iter().filter_map(|name| catalog.prefab(name).ok().cloned()).collect();
        Self {
            sling: Sling::new(settings),
            birds,
            fired: 0,
            flock: Vec::new(),
            can_tap: false,
            state: START_AIMING,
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
        self.flock.iter().for_each(|previous| world.remove(*previous));
        let bird = world.spawn(spec.clone(), Pose::at(start), velocity);
        (self.can_tap, self.flock) = (spec.does.ability != Ability::Off, vec![bird]);
        self.fired += 1;
        self.state = State::Fly { steps: 0, bird, shot };
        self.tap_if_due(world);
    }

    /// Uses the flying bird's ability, and says whether it had one left.
    fn tap(&mut self, world: &mut World) -> bool {
        let State::Fly { bird, .. } = self.state else { return false };
        let offspring = std::mem::take(&mut self.can_tap).then(|| ability::trigger(world, bird)).flatten();
        offspring.map(|offspring| self.flock.extend(offspring)).is_some()
    }

    fn tap_if_due(&mut self, world: &mut World) {
        if matches!(self.state, State::Fly { steps, shot, .. } if shot.tap == Some(steps)) {
            self.tap(world);
        }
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
        |event: &Event| matches!(event, Event::Destroyed(id) if world.entity(*id).spec.role == Role::Pig);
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
        to_fire.into_iter().for_each(|shot| self.fire(shot, world));
        true
    }

    fn aim(&self) -> Option<Shot> {
        if let State::Aim { aim, .. } = self.state { aim } else { None }
    }

    fn advance(&mut self, world: &mut World) {
        self.state = match self.state {
            State::Aim { .. } if last_pig_just_went(world) => State::LevelEnd(Outcome::Won),
            State::Aim { steps, aim } => State::Aim { steps: steps.saturating_add(1), aim },
            State::Fly { steps, bird, shot } => {
                let steps = steps + 1;
                let is_over =
                    steps > LONGEST_SHOT_STEPS || (steps > SHORTEST_SHOT_STEPS && world.is_settled());
                if is_over { self.after_shot(world) } else { State::Fly { steps, bird, shot } }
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

    fn shots_left(&self) -> usize {
        self.waiting().len()
    }

    fn action(&self, world: &World) -> Vec<Point> {
        self.flock
            .iter()
            .filter_map(|id| Some(world.body(*id)?.position()))
            .chain([self.sling.anchor])
            .collect()
    }

    fn props(&self) -> Vec<Prop> {
        match (self.state, self.waiting().split_first()) {
            (State::Aim { aim, .. }, Some((loaded, rest))) => self.sling.props(Some(loaded), rest, aim),
            _ => self.sling.props(None, self.waiting(), None),
        }
    }

    fn status(&self, points: u64) -> Status {
        let hint = match self.state {
            State::Aim { aim: Some(shot), .. } if self.sling.launch(shot).is_some() => {
                format!("Let go, or press Space, to shoot {shot}.")
            }
            State::Aim { aim: Some(_), .. } => "Pull further, or let go to put the bird back.".into(),
            State::Aim { .. } if self.shots_left() == 0 => "This level has no birds.".into(),
            State::Aim { .. } => "Drag the bird back and let go, or aim with the arrow keys.".into(),
            State::Fly { .. } if self.can_tap => "Click, or press Space, to use the bird's ability.".into(),
            State::Fly { .. } => "The shot is over when everything rests, or after 7 s.".into(),
            State::LevelEnd(_) => String::new(),
        };
        Status {
            supplies: self.waiting().to_vec(),
            supplies_note: format!("{} left", self.shots_left()),
            headline: grouped(self.score(points)),
            epilogue: if self.bonus() > 0 {
                format!("{} and a bonus of {}", grouped(points), grouped(self.bonus()))
            } else {
                String::new()
            },
            hint,
            ..Status::default()
        }
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let (state, detail) = match self.state {
            State::Aim { steps, .. } => (0, steps),
            State::Fly { steps, .. } => (if self.can_tap { 3 } else { 1 }, steps),
            State::LevelEnd(outcome) => (2, outcome as u32),
        };
        for number in [state, detail, self.fired as u32] {
            hasher.write(&number.to_le_bytes());
        }
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
