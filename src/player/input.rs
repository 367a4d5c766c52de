//! What the pointer and the held keys do in a game.

use egui::{Key, PointerButton, Response, Ui};

use super::Session;
use super::moves::Gesture;
use super::session::Drag;
use crate::runtime::game::{Action, Puzzle};
use crate::runtime::geometry::{Point, point};
use crate::runtime::prefab::Role;
use crate::ui::{PointerEvent, Viewport, pointer_events};

/// In px: how far ahead of the player's piece the arrow keys point.
const KEY_REACH: f64 = 70.0;
/// On screen.
const FINGER: f32 = 36.0;
/// For each screen pixel that the wheel scrolls.
const WHEEL_ZOOM: f32 = 0.003;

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
        let holds_alt = ui.input(|input| input.modifiers.alt);
        self.input.pointer_at = response.hover_pos().map(at);
        self.input.holds_shift = ui.input(|input| input.modifiers.shift);
        self.drop_stale_piece();
        self.fade_blade(ui.time());
        for event in pointer_events(ui, response) {
            match (event, self.input.drag) {
                (PointerEvent::Press(on_screen), _) => {
                    let inspects = holds_alt || self.is_paused;
                    let gesture = (!holds_alt).then(|| self.press_piece(ui, &viewport, on_screen)).flatten();
                    let gesture = gesture
                        .or_else(|| (!inspects).then(|| self.press_target(ui, &viewport, on_screen))?);
                    if let Some(gesture) = gesture {
                        self.input.drag = Drag::Making(gesture);
                        ui.request_repaint();
                        continue;
                    }
                    let body = self.game().world().body_at(at(on_screen));
                    // In a pause the bird can still be drawn, to play on with another shot.
                    let plays = !inspects || (!holds_alt && body.is_none() && self.is_aiming());
                    if plays {
                        self.tap(Action::Press(at(on_screen)));
                    }
                    self.input.offset = Point::ZERO;
                    // On a small screen the bird is smaller than a finger.
                    let sling = self.game().settings().sling;
                    if plays
                        && self.is_aiming()
                        && self.game().rules().aim().is_none()
                        && viewport.screen_from_level(sling).distance(on_screen) < FINGER
                    {
                        self.input.offset = sling - at(on_screen);
                        self.act(Action::Press(sling));
                    }
                    let holds_bird = plays && self.game().rules().aim().is_some();
                    inspected_at = (inspects && !holds_bird).then(|| at(on_screen));
                    let looks = !holds_bird && (inspects || self.game().settings().rules.takes_moves());
                    self.input.drag = match looks {
                        true if inspects || self.is_panned_freely() => Drag::Panning(on_screen),
                        true => Drag::Making(Gesture::Swiping { last: on_screen, tap: None }),
                        false => Drag::Playing,
                    };
                }
                (PointerEvent::Move(on_screen), Drag::Making(gesture)) => {
                    self.input.drag =
                        Drag::Making(self.continue_gesture(gesture, &viewport, on_screen, ui.time()));
                }
                (PointerEvent::Release(on_screen), Drag::Making(gesture)) => {
                    let gesture = self.continue_gesture(gesture, &viewport, on_screen, ui.time());
                    self.input.drag = Drag::None;
                    self.end_gesture(gesture, &viewport);
                    ui.request_repaint();
                }
                (PointerEvent::Move(on_screen), Drag::Playing) => {
                    self.act(Action::Drag(at(on_screen) + self.input.offset));
                }
                (PointerEvent::Move(on_screen), Drag::Panning(last)) if response.dragged() => {
                    looked.camera.pan(on_screen - last);
                    self.input.drag = Drag::Panning(on_screen);
                }
                (PointerEvent::Release(on_screen), drag) => {
                    self.input.drag = Drag::None;
                    if drag == Drag::Playing {
                        self.act(Action::Release(at(on_screen) + self.input.offset));
                    }
                }
                _ => {}
            }
        }
        if response.dragged_by(PointerButton::Middle) {
            looked.camera.pan(response.drag_delta());
        }
        let is_busy =
            self.turn_by_wheel(ui, &viewport) || matches!(self.input.gesture(), Some(Gesture::Turning(_)));
        if let Some(pointer) = self.input.pointer_at.filter(|_| !is_busy) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            // A wheel that slips off a piece must not zoom.
            let scroll = if self.is_panned_freely() || self.is_paused { scroll } else { egui::Vec2::ZERO };
            let zoom = pinch * libm::expf(WHEEL_ZOOM * scroll.y);
            if zoom != 1.0 {
                looked.camera.zoom_about(pointer, zoom.into());
            }
            if let Some(fingers) = ui.input(|input| input.multi_touch()).filter(|_| !self.is_panned_freely())
            {
                looked.camera.pan(fingers.translation_delta);
            }
            if scroll.x != 0.0 {
                looked.camera.pan(egui::vec2(scroll.x, 0.0));
            }
        }
        if looked != viewport {
            self.camera.look_at(self.area_in_room(&looked), self.game().settings().view);
            ui.request_repaint();
        }
        inspected_at
    }

    /// Whether a drag or the wheel moves the view. In a puzzle, either is more likely a move that has missed.
    fn is_panned_freely(&self) -> bool {
        let is_about_shots = |puzzle: &Puzzle| {
            puzzle.has_birds() && puzzle.cuttable().is_empty() && puzzle.placements().is_empty()
        };
        self.game().puzzle().is_none_or(|puzzle| puzzle.is_plain_slingshot() || is_about_shots(puzzle))
    }

    /// The pointer counts wherever it is, so that a pusher does not stick under a label.
    pub(super) fn follow_held_input(&mut self, ui: &Ui, viewport: &Viewport) {
        if self.is_paused {
            return;
        }
        let is_down = |key: Key| i8::from(ui.input(|input| input.key_down(key)));
        let axis = |less: Key, more: Key| f64::from(is_down(more) - is_down(less));
        let held = point(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        let has_moved =
            ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_pressed());
        let world = self.game().world();
        let piece = world.with_role(Role::Player).find_map(|id| Some(world.body(id)?.position()));
        let before = self.input.keys;
        self.input.keys = (held != Point::ZERO || (before.is_some() && !has_moved)).then_some(held);
        let target = match self.input.keys {
            None => ui.input(|input| input.pointer.latest_pos()).map(|at| viewport.level_from_screen(at)),
            // Once the keys are let go, the piece stays where it is then.
            Some(Point::ZERO) if before == Some(Point::ZERO) => None,
            Some(held) => piece.map(|at| at + held.normalize_or_zero() * KEY_REACH),
        };
        if let Some(target) = target {
            self.timeline.offer(Action::Point(target.round()));
        }
        self.timeline.offer(Action::Steer(if held.x == 0.0 { point(self.held_arrow, held.y) } else { held }));
    }
}
