//! The piece that the player holds, from taking it to putting it down.

use super::tray::stacks_of;
use crate::media::sound::Sound;
use crate::player::Session;
use crate::runtime::game::{Action, Game, Puzzle, Refusal};
use crate::runtime::geometry::{Point, Pose, direction, normal_degrees};

/// A search for room tries this many directions at each of this many distances.
const SEARCH_WAYS: u32 = 8;
const SEARCH_RINGS: u32 = 8;

/// A piece that is out of the tray, or off its place, and that the game does not know of yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldPiece {
    /// In the tray.
    pub index: usize,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// By its index in the tray, placed or not.
    Piece(usize),
    TapOrCut(Action),
}

/// What the player is in the middle of, on the way to a move.
#[derive(Default)]
pub struct Hand {
    /// The indices of the tray's pieces, with those that are alike together.
    pub stacks: Vec<Vec<usize>>,
    pub held: Option<HeldPiece>,
    /// What the keys act on. A placed piece that is chosen has the turn handle.
    pub chosen: Option<Target>,
    /// The keys were used last, so the choice is shown.
    pub uses_keys: bool,
    /// The last stretches of a swipe, each with its time by the window's clock.
    pub blade: Vec<([Point; 2], f64)>,
}

impl Hand {
    pub fn new(start: &Game) -> Self {
        Self { stacks: stacks_of(start.world()), ..Self::default() }
    }
}

impl Session {
    pub(super) fn placement(&self, index: usize) -> Option<Pose> {
        *self.game().puzzle()?.placements().get(index)?
    }

    pub(super) fn can_place(&self, index: usize) -> bool {
        self.game().puzzle().is_some_and(|puzzle| puzzle.can_place(index))
    }

    fn can_move_again(&self, index: usize) -> bool {
        self.game().puzzle().is_some_and(|puzzle| puzzle.can_move_again(index))
    }

    pub(super) fn is_turnable(&self, index: usize) -> bool {
        self.game().world().tray()[index].spec.behaviours.turnable
    }

    /// Those that are placed in a world that has yet to start.
    pub(super) fn movable_pieces(&self) -> impl DoubleEndedIterator<Item = HeldPiece> {
        let puzzle = self.game().puzzle().filter(|puzzle| puzzle.stands_still());
        let placements = puzzle.map_or(&[][..], Puzzle::placements).iter().enumerate();
        placements.filter_map(|(index, pose)| Some(HeldPiece { index, pose: (*pose)? }))
    }

    pub(super) fn check_place(&self, HeldPiece { index, pose }: HeldPiece) -> Result<(), Refusal> {
        self.game().allows(Action::Place(index, pose))
    }

    /// The place of the held piece, if it had one.
    pub fn lifted(&self) -> Option<Pose> {
        self.placement(self.hand.held?.index)
    }

    /// The piece that is held, or else the placed one that is chosen.
    pub(super) fn piece_in_use(&self) -> Option<HeldPiece> {
        let is_chosen = |piece: &HeldPiece| self.hand.chosen == Some(Target::Piece(piece.index));
        self.hand.held.or_else(|| self.movable_pieces().find(is_chosen))
    }

    /// `piece` on whole pixels, and moved by up to `reach` if that finds it room.
    pub(super) fn with_room(&self, piece: HeldPiece, reach: f64) -> HeldPiece {
        let moved = |by: Point| HeldPiece {
            pose: Pose::new((piece.pose.position + by).round() + Point::ZERO, piece.pose.rotation),
            ..piece
        };
        // Upwards first, since a piece is most often laid on something.
        let way = |index: u32| direction(360.0 * f64::from(index) / f64::from(SEARCH_WAYS) - 90.0);
        let distances = (1..=SEARCH_RINGS).map(|ring| reach * f64::from(ring) / f64::from(SEARCH_RINGS));
        let offsets = distances.flat_map(|distance| (0..SEARCH_WAYS).map(move |index| way(index) * distance));
        let mut tries = std::iter::once(Point::ZERO).chain(offsets).map(moved);
        tries.find(|piece| self.check_place(*piece).is_ok()).unwrap_or(moved(Point::ZERO))
    }

    /// Where a piece first appears when it is not dragged: where it was last time, or else near the middle.
    pub fn first_place(&self, index: usize) -> HeldPiece {
        let (view, home) = (self.game().settings().view, self.game().world().tray()[index].home);
        let middle = HeldPiece { index, pose: Pose::new(view.centre(), home.rotation) };
        let earlier = self.ghost_pieces().find(|ghost| ghost.index == index);
        earlier.unwrap_or_else(|| self.with_room(middle, view.size().min_element() / 2.0))
    }

    pub(super) fn take(&mut self, piece: HeldPiece) {
        (self.hand.held, self.hand.chosen) = (Some(piece), Some(Target::Piece(piece.index)));
        self.sounds.push(Sound::named("lift"));
    }

    /// To the nearest whole degree.
    pub(super) fn turn_to(&mut self, piece: HeldPiece, degrees: f64) {
        let pose = Pose::new(piece.pose.position, normal_degrees(degrees.round()) + 0.0);
        self.hand.held = Some(HeldPiece { pose, ..piece });
        self.learnt.insert(crate::scene::Lesson::TURN.id);
    }

    /// Returns false if there is no room for it, and then it stays in hand.
    pub(super) fn put_down(&mut self) -> bool {
        let Some(HeldPiece { index, pose }) = self.hand.held else { return true };
        let is_down = self.placement(index) == Some(pose) || self.act(Action::Place(index, pose));
        if is_down {
            self.hand.held = None;
        } else {
            self.sounds.push(Sound::named("refuse"));
        }
        is_down
    }

    /// A piece that can be turned stays in hand where putting it down would be refused, or would be for good.
    pub(super) fn let_go(&mut self) {
        let Some(piece) = self.hand.held else { return };
        let is_turnable = self.is_turnable(piece.index);
        if is_turnable && !self.can_move_again(piece.index) && self.check_place(piece).is_ok() {
            return;
        }
        if !self.put_down() && !is_turnable {
            self.hand.held = None;
        }
    }

    pub fn put_back(&mut self) {
        let Some(piece) = self.piece_in_use() else { return };
        self.hand.held = None;
        if !self.act(Action::PutBack(piece.index)) {
            self.sounds.push(Sound::named("put-back"));
        }
    }

    /// Puts the held piece down, and starts a world that stands still.
    pub fn go(&mut self) {
        if self.put_down() && self.game().stands_still() {
            self.act(Action::Go);
        }
    }

    /// The ghosts whose pieces are still in the tray of a world that has yet to start.
    pub(super) fn pieces_to_restore(&self) -> Vec<HeldPiece> {
        let is_in_tray =
            |index| self.placement(index).is_none() && self.hand.held.is_none_or(|held| held.index != index);
        self.ghost_pieces().filter(|ghost| self.game().stands_still() && is_in_tray(ghost.index)).collect()
    }

    /// Puts the pieces where they were in the last attempt. One that would start the world, or has no room, is left in
    /// hand.
    pub fn restore_pieces(&mut self) {
        let (pieces, mut left_over) = (self.pieces_to_restore(), None);
        for piece in pieces {
            if !(self.can_move_again(piece.index) && self.act(Action::Place(piece.index, piece.pose))) {
                left_over = left_over.or(Some(piece));
            }
        }
        if let Some(piece) = left_over {
            self.take(piece);
        }
    }

    /// The game can end, or be wound back or on, under the player's hand.
    pub fn drop_stale_piece(&mut self) {
        self.hand.held = self.hand.held.filter(|held| self.can_place(held.index));
    }
}
