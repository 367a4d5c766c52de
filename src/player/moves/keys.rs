//! Moves with the keys alone: choose something, then take, move, turn, tap or cut it.

use super::hand::{HeldPiece, Target};
use crate::player::Session;
use crate::runtime::game::ShotPhase;
use crate::runtime::geometry::{Point, Pose};
use crate::scene::{has_other_move, targets};

/// What one press does, and what it does with Shift.
const STEP_PIXELS: [f64; 2] = [10.0, 1.0];
const STEP_DEGREES: [f64; 2] = [5.0, 1.0];

impl Session {
    /// The tray, the placed pieces, and then what can be tapped or cut from left to right. `None` is the slingshot.
    fn choices(&self) -> Vec<Option<Target>> {
        let game = self.game();
        let in_tray = self.hand.stacks.iter().filter_map(|stack| self.top_of(stack));
        let pieces = in_tray.chain(self.movable_pieces().map(|piece| piece.index)).map(Target::Piece);
        let mut others = targets(game, &|body| body.pose());
        others.retain(|(action, _)| game.allows(*action).is_ok());
        others.sort_by(|(_, a), (_, b)| a.x.round().total_cmp(&b.x.round()).then(a.y.total_cmp(&b.y)));
        let others = others.into_iter().map(|(action, _)| Target::TapOrCut(action));
        self.is_shooting().then_some(None).into_iter().chain(pieces.chain(others).map(Some)).collect()
    }

    fn is_shooting(&self) -> bool {
        self.is_aiming() || matches!(self.game().rules().shot_phase(), ShotPhase::Flying { .. })
    }

    /// What the keys would act on, if it is still there.
    pub(super) fn choice(&self) -> Option<Target> {
        self.hand.chosen.filter(|chosen| self.hand.uses_keys && self.choices().contains(&Some(*chosen)))
    }

    /// Goes on by one choice, or back. A piece in hand goes to where it came from.
    pub fn choose(&mut self, is_forward: bool) {
        self.hand.held = None;
        let (choices, current) = (self.choices(), self.choice());
        let last = choices.len().saturating_sub(1);
        let next = match (choices.iter().position(|choice| *choice == current), is_forward) {
            (Some(at), true) if at < last => at + 1,
            (Some(at @ 1..), false) => at - 1,
            (Some(_), false) => last,
            _ => 0,
        };
        (self.hand.chosen, self.hand.uses_keys) = (choices.get(next).copied().flatten(), true);
    }

    /// An arrow key moves the held piece, or else chooses. Returns false if it is the slingshot's.
    pub fn use_arrow(&mut self, way: Point) -> bool {
        if let Some(HeldPiece { index, pose }) = self.hand.held {
            let (view, step) =
                (self.game().settings().view, STEP_PIXELS[usize::from(self.input.holds_shift)]);
            let position = (pose.position + way * step).clamp(view.min, view.max).round();
            self.hand.held = Some(HeldPiece { index, pose: Pose::new(position, pose.rotation) });
            self.hand.uses_keys = true;
        } else if self.choice().is_some() || (!self.is_aiming() && has_other_move(self.game())) {
            self.choose(way.element_sum() > 0.0);
        } else {
            return false;
        }
        true
    }

    /// Clockwise for a positive `way`. A placed piece stays placed while it has room.
    pub fn turn_piece(&mut self, way: f64) {
        let Some(piece) = self.piece_in_use().filter(|piece| self.is_turnable(piece.index)) else { return };
        let was_placed = self.hand.held.is_none();
        self.turn_to(piece, piece.pose.rotation + way * STEP_DEGREES[usize::from(self.input.holds_shift)]);
        if was_placed {
            self.let_go();
        }
    }

    /// Space takes, puts down, taps or cuts. Returns false if it is the slingshot's, or another game's.
    pub fn use_choice(&mut self) -> bool {
        let (choices, choice) = (self.choices(), self.choice());
        match choice {
            _ if self.hand.held.is_some() => {
                if self.put_down() {
                    self.choose_after_a_move(0);
                }
            }
            Some(Target::Piece(index)) => {
                let placed = self.placement(index).map(|pose| HeldPiece { index, pose });
                self.take(placed.unwrap_or_else(|| self.first_place(index)));
            }
            Some(Target::TapOrCut(action)) => {
                self.act(action);
                self.choose_after_a_move(choices.iter().position(|other| *other == choice).unwrap_or(0));
            }
            None if self.is_shooting() || choices.is_empty() => return false,
            None => self.choose(true),
        }
        true
    }

    /// The slingshot if there is one, or else what is now at `place` among the choices.
    fn choose_after_a_move(&mut self, place: usize) {
        let choices = self.choices();
        let next = choices.get(if self.is_shooting() { 0 } else { place }).or(choices.last());
        (self.hand.chosen, self.hand.uses_keys) = (next.copied().flatten(), true);
    }
}
