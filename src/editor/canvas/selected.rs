//! What shows only around a selected object, or one being made: paths, reaches, handles and sketches.

use egui::{Color32, Shape, Stroke, vec2};

use crate::document::{Document, DrawTool, PlacedHandle, ShapeHandle, Sketch};
use crate::runtime::game::waypoints_of;
use crate::runtime::geometry::{self, Pose, polygon};
use crate::runtime::level::Placed;
use crate::runtime::prefab::PathMode;
use crate::ui::Marks;
use crate::ui::theme::DARK;

impl Marks {
    pub(super) fn behaviours(&self, placed: &Placed) {
        let behaviours = &*placed.spec.behaviours;
        if behaviours.blast > 0.0 {
            let circle = geometry::Shape::Circle { radius: behaviours.blast }.outline(placed.pose);
            self.fill(&circle, DARK.error.gamma_multiply(0.1));
            self.outline(&circle, 1.0, DARK.error);
        }
        if let Some(last) = behaviours.path.last() {
            let waypoints = waypoints_of(&placed.spec, placed.pose);
            self.line(&waypoints, 1.0, Color32::WHITE);
            // The point at each end has a handle, so the way that it goes shows between them.
            for ends in waypoints.windows(2).filter(|_| behaviours.path_mode != PathMode::BackAndForth) {
                self.arrowhead(ends[0], ends[0].lerp(ends[1], 0.8), Color32::WHITE);
            }
            let there = Pose::new(placed.pose.world_from_local(*last), placed.pose.rotation);
            self.outline(&placed.spec.shape.outline(there), 1.0, Color32::WHITE);
        }
    }

    pub(super) fn placed_handle(&self, placed_handle: &PlacedHandle) {
        let (at, edge) = (self.viewport.screen_from_level(placed_handle.at), Stroke::new(1.0, DARK.bars));
        if let Some(stem) = placed_handle.stem {
            self.line(&[stem, placed_handle.at], 1.0, DARK.warning);
        }
        match placed_handle.handle {
            ShapeHandle::Insert { .. } => {
                self.painter.circle_filled(at, 5.0, DARK.bars.gamma_multiply(0.85));
                for arm in [vec2(3.0, 0.0), vec2(0.0, 3.0)] {
                    self.painter.line_segment([at - arm, at + arm], (1.0, Color32::WHITE));
                }
            }
            ShapeHandle::Point { key: "path", .. } => {
                self.painter.circle(at, 5.0, DARK.warning, edge);
            }
            ShapeHandle::RangeEnd { .. } => {
                self.painter.circle(at, 5.5, DARK.good, edge);
            }
            ShapeHandle::Limit { .. } => {
                self.painter.circle(at, 4.0, DARK.bars, (2.0, DARK.warning));
            }
            ShapeHandle::Point { .. } => {
                self.painter.circle(at, 4.5, Color32::WHITE, edge);
            }
            _ => {
                let corners = [vec2(0.0, -7.0), vec2(7.0, 0.0), vec2(0.0, 7.0), vec2(-7.0, 0.0)]
                    .map(|corner| at + corner);
                self.painter.add(Shape::convex_polygon(corners.into(), DARK.warning, edge));
            }
        }
    }

    pub(super) fn sketch(&self, sketch: &Sketch, document: &Document) {
        let line = sketch.preview(document);
        let crossing = matches!(sketch.draw_tool, DrawTool::Polygon | DrawTool::Spline)
            .then(|| polygon::self_crossing(&line))
            .flatten();
        self.line(&line, 2.0, if crossing.is_some() { DARK.error } else { DARK.accent });
        for placed in sketch.spots().filter_map(|spot| document.placement().get(spot.object?)) {
            self.outline_of(placed, 2.0, DARK.accent);
        }
        let pins = line.iter().copied().filter(|_| matches!(sketch.draw_tool, DrawTool::Chain(_)));
        for at in sketch.spots().map(|spot| spot.at).chain(pins) {
            self.painter.circle(self.viewport.screen_from_level(at), 3.5, Color32::WHITE, (1.0, DARK.bars));
        }
    }
}
