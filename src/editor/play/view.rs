//! A frame of Play: input, time, and the picture.

use egui::{Align2, CentralPanel, Key, Pos2, Rect, Response, StrokeKind, Ui, vec2};

use super::PlaySession;
use super::framing::{Framing, Subject};
use super::hud::Hud;
use super::lab::{self, Lab};
use crate::editor::canvas::{
    Marks, Overlays, PointerEvent, ScenePainter, Viewport, allocate, navigate, pointer_events,
};
use crate::editor::commands::Commands;
use crate::editor::theme::DARK;
use crate::playback::Happening;
use crate::runtime::game::{Action, ShotPhase, damage_of};
use crate::runtime::geometry::{Point, point};
use crate::runtime::physics::{Body, STEPS_PER_SECOND};
use crate::scene::DrawList;

/// How long a damage number floats, and the game goes on after the last thing that happened.
const LINGER_STEPS: u32 = STEPS_PER_SECOND;
const SAMPLE_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
const MOST_DAMAGE_NUMBERS: usize = 40;

impl PlaySession {
    /// Runs and draws a frame. Returns the hint for the status bar, and the canvas.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        painter: &mut ScenePainter,
        commands: &mut Commands,
        overlays: Overlays,
    ) -> (String, Rect) {
        let pressed = ui.input(|input| {
            SAMPLE_KEYS.iter().position(|key| input.key_pressed(*key) && input.modifiers.is_none())
        });
        if let Some(index) = pressed.filter(|_| self.is_sample() && !ui.text_edit_focused()) {
            self.go_to_sample(index);
        }
        lab::panels_ui(ui, self, commands);
        let canvas = CentralPanel::no_frame().show(ui, |ui| {
            let response = allocate(ui);
            let seconds = f64::from(ui.input(|input| input.stable_dt));
            // A game that only waits for the player stands still, so that the timeline has no dead air.
            let is_running = !self.is_paused && !self.is_waiting();
            if is_running {
                self.pass_time(seconds);
            }
            let (viewport, is_camera_moving) = self.move_camera(ui, &response, seconds);
            self.follow_pointer(ui, &response, &viewport);
            self.offer_what_is_held(ui, &viewport);
            if is_camera_moving || !(self.is_paused || self.is_waiting()) {
                ui.request_repaint();
            }
            self.paint(ui, &viewport, painter, overlays);
            Hud {
                game: self.game(),
                playlist: &self.playlist,
                canvas: response.rect,
                is_editable: self.revision.is_some(),
            }
            .show(ui, painter, commands);
            lab::probe_ui(ui, self, response.rect);
            response.rect
        });
        (self.hint(), canvas.inner)
    }

    fn is_waiting(&self) -> bool {
        let cursor = self.timeline.cursor();
        self.timeline.is_waiting()
            && self.timeline.chronicle().between(cursor.saturating_sub(LINGER_STEPS), cursor).is_empty()
    }

    /// How far between the last two steps the picture is.
    fn share_of_step(&self) -> f64 {
        if self.is_paused { 1.0 } else { self.clock.share_of_step() }
    }

    fn move_camera(&mut self, ui: &Ui, response: &Response, seconds: f64) -> (Viewport, bool) {
        let game = self.timeline.game();
        let bird = match game.rules().shot_phase() {
            ShotPhase::Flying { bird, .. } if self.follows_bird => game.world().body(bird),
            _ => None,
        };
        let followed = bird.map(|bird| self.timeline.pose_between(bird, self.share_of_step()).position);
        let subject = match game.rules().follow() {
            Some(follow) => {
                let body = game.world().body(follow.body);
                Subject::Panned(follow.offset(body.map_or(follow.at, |body| {
                    self.timeline.pose_between(body, self.share_of_step()).position
                })))
            }
            None => followed.map_or(Subject::Panned(Point::ZERO), Subject::Bird),
        };
        let (framed, is_moving) = self.framing.advance(game.settings().view, subject, response.rect, seconds);
        let mut viewport = framed;
        navigate(ui, response, &mut viewport, false);
        if viewport != framed {
            (self.framing, self.follows_bird) =
                (Framing::Free(viewport.camera), self.follows_bird && followed.is_none());
        }
        self.viewport = Some(viewport);
        (viewport, is_moving)
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, viewport: &Viewport) {
        let at = |on_screen| viewport.level_from_screen(on_screen);
        let holds_alt = ui.input(|input| input.modifiers.alt);
        self.pointer_at = response.hover_pos().map(at);
        for event in pointer_events(ui, response) {
            match event {
                PointerEvent::Press(on_screen) => {
                    let inspects = holds_alt || self.is_paused;
                    let body = self.timeline.game().world().body_at(at(on_screen)).map(Body::owner);
                    // In a pause the bird can still be drawn, to play on with another shot.
                    let may_aim = !holds_alt
                        && body.is_none()
                        && matches!(self.game().rules().shot_phase(), ShotPhase::Aiming { .. });
                    self.is_pressed = !inspects || may_aim;
                    if self.is_pressed {
                        self.act(Action::Press(at(on_screen)));
                    }
                    if let Some(lab) = self.lab.as_mut().filter(|_| {
                        inspects && self.timeline.game().rules().aim().is_none_or(|_| !self.is_pressed)
                    }) {
                        lab.inspect(&self.timeline, body);
                    }
                }
                PointerEvent::Move(on_screen) if self.is_pressed => self.act(Action::Drag(at(on_screen))),
                PointerEvent::Release(on_screen) if std::mem::take(&mut self.is_pressed) => {
                    self.act(Action::Release(at(on_screen)))
                }
                _ => {}
            }
        }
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
        let (timeline, world, share) = (&self.timeline, self.game().world(), self.share_of_step());
        let pose_of = |body: Body<'_>| timeline.pose_between(body, share);
        let mut list = DrawList::of_game(self.game(), &self.project.art, viewport.visible(), &pose_of);
        overlays.draw(ui, viewport.screen, &mut list, world, &pose_of);
        painter.paint(ui, viewport, &list);

        let marks = Marks::new(ui, *viewport);
        marks.labels(&list.labels);
        if overlays.trail {
            let own = timeline.chronicle().trail(timeline.cursor().saturating_sub(1));
            marks.trail(self.earlier.as_ref().filter(|_| own.is_empty()).map_or(&own, |(_, trail)| trail));
        }
        if let Some(body) = self.lab.as_ref().and_then(Lab::inspected).and_then(|id| world.body(id)) {
            marks.outline(&world.entity(body.owner()).spec.shape.outline(pose_of(body)), 2.0, DARK.accent);
        }
        if self.lab.is_some() {
            self.paint_damage(&marks);
            marks.painter.rect_stroke(viewport.screen, 0, (2.0, DARK.accent), StrokeKind::Inside);
        }
    }

    fn paint_damage(&self, marks: &Marks) {
        let (cursor, world) = (self.timeline.cursor(), self.game().world());
        let recent =
            self.timeline.chronicle().between(cursor.saturating_sub(LINGER_STEPS - 1), cursor).iter().rev();
        let hits =
            recent.filter_map(
                |(step, happening)| {
                    if let Happening::Hit(hit) = happening { Some((step, hit)) } else { None }
                },
            );
        let damaging = hits.filter(|(_, hit)| hit.owners.iter().any(|id| world.entity(*id).health.is_some()));
        let mut shown = Vec::new();
        for (step, hit) in damaging.take(MOST_DAMAGE_NUMBERS) {
            let age = ((f64::from(cursor - step) + self.share_of_step()) / f64::from(LINGER_STEPS)) as f32;
            let at = marks.viewport.screen_from_level(hit.point) - vec2(0.0, 14.0 + 44.0 * age);
            // A number that would cover a newer one is left out; the log has them all.
            if shown.iter().all(|other: &Pos2| (other.x - at.x).abs() > 30.0 || (other.y - at.y).abs() > 16.0)
            {
                shown.push(at);
                marks.label(
                    at,
                    Align2::CENTER_CENTER,
                    &format!("-{:.1}", damage_of(hit)),
                    if damage_of(hit) >= 3.0 { DARK.error } else { DARK.text },
                );
            }
        }
    }

    fn hint(&self) -> String {
        let chronicle = self.timeline.chronicle();
        let mut past =
            chronicle.between(0, self.timeline.cursor()).iter().rev().map(|(_, happening)| happening);
        let timed_out =
            past.find(|happening| matches!(happening, Happening::Shot(_) | Happening::TimedOut(_)));
        let timed_out =
            timed_out.filter(|happening| self.lab.is_some() && matches!(happening, Happening::TimedOut(_)));
        let samples = if self.is_sample() { "Keys 1 to 6 switch samples. " } else { "" };
        let what_next = match (self.is_paused, &self.lab) {
            (true, Some(_)) => "Paused. Click a body to inspect it, or drag along the timeline.".into(),
            (_, Some(_)) => {
                crate::scene::Hud::of(self.game()).hint + " Alt-click inspects. R restarts, Esc stops."
            }
            (_, None) => crate::scene::Hud::of(self.game()).hint + " R restarts.",
        };
        format!(
            "{samples}{}{}{}",
            self.note,
            timed_out.map(|happening| chronicle.describe(happening) + ". ").unwrap_or_default(),
            what_next.trim()
        )
    }
}
