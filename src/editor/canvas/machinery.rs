//! What shows only around a selected object, or one being made: paths, reaches, handles and sketches.

use egui::{Color32, Shape, Stroke, vec2};

use crate::document::{Craft, Document, Handle, Knob, Sketch};
use crate::runtime::game::round_of;
use crate::runtime::geometry::{self, Pose, polygon};
use crate::runtime::level::Placed;
use crate::ui::Marks;
use crate::ui::theme::DARK;

impl Marks {
    pub fn behaviours(&self, placed: &Placed) {
        let does = &*placed.spec.does;
        if does.blast > 0.0 {
            let circle = geometry::Shape::Circle { radius: does.blast }.outline(placed.pose);
            self.painter.add(Shape::convex_polygon(
                self.on_screen(&circle),
                DARK.error.gamma_multiply(0.1),
                Stroke::NONE,
            ));
            self.outline(&circle, 1.0, DARK.error);
        }
        if let Some(last) = does.path.last() {
            self.line(&round_of(&placed.spec, placed.pose), 1.0, Color32::WHITE);
            let there = Pose::new(placed.pose.world_from_local(*last), placed.pose.rotation);
            self.outline(&placed.spec.shape.outline(there), 1.0, Color32::WHITE);
        }
    }

    pub fn knob(&self, knob: &Knob) {
        let (at, edge) = (self.viewport.screen_from_level(knob.at), Stroke::new(1.0, DARK.bars));
        knob.stem.inspect(|stem| self.line(&[*stem, knob.at], 1.0, DARK.warning));
        match knob.handle {
            Handle::Insert { .. } => {
                self.painter.circle_filled(at, 5.0, DARK.bars.gamma_multiply(0.85));
                for arm in [vec2(3.0, 0.0), vec2(0.0, 3.0)] {
                    self.painter.line_segment([at - arm, at + arm], (1.0, Color32::WHITE));
                }
            }
            Handle::Point { key: "path", .. } => _ = self.painter.circle(at, 5.0, DARK.warning, edge),
            Handle::Limit { .. } => _ = self.painter.circle(at, 4.0, DARK.bars, (2.0, DARK.warning)),
            Handle::Point { .. } => _ = self.painter.circle(at, 4.5, Color32::WHITE, edge),
            _ => {
                let corners = [vec2(0.0, -7.0), vec2(7.0, 0.0), vec2(0.0, 7.0), vec2(-7.0, 0.0)]
                    .map(|corner| at + corner);
                self.painter.add(Shape::convex_polygon(corners.into(), DARK.warning, edge));
            }
        }
    }

    pub fn sketch(&self, sketch: &Sketch, document: &Document) {
        let line = sketch.preview(document);
        let crossing = matches!(sketch.craft, Craft::Polygon | Craft::Spline)
            .then(|| polygon::self_crossing(&line))
            .flatten();
        self.line(&line, 2.0, if crossing.is_some() { DARK.error } else { DARK.accent });
        for placed in sketch.spots().filter_map(|spot| document.placement().get(spot.object?)) {
            self.outline(&placed.spec.shape.outline(placed.pose), 2.0, DARK.accent);
        }
        let pins = line.iter().copied().filter(|_| matches!(sketch.craft, Craft::Chain(_)));
        for at in sketch.spots().map(|spot| spot.at).chain(pins) {
            self.painter.circle(self.viewport.screen_from_level(at), 3.5, Color32::WHITE, (1.0, DARK.bars));
        }
    }
}
