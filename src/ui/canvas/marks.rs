//! Lines and labels over the level. Sizes are screen pixels at any zoom, and every line has a dark
//! outline, or it would vanish against sky and wood.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, Ui, vec2};

use super::Viewport;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::syntax::Name;
use crate::ui::theme::DARK;

pub struct Marks {
    pub painter: Painter,
    pub viewport: Viewport,
}

impl Marks {
    pub fn new(ui: &Ui, viewport: Viewport) -> Self {
        Self { painter: ui.painter_at(viewport.screen), viewport }
    }

    pub fn on_screen(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|at| self.viewport.screen_from_level(*at)).collect()
    }

    pub fn line(&self, points: &[Point], width: f32, color: Color32) {
        for stroke in outlined(width, color) {
            self.painter.add(Shape::line(self.on_screen(points), stroke));
        }
    }

    pub fn outline(&self, points: &[Point], width: f32, color: Color32) {
        for stroke in outlined(width, color) {
            self.painter.add(Shape::closed_line(self.on_screen(points), stroke));
        }
    }

    pub fn rect(&self, area: Rect, width: f32, color: Color32) {
        for stroke in outlined(width, color) {
            self.painter.rect_stroke(self.viewport.screen_rect(area), 0, stroke, StrokeKind::Middle);
        }
    }

    pub fn dashed(&self, points: &[Pos2], color: Color32) {
        for stroke in outlined(1.0, color) {
            self.painter.extend(Shape::dashed_line(points, stroke, 7.0, 6.0));
        }
    }

    pub fn labels(&self, labels: &[(Name, Point)]) {
        for (text, at) in labels {
            let above = self.viewport.screen_from_level(*at) - vec2(0.0, 6.0);
            self.label(above, Align2::CENTER_BOTTOM, text, DARK.text);
        }
    }

    /// Text in a dark pill.
    pub fn label(&self, at: Pos2, anchor: Align2, text: &str, color: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.0), color);
        let pill = anchor.anchor_size(at, galley.size() + vec2(10.0, 4.0));
        self.painter.rect_filled(pill, 8, DARK.bars.gamma_multiply(0.9));
        self.painter.galley(pill.min + vec2(5.0, 2.0), galley, color);
    }
}

fn outlined(width: f32, color: Color32) -> [Stroke; 2] {
    [Stroke::new(width + 2.0, DARK.bars.gamma_multiply(0.8)), Stroke::new(width, color)]
}
