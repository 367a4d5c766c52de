//! What the held keys, and the place of the pointer, do in a game that has a hero to steer.

use egui::{Key, Ui, Vec2};

use super::Session;
use crate::runtime::game::Action;
use crate::runtime::geometry::{Point, point};
use crate::runtime::prefab::Role;
use crate::scene::Lesson;
use crate::ui::Viewport;

/// In px: how far ahead of the player's piece the arrow keys point.
const KEY_REACH: f64 = 70.0;
/// On screen: a player who has steered this far knows how. A held key counts so much in a second.
const LEARNING_WAY: f32 = 300.0;

impl Session {
    /// The pointer counts wherever it is, so that a pusher does not stick under a label.
    pub(super) fn follow_held_input(&mut self, ui: &Ui, viewport: &Viewport) {
        if self.is_paused {
            return;
        }
        let is_down = |key: Key| i8::from(ui.input(|input| input.key_down(key)));
        let axis = |less: Key, more: Key| f64::from(is_down(more) - is_down(less));
        let held = point(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        let (delta, is_pressed, seconds) =
            ui.input(|input| (input.pointer.delta(), input.pointer.any_pressed(), input.stable_dt));
        let has_moved = delta != Vec2::ZERO || is_pressed;
        let world = self.game().world();
        let piece = world.with_role(Role::Player).find_map(|id| Some(world.body(id)?.position()));
        let before = self.input.keys;
        self.input.has_pointed |= has_moved;
        self.input.keys = (held != Point::ZERO || (before.is_some() && !has_moved)).then_some(held);
        let target = match self.input.keys {
            // A mouse that only rests there must not start the game.
            None if !self.input.has_pointed => None,
            None => ui.input(|input| input.pointer.latest_pos()).map(|at| viewport.level_from_screen(at)),
            // Once the keys are let go, the piece stays where it is then.
            Some(Point::ZERO) if before == Some(Point::ZERO) => None,
            Some(held) => piece.map(|at| at + held.normalize_or_zero() * KEY_REACH),
        };
        if let Some(target) = target {
            self.timeline.offer(Action::Point(target.round()));
        }
        let steer = Action::Steer(if held.x == 0.0 { point(self.held_arrow, held.y) } else { held });
        self.timeline.offer(steer);
        self.learnt.extend(Lesson::of_action(steer, self.timeline.game()).map(|lesson| lesson.id));

        let steering = [Lesson::PUSH, Lesson::LEAD];
        if piece.is_some()
            && self.input.steered <= LEARNING_WAY
            && !crate::scene::Hud::of(self.game()).waits_for_press
        {
            self.input.steered += if held == Point::ZERO { delta.length() } else { LEARNING_WAY * seconds };
            let due = Lesson::due_in(self.game()).into_iter().filter(|lesson| steering.contains(lesson));
            self.learnt.extend(due.filter(|_| self.input.steered > LEARNING_WAY).map(|lesson| lesson.id));
        }
    }
}
