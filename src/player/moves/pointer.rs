//! Moves with a mouse or a finger: dragging and turning a piece, tapping, and swiping.

use egui::{Event, Pos2, Ui, Vec2, vec2};

use super::hand::{HeldPiece, Target};
use crate::player::Session;
use crate::runtime::game::{Action, Sling};
use crate::runtime::geometry::{Point, Pose, direction, heading, normal_degrees};
use crate::ui::{Fingers, Viewport};

/// The rest are on screen too. How far beside its target a mouse, and a finger, may press.
const REACH: [f32; 2] = [10.0, 24.0];
/// A pointer that has gone no further has only tapped.
const TAP_SLOP: f32 = 8.0;
/// A piece slides this far to find room.
const SNAP: f64 = 10.0;
/// From the end of a piece to its turn handle, and how near to that a press must be.
const HANDLE_GAP: f64 = 34.0;
const HANDLE_REACH: f32 = 26.0;
/// A finger hides a smaller piece, which is therefore carried above it, with this gap.
const FINGER_WIDTH: f32 = 64.0;
const FINGER_GAP: f32 = 34.0;
/// In degrees. The handle rests at a quarter turn from this near.
const SQUARE_SNAP: f64 = 2.0;

/// What a pointer that is down is doing towards a move.
#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Carrying {
        /// Where it was pressed, until it has left there.
        pressed_at: Option<Pos2>,
        /// From the pointer to the piece's position.
        offset: Vec2,
        /// How much higher the piece is carried.
        lift: f32,
        is_from_tray: bool,
    },
    /// With the handle's heading, less the piece's rotation.
    Turning(f64),
    /// With the tap or the cut that letting go here would make.
    Swiping { last: Pos2, tap: Option<Action> },
}

fn is_finger(ui: &Ui) -> bool {
    Fingers::of(ui).are_in_use
}

fn reach_in_level(ui: &Ui, viewport: &Viewport) -> f64 {
    f64::from(REACH[usize::from(is_finger(ui))]) / viewport.camera.zoom
}

impl Session {
    /// The piece that can be turned now, and where its handle is.
    pub fn turn_handle(&self, viewport: &Viewport) -> Option<(HeldPiece, Pos2)> {
        let piece = self.piece_in_use().filter(|piece| self.is_turnable(piece.index))?;
        let bounds = self.game().world().tray()[piece.index].spec.shape.local_bounds();
        let at = |side: f64| {
            let length = (direction(side).abs() * bounds.min.abs().max(bounds.max)).max_element();
            let arm = direction(piece.pose.rotation + side) * (length + HANDLE_GAP / viewport.camera.zoom);
            viewport.screen_from_level(piece.pose.position + arm)
        };
        let room =
            self.layout.as_ref().map_or(viewport.screen, |layout| layout.room).shrink(HANDLE_REACH / 2.0);
        let handle = match self.input.gesture() {
            Some(Gesture::Turning(side)) => at(side),
            Some(Gesture::Carrying { pressed_at: None, .. }) => return None,
            _ => {
                [0.0, 180.0, -90.0, 90.0].map(at).into_iter().find(|at| room.contains(*at)).unwrap_or(at(0.0))
            }
        };
        Some((piece, handle))
    }

    /// The held piece if it is within `reach`, or else the nearest of those that can be moved again.
    pub(super) fn piece_at(&self, at: Point, reach: f64) -> Option<HeldPiece> {
        let gap =
            |piece: &HeldPiece| self.game().world().tray()[piece.index].spec.shape.distance(piece.pose, at);
        let others =
            self.movable_pieces().filter(|piece| self.hand.held.is_none_or(|held| held.index != piece.index));
        let nearest = others.filter(|piece| gap(piece) <= reach).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        self.hand.held.filter(|held| gap(held) <= reach).or(nearest)
    }

    /// Returns the gesture that a press begins, if it is on a turn handle, a piece or the tray.
    pub fn press_piece(&mut self, ui: &Ui, viewport: &Viewport, on_screen: Pos2) -> Option<Gesture> {
        let at = viewport.level_from_screen(on_screen);
        self.hand.uses_keys = false;
        let handle =
            self.turn_handle(viewport).filter(|(_, handle)| handle.distance(on_screen) <= HANDLE_REACH);
        if let Some((piece, _)) = handle {
            self.hand.held = Some(piece);
            return Some(Gesture::Turning(heading(at - piece.pose.position) - piece.pose.rotation));
        }
        let from_tray = self.tray_piece_at(on_screen).map(|index| HeldPiece {
            index,
            pose: Pose::new(at, self.game().world().tray()[index].home.rotation),
        });
        let piece = from_tray.or_else(|| self.piece_at(at, reach_in_level(ui, viewport)))?;
        self.take(piece);
        let bounds = self.game().world().tray()[piece.index].spec.shape.bounds(piece.pose);
        let size = (bounds.size() * viewport.camera.zoom).as_vec2();
        let is_hidden = is_finger(ui) && (from_tray.is_some() || size.max_element() < FINGER_WIDTH);
        let grip = if from_tray.is_some() { bounds.centre() } else { at };
        Some(Gesture::Carrying {
            pressed_at: Some(on_screen),
            offset: viewport.screen_from_level(piece.pose.position) - viewport.screen_from_level(grip),
            lift: if is_hidden { FINGER_GAP + size.y.min(FINGER_WIDTH) / 2.0 } else { 0.0 },
            is_from_tray: from_tray.is_some(),
        })
    }

    /// Returns the gesture that a press begins, if it is on something to tap or cut.
    pub fn press_target(&mut self, ui: &Ui, viewport: &Viewport, on_screen: Pos2) -> Option<Gesture> {
        let (game, at) = (self.game(), viewport.level_from_screen(on_screen));
        let is_at_sling = self.is_aiming() && Sling::new(game.settings()).is_within_reach(at);
        let action = game.tap_or_cut_at(at, if is_at_sling { 0.0 } else { reach_in_level(ui, viewport) })?;
        // Where there is something to cut, this may be the start of a swipe.
        if self.can_cut() {
            return Some(Gesture::Swiping { last: on_screen, tap: Some(action) });
        }
        self.act(action);
        Some(Gesture::Swiping { last: on_screen, tap: None })
    }

    pub fn can_cut(&self) -> bool {
        self.game().taps_and_cuts().any(|(action, _)| matches!(action, Action::Cut(_)))
    }

    /// Returns the gesture as it goes on from `on_screen`.
    pub fn continue_gesture(
        &mut self,
        gesture: Gesture,
        viewport: &Viewport,
        on_screen: Pos2,
        now: f64,
    ) -> Gesture {
        let at = viewport.level_from_screen(on_screen);
        match (gesture, self.hand.held) {
            (Gesture::Carrying { pressed_at: Some(from), .. }, _) if from.distance(on_screen) < TAP_SLOP => {}
            (Gesture::Carrying { offset, lift, is_from_tray, .. }, Some(piece)) => {
                // The lift wanes at the bottom of the screen, or a piece could not be brought there.
                let above = vec2(0.0, lift.min(viewport.screen.bottom() - on_screen.y).max(0.0));
                let pose =
                    Pose::new(viewport.level_from_screen(on_screen + offset - above), piece.pose.rotation);
                self.hand.held =
                    Some(self.with_room(HeldPiece { pose, ..piece }, SNAP / viewport.camera.zoom));
                return Gesture::Carrying { pressed_at: None, offset, lift, is_from_tray };
            }
            (Gesture::Turning(side), Some(piece)) => {
                let degrees = normal_degrees(heading(at - piece.pose.position) - side);
                let square = (degrees / 90.0).round() * 90.0;
                self.turn_to(piece, if (degrees - square).abs() < SQUARE_SNAP { square } else { degrees });
            }
            (Gesture::Swiping { last, tap: Some(_) }, _) if last.distance(on_screen) < TAP_SLOP => {}
            (Gesture::Swiping { last, .. }, _) if last != on_screen && self.can_cut() => {
                let from = viewport.level_from_screen(last);
                // Each stretch overlaps the one before, so that no rope slips between the two.
                for cut in self.game().cuts_along([from - (at - from).normalize_or_zero(), at]) {
                    self.act(cut);
                }
                self.hand.blade.push(([from, at], now));
                return Gesture::Swiping { last: on_screen, tap: None };
            }
            _ => {}
        }
        gesture
    }

    pub fn end_gesture(&mut self, gesture: Gesture, viewport: &Viewport) {
        match (gesture, self.hand.held) {
            (Gesture::Swiping { tap: Some(action), .. }, _) => {
                self.act(action);
            }
            (Gesture::Swiping { .. }, _) | (_, None) => {}
            (Gesture::Carrying { pressed_at: Some(_), is_from_tray: true, .. }, Some(piece)) => {
                self.hand.held = Some(self.first_place(piece.index));
            }
            (Gesture::Carrying { pressed_at: Some(_), .. }, _) if !self.game().stands_still() => {
                self.put_down();
            }
            (_, Some(piece)) if self.is_going_back(piece, viewport) => {
                self.put_back();
                self.hand.chosen.take_if(|chosen| *chosen == Target::Piece(piece.index));
            }
            _ => self.let_go(),
        }
    }

    /// Whether letting go of a piece would return it to the tray.
    pub(super) fn is_going_back(&self, piece: HeldPiece, viewport: &Viewport) -> bool {
        let centre = self.game().world().tray()[piece.index].spec.shape.bounds(piece.pose).centre();
        let is_over_tray =
            self.tray_layout().is_some_and(|tray| tray.card.contains(viewport.screen_from_level(centre)));
        is_over_tray || !self.game().settings().view.contains(centre)
    }

    /// The wheel turns a piece that the pointer carries or is over. Returns whether it is taken up with that.
    pub fn turn_by_wheel(&mut self, ui: &Ui, viewport: &Viewport) -> bool {
        let under = self.input.pointer_at.and_then(|at| self.piece_at(at, reach_in_level(ui, viewport)));
        let carried = self.hand.held.filter(|_| self.input.gesture().is_some());
        let Some(piece) = carried.or(under) else { return false };
        let notch = |event: &Event| match event {
            Event::MouseWheel { delta, .. } => -(delta.x + delta.y),
            _ => 0.0,
        };
        let turn: f32 = ui.input(|input| input.events.iter().map(notch).sum());
        if turn != 0.0 {
            self.hand.held.take_if(|held| held.index != piece.index);
            self.hand.chosen = Some(Target::Piece(piece.index));
            self.turn_piece(turn.signum().into());
        }
        true
    }
}
