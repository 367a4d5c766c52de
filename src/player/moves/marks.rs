//! What is drawn for a move in the making: the held piece, its handle, the choice, the blade, and the last attempt.

use egui::{Align2, Color32, CursorIcon, Pos2, Ui, vec2};
use lucide_icons::Icon;

use super::Gesture;
use super::hand::Target;
use crate::player::Session;
use crate::player::text::HeavyText;
use crate::player::theme::{DUSK, Tone, describe};
use crate::runtime::game::{Action, Refusal};
use crate::runtime::geometry::Point;
use crate::scene::{DrawList, PoseOf, targets};
use crate::ui::theme::paint_icon;
use crate::ui::{Marks, ScenePainter, Viewport};

const BLADE_SECONDS: f64 = 0.25;
const BLADE_WIDTH: f32 = 6.0;
const HANDLE_RADIUS: f32 = 15.0;

impl Session {
    pub fn draw_ghosts(&self, list: &mut DrawList) {
        for ghost in self.ghost_pieces().filter(|ghost| self.can_place(ghost.index)) {
            if self.placement(ghost.index) != Some(ghost.pose) {
                list.ghost_piece(&self.game().world().tray()[ghost.index].spec, ghost.pose);
            }
        }
    }

    /// Under the HUD.
    pub fn target_marks_ui(&self, ui: &Ui, marks: &Marks, pose_of: PoseOf<'_>) {
        let targets = targets(self.game(), pose_of);
        let mut numbered = Vec::new();
        for (number, action) in self.ghost_taps_and_cuts() {
            let Some((_, at)) = targets.iter().find(|(other, _)| *other == action) else { continue };
            // A lever may have been tapped more than once.
            let earlier = numbered.iter().filter(|other| **other == action).count();
            let centre = marks.viewport.screen_from_level(*at) + vec2(15.0 + 16.0 * earlier as f32, -13.0);
            numbered.push(action);
            marks.painter.circle(centre, 8.5, DUSK.gamma_multiply(0.65), (1.0, Color32::WHITE));
            marks.painter.text(
                centre,
                Align2::CENTER_CENTER,
                number,
                egui::FontId::proportional(11.0),
                Color32::WHITE,
            );
            describe(
                ui,
                egui::Rect::from_pos(centre).expand(8.0),
                &format!("Move {number} of the last attempt"),
            );
        }
        let pointer = self.input.pointer_at.filter(|_| !self.is_paused && self.input.gesture().is_none());
        let hovered = pointer.and_then(|at| self.game().tap_or_cut_at(at, 0.0));
        if let Some(action) = hovered {
            ui.set_cursor_icon(CursorIcon::PointingHand);
            self.outline_target(marks, Target::TapOrCut(action), 2.0, Color32::WHITE);
        }
        if let Some(choice) = self.choice().filter(|_| self.hand.held.is_none()) {
            self.outline_target(marks, choice, 4.0, Tone::Heading.of(ui));
        }
        let on_screen = |at: Point| marks.viewport.screen_from_level(at);
        let is_over_piece =
            |at| self.piece_at(at, 0.0).is_some() || self.tray_piece_at(on_screen(at)).is_some();
        if matches!(self.input.gesture(), Some(Gesture::Carrying { .. } | Gesture::Turning(_))) {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if pointer.is_some_and(is_over_piece) {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
    }

    fn outline_target(&self, marks: &Marks, target: Target, width: f32, color: Color32) {
        let game = self.game();
        match target {
            Target::Piece(index) => {
                if let Some(pose) = self.placement(index) {
                    marks.outline(&game.world().tray()[index].spec.shape.outline(pose), width, color);
                }
            }
            Target::TapOrCut(action) => match game.taps_and_cuts().find(|(other, _)| *other == action) {
                Some((Action::Cut(_), line)) => {
                    marks.line(&line, width, color);
                    // A hinge has no length.
                    let middle = line[(line.len() - 1) / 2].midpoint(line[line.len() / 2]);
                    marks.painter.circle_stroke(
                        marks.viewport.screen_from_level(middle),
                        12.0,
                        (width, color),
                    );
                }
                Some((_, outline)) => marks.outline(&outline, width, color),
                None => {}
            },
        }
    }

    /// Over the HUD, since a piece is carried across the tray.
    pub fn hand_ui(&self, ui: &Ui, painter: &mut ScenePainter, viewport: &Viewport) {
        let marks = Marks::new(ui, *viewport);
        let is_taken = !matches!(
            self.input.gesture(),
            Some(Gesture::Carrying { pressed_at: Some(_), is_from_tray: true, .. })
        );
        if let Some(piece) = self.hand.held.filter(|_| is_taken) {
            let spec = &self.game().world().tray()[piece.index].spec;
            let refusal = self.check_place(piece).err().filter(|_| !self.is_going_back(piece, viewport));
            let corners = marks.on_screen(&self.game().settings().view.corners());
            marks.dashed(&[&corners[..], &corners[..1]].concat(), Color32::WHITE);
            let mut list = DrawList::new(viewport.visible());
            list.held_piece(spec, piece.pose, refusal.is_none());
            painter.paint(ui, viewport, &list);
            let note = match (refusal, self.input.gesture()) {
                (Some(Refusal::KeptOut), _) => "Keep out".into(),
                (Some(Refusal::OutOfView), _) => "Too far out".into(),
                (Some(_), _) => "No room here".into(),
                (None, Some(Gesture::Turning(_))) => format!("{}°", piece.pose.rotation),
                (None, None) if !self.game().stands_still() && !self.hand.uses_keys => {
                    crate::player::lessons::worded(ui, "Tap it to put it down").into()
                }
                (None, _) => String::new(),
            };
            if !note.is_empty() {
                let above = viewport.screen_rect(spec.shape.bounds(piece.pose)).center_top() - vec2(0.0, 8.0);
                let inside = viewport.screen.shrink2(vec2(80.0, 40.0)).clamp(above);
                HeavyText::new(&note, 13.0).on_card(ui, Align2::CENTER_BOTTOM, inside);
            }
        }
        if let Some((piece, handle)) = self.turn_handle(viewport).filter(|_| is_taken) {
            turn_handle_ui(ui, &marks, viewport.screen_from_level(piece.pose.position), handle);
        }
        self.paint_blade(ui, &marks);
    }

    pub fn fade_blade(&mut self, now: f64) {
        self.hand.blade.retain(|(_, time)| now - time < BLADE_SECONDS);
    }

    /// It tapers as it ages.
    fn paint_blade(&self, ui: &Ui, marks: &Marks) {
        for (edge, color) in [(2.0, DUSK.gamma_multiply(0.5)), (0.0, Color32::WHITE)] {
            for ([from, to], time) in &self.hand.blade {
                let width = BLADE_WIDTH * (1.0 - (ui.time() - time) / BLADE_SECONDS) as f32 + edge;
                let ends = [*from, *to].map(|end| marks.viewport.screen_from_level(end));
                marks.painter.line_segment(ends, (width, color));
                marks.painter.circle_filled(ends[1], width / 2.0, color);
            }
        }
        if !self.hand.blade.is_empty() {
            ui.request_repaint();
        }
    }
}

fn turn_handle_ui(ui: &Ui, marks: &Marks, pivot: Pos2, handle: Pos2) {
    marks.dashed(&[pivot, handle], Color32::WHITE);
    marks.painter.circle(handle, HANDLE_RADIUS, Tone::Card.of(ui), Tone::Ink.stroke(ui, 2.0));
    paint_icon(&marks.painter, handle, Icon::RotateCw, 17.0, Tone::Ink.of(ui));
    describe(ui, egui::Rect::from_pos(handle).expand(HANDLE_RADIUS), "Turn handle");
}
