//! The rule set that a level's own goals and moves drive. The slingshot is its preset with birds, and pigs to destroy.

mod checks;
mod ending;
mod moves;
pub mod placing;
pub mod shooting;
pub mod sling;
#[cfg(test)]
mod tests;

use std::hash::Hasher;
use std::sync::Arc;

pub use ending::{Ending, Reason};
pub use moves::Refusal;
pub use shooting::Phase;
pub use sling::{SPEED_PER_PULL, Sling};

use self::shooting::Shooting;
use super::{Definition, Outcome, RuleSet, ShotPhase, hash_numbers};
use crate::runtime::game::{Action, Prop, Signal, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Level, RuleSetName, Settings, Shot, Start};
use crate::runtime::prefab::{Catalog, Spec};

const SETTINGS: &[&str] = &[
    "sling",
    "sling_pull",
    "stars",
    "next_bird",
    "turn_limit",
    "aim_preview",
    "max_moves",
    "start",
    "time_limit",
];

pub(super) static PUZZLE: Definition = Definition {
    settings: SETTINGS,
    categories: &["Puzzles", "Structures"],
    // `active_range` is measured from the middle of the view too.
    view_affects_play: |settings| settings.active_range.is_some(),
    spawned: |level, settings, catalog| settings.rules.brought_in(level, catalog),
    check: checks::check,
    props_before_play: |level, settings, catalog| shooting_of(level, settings, catalog).props(false),
    start: |level, settings, world| Some(Box::new(Puzzle::new(level, settings, world))),
    ..Definition::DEFAULT
};

pub(super) static SLINGSHOT: Definition = Definition {
    categories: &[
        "Pigs",
        "Birds",
        "Puzzles",
        "Science Birds",
        "Science Birds: original",
        "Science Birds: Phy-Q",
        "Structures",
    ],
    view_affects_play: |_| false,
    ..PUZZLE
};

pub const UNUSED_BIRD_BONUS: u64 = 10_000;

#[derive(Clone, Debug)]
pub struct Status {
    pub phase: Phase,
    /// Those still to be shot, next first.
    pub birds: Vec<Arc<Spec>>,
    /// For the birds that a winner has left.
    pub bonus: u64,
}

fn shooting_of(level: &Level, settings: &Settings, catalog: &Catalog) -> Shooting {
    Shooting::new(settings, settings.rules.brought_in(level, catalog))
}

#[derive(Clone)]
pub struct Puzzle {
    settings: Arc<Settings>,
    shooting: Shooting,
    /// Where each piece of the tray has been put.
    placements: Vec<Option<Pose>>,
    /// The indices of the joints that the player can cut.
    cuttable: Arc<[u32]>,
    /// The world waits for the player's pieces.
    stands_still: bool,
    /// The moves that were no shots.
    other_moves: u32,
    /// Since the last move, or the start.
    steps_since_move: u32,
    /// Since the player last had a move left.
    steps_without_moves: u32,
    /// The goal has been met in the turn that is running.
    has_met_goal: bool,
    ending: Option<Ending>,
    is_plain_slingshot: bool,
}

impl Puzzle {
    fn new(level: &Level, settings: &Settings, world: &mut World) -> Self {
        let shooting = shooting_of(level, settings, world.catalog());
        for bird in shooting.waiting() {
            world.count_bird(bird, 1);
        }
        let joints = (0..).zip(world.joint_origins());
        let mut puzzle = Self {
            settings: Arc::new(settings.clone()),
            shooting,
            placements: vec![None; world.tray().len()],
            cuttable: joints.filter(|(_, joint)| joint.can_be_cut).map(|(index, _)| index).collect(),
            stands_still: settings.start == Start::AfterMoves && settings.max_moves != Some(0),
            other_moves: 0,
            steps_since_move: 0,
            steps_without_moves: 0,
            has_met_goal: false,
            ending: None,
            is_plain_slingshot: false,
        };
        puzzle.is_plain_slingshot = settings.rules == RuleSetName::Slingshot
            && settings.start == Start::AtOnce
            && settings.time_limit.is_none()
            && !puzzle.offers_other_moves(world)
            && ending::is_only_about_pigs(world);
        puzzle
    }

    /// Whether it is only birds against pigs: it has no other move, goal, switch or time limit.
    pub fn is_plain_slingshot(&self) -> bool {
        self.is_plain_slingshot
    }

    pub fn stands_still(&self) -> bool {
        self.stands_still
    }

    /// Where each piece of the world's tray has been put.
    pub fn placements(&self) -> &[Option<Pose>] {
        &self.placements
    }

    /// The indices of the joints that the player could cut at the start.
    pub fn cuttable(&self) -> &[u32] {
        &self.cuttable
    }

    /// Whether the level has any birds, fired or not.
    pub fn has_birds(&self) -> bool {
        self.shooting.has_birds()
    }

    /// Shots included.
    pub fn moves_made(&self) -> u32 {
        self.other_moves + self.shooting.fired()
    }

    /// What is left of `max_moves`.
    pub fn other_moves_left(&self) -> Option<u32> {
        self.settings.max_moves.map(|most| most.saturating_sub(self.other_moves))
    }

    /// Or since the start. A move with `@N` is due when this is N.
    pub fn steps_since_move(&self) -> u32 {
        self.steps_since_move
    }

    /// Since the last move or turn; `None` while a turn goes on.
    pub fn steps_at_ease(&self) -> Option<u32> {
        self.shooting.steps_aimed().filter(|_| !self.is_turn_running())
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn bonus(&self) -> u64 {
        if self.outcome() == Outcome::Won { self.shots_left() as u64 * UNUSED_BIRD_BONUS } else { 0 }
    }
}

impl RuleSet for Puzzle {
    fn as_puzzle(&self) -> Option<&Puzzle> {
        Some(self)
    }

    fn act(&mut self, action: Action, world: &mut World) -> bool {
        if matches!(
            action,
            Action::Place(..) | Action::PutBack(_) | Action::Go | Action::Tap(_) | Action::Cut(_)
        ) {
            return self.allows(action, world).map(|()| self.make(action, world)).is_ok();
        }
        let fired = self.shooting.fired();
        let has_effect = self.ending.is_none() && !self.stands_still && self.shooting.act(action, world);
        if self.shooting.fired() > fired {
            self.steps_since_move = 0;
        }
        has_effect
    }

    fn aim(&self) -> Option<Shot> {
        self.shooting.aim().filter(|_| self.ending.is_none())
    }

    fn advance(&mut self, world: &mut World) {
        self.steps_since_move = self.steps_since_move.saturating_add(1);
        if self.stands_still {
            return;
        }
        let (was_flying, was_turn_running) = (self.shooting.is_flying(), self.shooting.is_turn_running());
        self.shooting.follow_overlap(world);
        if self.ending.is_some() {
            return;
        }
        let is_met = self.note_goal(world, was_turn_running);
        self.shooting.advance(world, is_met);
        self.steps_without_moves =
            if self.has_move_left(world) { 0 } else { self.steps_without_moves.saturating_add(1) };
        self.ending = self.judge(world, is_met);
        if self.ending.is_none() {
            if was_flying && !self.shooting.is_flying() && self.shots_left() > 0 {
                world.signals.send(Signal::Loaded, None, self.settings.sling);
            }
            self.shooting.tap_if_due(world);
        }
    }

    fn outcome(&self) -> Outcome {
        self.ending.map_or(Outcome::Playing, Ending::outcome)
    }

    fn score(&self, points: u64) -> u64 {
        points + self.bonus()
    }

    fn shot_phase(&self) -> ShotPhase {
        if self.ending.is_some() { ShotPhase::NoMoreShots } else { self.shooting.shot_phase() }
    }

    fn is_turn_running(&self) -> bool {
        self.ending.is_none() && self.shooting.is_turn_running()
    }

    fn is_busy(&self) -> bool {
        let runs_out = self.settings.time_limit.is_some() || self.steps_without_moves > 0;
        self.is_turn_running() || (self.ending.is_none() && runs_out)
    }

    fn shots_left(&self) -> usize {
        self.shooting.waiting().len()
    }

    fn focus_points(&self, world: &World) -> Vec<Point> {
        let of_puzzle = (self.settings.rules == RuleSetName::Puzzle).then(|| self.settings.view.centre());
        self.shooting.focus_points(world).chain(of_puzzle).collect()
    }

    fn give_spare_bird(&mut self) {
        self.shooting.give_spare_bird();
        self.ending = None;
    }

    fn next_bird(&self) -> Option<&Arc<Spec>> {
        self.shooting.waiting().first()
    }

    fn props(&self, world: &World) -> Vec<Prop> {
        let waiting = world.tray().iter().zip(&self.placements).filter(|_| self.stands_still);
        let pieces = waiting
            .filter_map(|(piece, pose)| Some(Prop::Piece { spec: piece.spec.clone(), pose: (*pose)? }));
        self.shooting.props(self.ending.is_some()).into_iter().chain(pieces).collect()
    }

    fn status(&self) -> super::Status {
        let phase = if self.ending.is_some() { Phase::Over } else { self.shooting.phase() };
        super::Status::Puzzle(Status { phase, birds: self.shooting.waiting().to_vec(), bonus: self.bonus() })
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        self.shooting.hash_state(hasher, self.ending.map(Ending::outcome));
        if !self.is_plain_slingshot {
            let flags = [self.stands_still, self.has_met_goal].map(f64::from);
            hash_numbers(
                hasher,
                &[self.other_moves.into(), self.steps_without_moves.into(), flags[0], flags[1]],
            );
            for pose in self.placements.iter().flatten() {
                hash_numbers(hasher, &[pose.position.x, pose.position.y, pose.rotation]);
            }
        }
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
