//! A frame of Play: input, time, and the picture.

use egui::{CentralPanel, Event, Key, Ui};

use super::{Options, Session};
use crate::runtime::game::Outcome;
use crate::runtime::geometry::Point;
use crate::runtime::physics::{Body, STEPS_PER_SECOND};
use crate::runtime::prefab::Role;
use crate::scene::{DrawList, EFFECT_STEPS, Effects, goal_objects, saying};
use crate::ui::{Marks, Overlays, ScenePainter, Viewport, allocate};

/// How long the game keeps running after its last event, which is also how long a damage number floats.
pub const LINGER_STEPS: u32 = STEPS_PER_SECOND;
/// While the game waits, frames come just often enough for the pigs to blink.
const IDLE_FRAME_SECONDS: f32 = 0.15;
const SAMPLE_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

/// What a frame of play leaves for its host.
pub struct FrameOutput {
    pub viewport: Viewport,
    /// Where the pointer was pressed to look at something and not to play: with Alt, or in a pause.
    pub inspected_at: Option<Point>,
}

impl Session {
    /// Runs and draws a frame in all the space that is left.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        painter: &mut ScenePainter,
        overlays: Overlays,
        options: Options,
    ) -> FrameOutput {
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
            let waited = self.idle_seconds + f64::from(ui.input(|input| input.unstable_dt));
            self.idle_seconds = if is_running || self.is_paused { 0.0 } else { waited };
            self.arrange(ui, response.rect);
            let is_held = self.is_paused || overlays.debug;
            if is_held || ui.input(|input| input.pointer.any_down()) {
                self.camera.hold();
            }
            let is_camera_moving = self.move_camera(ui, seconds);
            let viewport = *self.viewport.insert(self.viewport_in(response.rect));
            let inspected_at = self.follow_pointer(ui, &response, viewport);
            self.follow_held_input(ui, &viewport);
            if (is_camera_moving && !(is_held && self.camera.is_free()))
                || !(self.is_paused || self.is_waiting())
            {
                ui.request_repaint();
            } else if !self.is_paused && self.has_eyes_to_blink() {
                ui.request_repaint_after_secs(IDLE_FRAME_SECONDS);
            }
            self.paint(ui, viewport, painter, overlays, options);
            FrameOutput { viewport, inspected_at }
        });
        canvas.inner
    }

    /// Draws the game as it stands in `canvas`, with no input and no time.
    #[cfg(feature = "editor")]
    pub(super) fn show_still(&mut self, ui: &Ui, canvas: egui::Rect, painter: &mut ScenePainter) -> Viewport {
        self.arrange(ui, canvas);
        let viewport = self.viewport_in(canvas);
        self.paint(ui, viewport, painter, Overlays::default(), Options::default());
        viewport
    }

    fn arrange(&mut self, ui: &Ui, canvas: egui::Rect) {
        self.layout = self.lay_out(ui, canvas);
        let room = self.room_in(canvas).size();
        self.camera.fit_to(Point::new(room.x.into(), room.y.into()), self.timeline.game());
    }

    fn has_eyes_to_blink(&self) -> bool {
        let (game, world) = (self.game(), self.game().world());
        let has_picture = |id| world.entity(id).spec.sprite.is_some();
        (self.is_aiming() && world.with_role(Role::Pig).next().is_some())
            || (game.outcome() == Outcome::Playing && goal_objects(world).into_iter().any(has_picture))
    }

    fn is_waiting(&self) -> bool {
        let cursor = self.timeline.cursor();
        self.timeline.is_waiting()
            && self.timeline.run_log().between(cursor.saturating_sub(LINGER_STEPS), cursor).is_empty()
            && self.cues.last(EFFECT_STEPS, cursor).is_empty()
            && saying(self.game().world()).is_none()
    }

    /// How far between the last two steps the picture is.
    pub fn step_fraction(&self) -> f64 {
        if self.is_paused { 1.0 } else { self.clock.step_fraction() }
    }

    /// Returns whether it is still on its way.
    fn move_camera(&mut self, ui: &Ui, seconds: f64) -> bool {
        let is_input = |event: &Event| match event {
            Event::Key { pressed, .. } | Event::PointerButton { pressed, .. } => *pressed,
            _ => matches!(event, Event::MouseWheel { .. }),
        };
        // The press that began the level does not count.
        if self.viewport.is_some() && ui.input(|input| input.events.iter().any(is_input)) {
            self.camera.skip_opening();
        }
        let (timeline, fraction) = (&self.timeline, self.step_fraction());
        let pose_of = |body: Body<'_>| timeline.pose_between(body, fraction);
        self.camera.advance(timeline.game(), &self.cues, &pose_of, seconds)
    }

    fn paint(
        &self,
        ui: &Ui,
        mut viewport: Viewport,
        painter: &mut ScenePainter,
        overlays: Overlays,
        options: Options,
    ) {
        let (timeline, game, fraction) = (&self.timeline, self.game(), self.step_fraction());
        let pose_of = |body: Body<'_>| timeline.pose_between(body, fraction);
        let mut effects = Effects::at(&self.cues, game.steps(), fraction);
        (effects.idle_seconds, effects.is_calm) = (self.idle_seconds, !options.has_shake);
        effects.lifted = self.lifted();
        if !self.is_paused {
            viewport.camera.centre += effects.shake();
        }
        let mut list = DrawList::of_game(game, &self.project.art, viewport.visible(), &pose_of, effects);
        self.draw_ghosts(&mut list);
        list.move_marks(game, &pose_of, viewport.camera.zoom);
        overlays.draw(ui, &mut list, game.world(), &pose_of);
        list.markers(game, &pose_of, viewport.camera.zoom);
        painter.paint(ui, &viewport, &list);

        let marks = Marks::new(ui, viewport);
        marks.labels(&list.labels);
        self.target_marks_ui(ui, &marks, &pose_of);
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
