//! What the pointer does in a game.

use egui::{PointerButton, Pos2, Response, Ui};

use super::Session;
use super::moves::Gesture;
use super::session::Drag;
use crate::runtime::game::rules::{Status, hockey};
use crate::runtime::game::{Action, Puzzle, ShotPhase};
use crate::runtime::geometry::Point;
use crate::runtime::level::RuleSetName;
use crate::ui::{Fingers, PointerEvent, Viewport, pointer_events};

/// For each screen pixel that the wheel scrolls.
const WHEEL_ZOOM: f32 = 0.003;
/// On screen. A finger that has gone no further has only tapped.
pub const THUMB_SLOP: f32 = 20.0;

impl Session {
    /// Returns where the pointer was pressed to look at a body.
    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        viewport: Viewport,
    ) -> Option<Point> {
        let (mut inspected_at, mut looked) = (None, viewport);
        let at = |on_screen| viewport.level_from_screen(on_screen);
        self.input.pointer_at = response.hover_pos().map(at);
        self.input.holds_shift = ui.input(|input| input.modifiers.shift);
        self.drop_stale_piece();
        self.fade_blade(ui.time());
        for event in pointer_events(ui, response) {
            match (event, self.input.drag) {
                (PointerEvent::Press(on_screen), _) => {
                    (self.input.drag, inspected_at) = self.press(ui, &viewport, on_screen);
                    ui.request_repaint();
                }
                (PointerEvent::Cancel, _) => self.cancel_drag(),
                // One thumb steers or sprints, and the other taps.
                (PointerEvent::LaterPress(on_screen), _) if self.is_steered() && !self.is_paused => {
                    self.act(Action::Press(at(on_screen)));
                }
                // Two fingers that come down together are a pinch.
                (PointerEvent::LaterPress(_), Drag::Pulling(_))
                    if self.game().rules().aim().is_none_or(|aim| aim.is_too_weak()) =>
                {
                    self.cancel_drag()
                }
                (PointerEvent::Move(on_screen), Drag::Making(gesture)) => {
                    self.input.drag =
                        Drag::Making(self.continue_gesture(gesture, &viewport, on_screen, ui.time()));
                }
                (PointerEvent::Move(on_screen), Drag::Pulling(pull)) => {
                    self.act(Action::Drag(pull.target(on_screen)));
                }
                (PointerEvent::Move(on_screen), Drag::Playing) => {
                    self.act(Action::Drag(at(on_screen)));
                }
                (PointerEvent::Move(on_screen), Drag::Tapping(from))
                    if from.distance(on_screen) > THUMB_SLOP =>
                {
                    self.input.drag = Drag::None;
                }
                (PointerEvent::Move(on_screen), Drag::Panning(last)) if response.dragged() => {
                    looked.camera.pan(on_screen - last);
                    self.input.drag = Drag::Panning(on_screen);
                }
                (PointerEvent::Release(on_screen), _) => {
                    self.release(ui, &viewport, on_screen);
                    ui.request_repaint();
                }
                _ => {}
            }
        }
        self.zoom_and_pan(ui, response, &mut looked);
        if looked != viewport {
            self.camera.look_at(self.area_in_room(&looked), self.game().settings().view);
            ui.request_repaint();
        }
        inspected_at
    }

    /// Returns what it begins, and where it is if it only looks at a body.
    fn press(&mut self, ui: &Ui, viewport: &Viewport, on_screen: Pos2) -> (Drag, Option<Point>) {
        let (at, holds_alt) = (viewport.level_from_screen(on_screen), ui.input(|input| input.modifiers.alt));
        let inspects = holds_alt || self.is_paused;
        let gesture = (!holds_alt).then(|| self.press_piece(ui, viewport, on_screen)).flatten();
        if let Some(gesture) =
            gesture.or_else(|| (!inspects).then(|| self.press_target(ui, viewport, on_screen))?)
        {
            return (Drag::Making(gesture), None);
        }
        let is_rally = matches!(
            self.game().rules().status(),
            Status::Hockey(hockey::Status { state: hockey::State::Rally { .. }, .. })
        );
        // In a pause the bird can still be drawn, to play on with another shot.
        let may_pull = !inspects || (!holds_alt && self.game().world().body_at(at).is_none());
        if let Some(pull) = self.pull_from(ui, viewport, on_screen).filter(|_| may_pull) {
            self.act(Action::Press(pull.anchor));
            return (Drag::Pulling(pull), None);
        } else if inspects {
            return (Drag::Panning(on_screen), Some(at));
        } else if Fingers::of(ui).are_in_use && is_rally {
            return (Drag::Tapping(on_screen), None);
        }
        let is_flying = matches!(self.game().rules().shot_phase(), ShotPhase::Flying { .. });
        self.tap(Action::Press(at));
        let drag = match self.game().settings().rules.takes_moves() {
            false => Drag::Playing,
            true if !self.is_panned_freely() => Drag::Making(Gesture::Swiping { last: on_screen, tap: None }),
            // The camera stays with the shot, however the thumb slips.
            true if is_flying => Drag::None,
            true => Drag::Panning(on_screen),
        };
        (drag, None)
    }

    fn release(&mut self, ui: &Ui, viewport: &Viewport, on_screen: Pos2) {
        let at = viewport.level_from_screen(on_screen);
        let action = match std::mem::take(&mut self.input.drag) {
            Drag::Making(gesture) => {
                let gesture = self.continue_gesture(gesture, viewport, on_screen, ui.time());
                return self.end_gesture(gesture, viewport);
            }
            Drag::Pulling(pull) => Action::Release(pull.target(on_screen)),
            Drag::Playing => Action::Release(at),
            Drag::Tapping(_) => Action::Press(at),
            Drag::None | Drag::Panning(_) => return,
        };
        self.act(action);
    }

    /// A drawn bird, or a carried piece, goes back to where it was.
    pub fn cancel_drag(&mut self) {
        match std::mem::take(&mut self.input.drag) {
            Drag::Pulling(pull) => _ = self.act(Action::Release(pull.anchor)),
            Drag::Playing => _ = self.act(Action::Release(self.input.pointer_at.unwrap_or_default())),
            Drag::Making(Gesture::Carrying { .. } | Gesture::Turning(_)) => self.hand.held = None,
            _ => {}
        }
    }

    /// By the wheel, the middle button or two fingers.
    fn zoom_and_pan(&mut self, ui: &Ui, response: &Response, looked: &mut Viewport) {
        if response.dragged_by(PointerButton::Middle) {
            looked.camera.pan(response.drag_delta());
        }
        let fingers = ui.input(|input| input.multi_touch());
        let is_busy = self.turn_by_wheel(ui, looked)
            || matches!(self.input.drag, Drag::Pulling(_) | Drag::Making(Gesture::Turning(_)))
            // A second finger taps there, and the camera must stay with the hero.
            || (self.is_steered() && !self.is_paused);
        let Some(pointer) = self.input.pointer_at.filter(|_| !is_busy) else { return };
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        // A wheel that slips off a piece must not zoom.
        let scroll = if self.is_panned_freely() || self.is_paused { scroll } else { egui::Vec2::ZERO };
        let zoom = pinch * libm::expf(WHEEL_ZOOM * scroll.y);
        if zoom != 1.0 {
            looked.camera.zoom_about(pointer, zoom.into());
        }
        let fingers = fingers.filter(|_| !matches!(self.input.drag, Drag::Panning(_)));
        let by =
            fingers.map_or(egui::Vec2::ZERO, |fingers| fingers.translation_delta) + egui::vec2(scroll.x, 0.0);
        if by != egui::Vec2::ZERO {
            looked.camera.pan(by);
        }
    }

    /// Whether it is air hockey, a chase or a race.
    fn is_steered(&self) -> bool {
        let rules = self.game().settings().rules;
        !rules.takes_moves() && rules != RuleSetName::Sandbox
    }

    /// Whether a drag or the wheel moves the view. In a puzzle, either is more likely a move that has missed.
    fn is_panned_freely(&self) -> bool {
        let is_about_shots = |puzzle: &Puzzle| {
            puzzle.has_birds() && puzzle.cuttable().is_empty() && puzzle.placements().is_empty()
        };
        self.game().puzzle().is_none_or(|puzzle| puzzle.is_plain_slingshot() || is_about_shots(puzzle))
    }
}
