//! Placing, tapping and cutting: whether each is allowed, and what it does.

use super::{Puzzle, placing};
use crate::runtime::game::rules::RuleSet as _;
use crate::runtime::game::{Action, ShotPhase, Signal, World};
use crate::runtime::geometry::{Pose, normal_degrees};
use crate::runtime::level::Start;
use crate::runtime::prefab::OnTap;

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The level is of a rule set that is played in real time.
    #[error("only the `slingshot` and `puzzle` rules have moves")]
    NoMoves,
    /// Nothing answers to the move's target.
    #[error("nothing in the level has that id or line")]
    UnknownTarget,
    /// The target of a `place` does not have `tray=true`.
    #[error("it is not in the tray")]
    NotInTray,
    /// The target of a `tap` has no `on_tap`.
    #[error("it cannot be tapped")]
    NotTappable,
    /// The target of a `cut` is no joint with `cut=true`.
    #[error("it cannot be cut")]
    NotCuttable,
    /// The piece is given a rotation, and does not have `turnable=true`.
    #[error("it cannot be turned")]
    NotTurnable,
    /// The target has been destroyed or cut, or is still in the tray.
    #[error("it is not in the world")]
    NotThere,
    /// The piece is in the running world already.
    #[error("it has been placed already")]
    AlreadyPlaced,
    /// `max_moves` is spent.
    #[error("no moves are left")]
    NoMovesLeft,
    /// The level has `start=after-moves`, and has started.
    #[error("nothing can be placed once the world has started")]
    AlreadyStarted,
    /// The level has `start=after-moves`, and has not started.
    #[error("pieces must all be placed before any other move")]
    NotStarted,
    /// The level is won or lost.
    #[error("the level is over")]
    Over,
    /// Part of the piece would be outside the level's `view`.
    #[error("it would not be in view")]
    OutOfView,
    /// The piece would overlap something solid.
    #[error("it would overlap something solid")]
    Overlaps,
    /// The piece would reach into a `keep-out` zone.
    #[error("it would be in a keep-out zone")]
    KeptOut,
    /// No bird is in the slingshot.
    #[error("no bird is ready")]
    NoBird,
    /// The shot's power is below 1/9.
    #[error("it is too weak to be fired")]
    TooWeak,
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Puzzle {
    /// The reasons that no wait could change come first.
    pub fn allows(&self, action: Action, world: &World) -> Result<(), Refusal> {
        let has_moves = require(self.other_moves_left() != Some(0), Refusal::NoMovesLeft);
        let is_running = require(!self.stands_still, Refusal::NotStarted);
        let is_on = require(self.ending.is_none(), Refusal::Over);
        match action {
            Action::Place(index, pose) => {
                let piece = world.tray().get(index).ok_or(Refusal::NotInTray)?;
                let is_turned = normal_degrees(pose.rotation - piece.home.rotation) != 0.0;
                require(piece.spec.behaviours.turnable || !is_turned, Refusal::NotTurnable)?;
                if !self.stands_still {
                    require(self.placements[index].is_none(), Refusal::AlreadyPlaced)?;
                    has_moves?;
                    require(self.settings.start == Start::AtOnce, Refusal::AlreadyStarted)?;
                }
                is_on?;
                let waiting = self.waiting_pieces().filter(|(other, _)| *other != index);
                placing::check_room(world, self.settings.view, (index, pose), waiting)
            }
            Action::PutBack(index) => {
                require(self.stands_still, Refusal::AlreadyStarted)?;
                require(self.placements.get(index).is_some_and(Option::is_some), Refusal::NotThere)
            }
            Action::Go => require(self.stands_still, Refusal::AlreadyStarted),
            Action::Tap(id) => {
                require((id.0 as usize) < world.entity_count(), Refusal::UnknownTarget)?;
                require(world.entity(id).spec.behaviours.on_tap != OnTap::Off, Refusal::NotTappable)?;
                require(world.tappable().contains(&id), Refusal::NotThere)
                    .and(has_moves)
                    .and(is_running)
                    .and(is_on)
            }
            Action::Cut(index) => {
                require(self.cuttable.binary_search(&index).is_ok(), Refusal::NotCuttable)?;
                require(world.joint(index).is_some(), Refusal::NotThere)
                    .and(has_moves)
                    .and(is_running)
                    .and(is_on)
            }
            Action::Shoot(shot) => {
                is_running.and(is_on)?;
                require(matches!(self.shot_phase(), ShotPhase::Aiming { .. }), Refusal::NoBird)?;
                require(!shot.is_too_weak(), Refusal::TooWeak)
            }
            _ => is_running.and(is_on),
        }
    }

    /// The pieces that have been placed in a world that has yet to start.
    fn waiting_pieces(&self) -> impl Iterator<Item = (usize, Pose)> {
        let placements = self.placements.iter().enumerate().filter(|_| self.stands_still);
        placements.filter_map(|(index, pose)| Some((index, (*pose)?)))
    }

    /// Takes an action that [`Self::allows`].
    pub(super) fn make(&mut self, action: Action, world: &mut World) {
        match action {
            Action::Place(index, pose) => {
                let is_new = self.placements[index].replace(pose).is_none();
                let subject = (!self.stands_still).then(|| world.add_from_tray(index, pose));
                world.signals.send(Signal::Placed, subject, pose.position);
                self.other_moves += u32::from(is_new);
                if self.stands_still && self.other_moves_left() == Some(0) {
                    self.go(world);
                }
            }
            Action::PutBack(index) => {
                if let Some(pose) = self.placements[index].take() {
                    world.signals.send(Signal::PutBack, None, pose.position);
                    self.other_moves -= 1;
                }
            }
            Action::Go => self.go(world),
            Action::Tap(id) => {
                world.take_tap(id);
                self.other_moves += 1;
            }
            Action::Cut(index) => {
                if let Some(joint) = world.joint(index) {
                    world.signals.send(Signal::Cut, None, joint.anchors[0].midpoint(joint.anchors[1]));
                }
                world.cut(index);
                self.other_moves += 1;
            }
            _ => return,
        }
        self.steps_since_move = 0;
        self.shooting.note_other_move();
    }

    /// The pieces come in the tray's order, so that the order of placing makes no difference.
    fn go(&mut self, world: &mut World) {
        for (index, pose) in self.waiting_pieces() {
            world.add_from_tray(index, pose);
        }
        self.stands_still = false;
        world.signals.send(Signal::Started, None, self.settings.view.centre());
    }

    /// Whether the level has anything to place, tap or cut.
    pub fn offers_other_moves(&self, world: &World) -> bool {
        !(self.placements.is_empty() && self.cuttable.is_empty() && world.tappable().is_empty())
    }

    pub fn has_move_left(&self, world: &World) -> bool {
        let can_place =
            || (self.stands_still || self.settings.start == Start::AtOnce) && self.placements.contains(&None);
        let can_tap = || {
            let is_removed = |id| world.entity(id).spec.behaviours.on_tap == OnTap::Remove;
            world.tappable().iter().any(|id| is_removed(*id) || world.awaits_tap(*id))
        };
        let can_cut = || self.cuttable.iter().any(|index| world.joint(*index).is_some());
        self.shots_left() > 0
            || (self.other_moves_left() != Some(0) && (can_place() || can_tap() || can_cut()))
    }
}
