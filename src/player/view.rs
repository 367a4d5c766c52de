//! A frame of Play: input, time, and the picture.

use egui::{CentralPanel, Context, Event, Key, Response, Ui};

use super::camera::{CameraMode, CameraTarget};
use super::hud::HudView;
use super::{PlayerCommand, Session};
use crate::runtime::game::{Action, Game, ShotPhase};
use crate::runtime::geometry::{Point, point};
use crate::runtime::physics::{Body, STEPS_PER_SECOND};
use crate::scene::DrawList;
use crate::ui::{Marks, Overlays, PointerEvent, ScenePainter, Viewport, allocate, navigate, pointer_events};

/// How long the game keeps running after its last event, which is also how long a damage number floats.
pub const LINGER_STEPS: u32 = STEPS_PER_SECOND;
const SAMPLE_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

/// What a frame of play leaves for its host.
pub struct Shown {
    pub viewport: Viewport,
    /// Where the pointer was pressed to look at something and not to play: with Alt, or in a pause.
    pub inspected_at: Option<Point>,
}

/// A held Space is one jump, and not a stream of them.
pub fn ignore_key_repeats(context: &Context) {
    let is_repeat = |event: &Event| {
        matches!(event, Event::Key { key: Key::Space | Key::Enter, pressed: true, repeat: true, .. })
    };
    context.input_mut(|input| input.events.retain(|event| !is_repeat(event)));
}

impl Session {
    /// Runs and draws a frame in all the space that is left. `host_ui` adds to the banner at the end of a
    /// game.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        painter: &mut ScenePainter,
        overlays: &mut Overlays,
        host_ui: impl FnOnce(&mut Ui, &Game),
    ) -> Shown {
        let pressed =
            ui.input(|input| SAMPLE_KEYS.iter().position(|key| crate::ui::keys::digit_pressed(input, *key)));
        if let Some(index) = pressed.filter(|_| self.is_sample() && !ui.text_edit_focused()) {
            self.go_to_sample(index);
        }

        let canvas = CentralPanel::no_frame().show(ui, |ui| {
            let response = allocate(ui);
            let seconds = f64::from(ui.input(|input| input.stable_dt));
            // A game that only waits for the player stands still, so that the timeline has no idle stretches.
            let is_running = !self.is_paused && !self.is_waiting();
            if is_running {
                self.pass_time(seconds);
            }
            let (viewport, is_camera_moving) = self.move_camera(ui, &response, seconds);
            let inspected_at = self.follow_pointer(ui, &response, &viewport);
            self.offer_what_is_held(ui, &viewport);
            if is_camera_moving || !(self.is_paused || self.is_waiting()) {
                ui.request_repaint();
            }
            self.paint(ui, &viewport, painter, *overlays);
            let hud = HudView { game: self.game(), playlist: &self.playlist, canvas: response.rect };
            if hud.show(ui, painter, overlays, host_ui) {
                self.run(PlayerCommand::Continue);
                ui.request_repaint();
            }
            Shown { viewport, inspected_at }
        });
        canvas.inner
    }

    fn is_waiting(&self) -> bool {
        let cursor = self.timeline.cursor();
        self.timeline.is_waiting()
            && self.timeline.run_log().between(cursor.saturating_sub(LINGER_STEPS), cursor).is_empty()
    }

    /// How far between the last two steps the picture is.
    pub fn step_fraction(&self) -> f64 {
        if self.is_paused { 1.0 } else { self.clock.step_fraction() }
    }

    fn move_camera(&mut self, ui: &Ui, response: &Response, seconds: f64) -> (Viewport, bool) {
        let game = self.timeline.game();
        let bird = match game.rules().shot_phase() {
            ShotPhase::Flying { bird, .. } if self.follows_bird => game.world().body(bird),
            _ => None,
        };
        let followed = bird.map(|bird| self.timeline.pose_between(bird, self.step_fraction()).position);
        let target = match game.rules().follow() {
            Some(follow) => {
                let body = game.world().body(follow.body);
                CameraTarget::Panned(follow.offset(body.map_or(follow.at, |body| {
                    self.timeline.pose_between(body, self.step_fraction()).position
                })))
            }
            None => followed.map_or(CameraTarget::Panned(Point::ZERO), CameraTarget::Bird),
        };
        let (framed, is_moving) =
            self.camera_mode.advance(game.settings().view, target, response.rect, seconds);
        let mut viewport = framed;
        navigate(ui, response, &mut viewport, false);
        if viewport != framed {
            (self.camera_mode, self.follows_bird) =
                (CameraMode::Free(viewport.camera), self.follows_bird && followed.is_none());
        }
        self.viewport = Some(viewport);
        (viewport, is_moving)
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, viewport: &Viewport) -> Option<Point> {
        let mut inspected_at = None;
        let at = |on_screen| viewport.level_from_screen(on_screen);
        let holds_alt = ui.input(|input| input.modifiers.alt);
        self.pointer_at = response.hover_pos().map(at);
        for event in pointer_events(ui, response) {
            match event {
                PointerEvent::Press(on_screen) => {
                    let inspects = holds_alt || self.is_paused;
                    let body = self.timeline.game().world().body_at(at(on_screen));
                    // In a pause the bird can still be drawn, to play on with another shot.
                    let may_aim = !holds_alt && body.is_none() && self.is_aiming();
                    self.is_pressed = !inspects || may_aim;
                    if self.is_pressed {
                        self.act(Action::Press(at(on_screen)));
                    }
                    let holds_bird = self.is_pressed && self.game().rules().aim().is_some();
                    if inspects && !holds_bird {
                        inspected_at = Some(at(on_screen));
                    }
                }
                PointerEvent::Move(on_screen) if self.is_pressed => self.act(Action::Drag(at(on_screen))),
                PointerEvent::Release(on_screen) if std::mem::take(&mut self.is_pressed) => {
                    self.act(Action::Release(at(on_screen)))
                }
                _ => {}
            }
        }
        inspected_at
    }

    /// The pointer counts wherever it is, so that a pusher does not stick under a label.
    fn offer_what_is_held(&mut self, ui: &Ui, viewport: &Viewport) {
        if self.is_paused {
            return;
        }
        let (pointer, held) = ui.input(|input| {
            let axis = |less: Key, more: Key| {
                f64::from(i8::from(input.key_down(more)) - i8::from(input.key_down(less)))
            };
            (
                input.pointer.latest_pos(),
                point(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown)),
            )
        });
        if let Some(at) = pointer {
            self.timeline.offer(Action::Point(viewport.level_from_screen(at).round()));
        }
        self.timeline.offer(Action::Steer(held));
    }

    fn paint(&self, ui: &Ui, viewport: &Viewport, painter: &mut ScenePainter, overlays: Overlays) {
        let (timeline, world, fraction) = (&self.timeline, self.game().world(), self.step_fraction());
        let pose_of = |body: Body<'_>| timeline.pose_between(body, fraction);
        let mut list = DrawList::of_game(self.game(), &self.project.art, viewport.visible(), &pose_of);
        overlays.draw(ui, &mut list, world, &pose_of);
        painter.paint(ui, viewport, &list);

        let marks = Marks::new(ui, *viewport);
        marks.labels(&list.labels);
        if overlays.trail {
            let own = timeline.run_log().trail(timeline.cursor().saturating_sub(1));
            marks.trail(self.earlier.as_ref().filter(|_| own.is_empty()).map_or(&own, |(_, trail)| trail));
        }
    }

    /// Whole sentences about the session itself, to go before a hint.
    pub fn note(&self) -> String {
        let samples = if self.is_sample() { "Keys 1 to 6 switch samples. " } else { "" };
        format!("{samples}{}", self.note)
    }

    /// What the player can do now.
    pub fn hint(&self) -> String {
        crate::scene::Hud::of(self.game()).hint
    }
}
