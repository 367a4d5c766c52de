//! What the editor draws over the level: the stage, grids, handles and snapping guides.

use egui::{Align2, Color32, Mesh, Shape, Stroke, StrokeKind, Vec2, vec2};
use lucide_icons::Icon;

use crate::document::{Frame, GRID_CELL, Guide, TransformHandle};
use crate::runtime::game::Arena;
use crate::runtime::geometry::{Point, Rect, point, polygon};
use crate::runtime::level::{Placed, Settings};
use crate::ui::Marks;
use crate::ui::theme::{DARK, paint_icon};

const HANDLE_SIDE: f32 = 8.0;
const HATCH_SPACING: f64 = 5.0;
const CLOSEST_GRID_DOTS: f64 = 9.0;

impl Marks {
    pub(super) fn fill(&self, convex: &[Point], color: Color32) {
        self.painter.add(Shape::convex_polygon(self.on_screen(convex), color, Stroke::NONE));
    }

    pub(super) fn dashed_outline(&self, points: &[Point], color: Color32) {
        let mut outline = self.on_screen(points);
        outline.extend(outline.first().copied());
        self.dashed(&outline, color);
    }

    pub(super) fn outline_of(&self, placed: &Placed, width: f32, color: Color32) {
        self.outline(&placed.spec.shape.outline(placed.pose), width, color);
    }

    /// Dims what the player does not see, and dashes the bounds.
    pub(super) fn stage(&self, settings: &Settings) {
        let (screen, view) = (self.viewport.screen, self.viewport.screen_rect(settings.view));
        let scrolls = settings.rules.definition().arena == Arena::Course;
        let band = egui::Rect::from_x_y_ranges(screen.x_range(), view.y_range());
        let mut veil = Mesh::default();
        for outside in [
            screen.with_max_y(view.top()),
            screen.with_min_y(view.bottom()),
            band.with_max_x(view.left()),
            band.with_min_x(view.right()),
        ] {
            if outside.is_positive() && !scrolls {
                veil.add_colored_rect(outside, DARK.bars.gamma_multiply(0.25));
            }
        }
        self.painter.add(veil);
        if scrolls {
            self.rect(settings.view, 1.0, DARK.text);
        }
        if view.intersect(screen).width() > 100.0 {
            let top = view.intersect(screen.expand2(vec2(0.0, 100.0))).center_top();
            self.label(top, Align2::CENTER_CENTER, "Player's view", DARK.text);
        }
        let bounds = self.viewport.screen_rect(settings.bounds.0);
        let start = bounds.left_top();
        self.dashed(
            &[start, bounds.left_bottom(), bounds.right_bottom(), bounds.right_top(), start],
            DARK.text,
        );
        self.label(bounds.center_bottom(), Align2::CENTER_CENTER, "Bounds", DARK.text);
    }

    pub(super) fn grid(&self) {
        let sparse = |cell: &f64| cell * self.viewport.camera.zoom >= CLOSEST_GRID_DOTS;
        let cell =
            std::iter::successors(Some(GRID_CELL), |cell| Some(cell * 5.0)).find(sparse).unwrap_or(GRID_CELL);
        let visible = self.viewport.visible();
        let (mut dots, color) = (Mesh::default(), DARK.bars.gamma_multiply(0.5));
        for y in multiples(cell, visible.min.y, visible.max.y) {
            for x in multiples(cell, visible.min.x, visible.max.x) {
                let at = self.viewport.screen_from_level(point(x, y)).round();
                dots.add_colored_rect(egui::Rect::from_min_size(at, Vec2::splat(1.0)), color);
            }
        }
        self.painter.add(dots);
    }

    /// The edges of tiles of this size, unless they would be too close to tell apart.
    pub(super) fn tile_grid(&self, size: f64, offset: Point) {
        if size * self.viewport.camera.zoom < CLOSEST_GRID_DOTS {
            return;
        }
        let (Rect { min, max }, screen) = (self.viewport.visible().moved(-offset), self.viewport.screen);
        let on_screen = |along: f64| self.viewport.screen_from_level(offset + along);
        let stroke = Stroke::new(1.0, DARK.bars.gamma_multiply(0.13));
        for x in multiples(size, min.x, max.x) {
            self.painter.vline(on_screen(x).x, screen.y_range(), stroke);
        }
        for y in multiples(size, min.y, max.y) {
            self.painter.hline(screen.x_range(), on_screen(y).y, stroke);
        }
    }

    pub(super) fn selection_box(&self, area: Rect) {
        self.painter.rect_filled(self.viewport.screen_rect(area), 0, DARK.accent.gamma_multiply(0.15));
        self.rect(area, 1.0, DARK.accent);
    }

    pub(super) fn handles(&self, frame: &Frame) {
        let edge = Stroke::new(1.0, DARK.bars);
        if let Some(at) = frame.switch_handle.map(|at| self.viewport.screen_from_level(at)) {
            self.painter.circle(at, 7.0, DARK.warning, edge);
            paint_icon(&self.painter, at, Icon::Zap, 10.0, DARK.bars);
        }
        for &(transform_handle, at) in &frame.handles {
            let centre = self.viewport.screen_from_level(at);
            if transform_handle == TransformHandle::Turn {
                let top = frame.pose.world_from_local(point(frame.area.centre().x, frame.area.min.y));
                self.line(&[top, at], 1.0, DARK.accent);
                self.painter.circle(centre, HANDLE_SIDE / 2.0 + 1.5, Color32::WHITE, edge);
            } else {
                let square = egui::Rect::from_center_size(centre, Vec2::splat(HANDLE_SIDE));
                self.painter.rect(square, 1, Color32::WHITE, edge, StrokeKind::Middle);
            }
        }
    }

    pub(super) fn guide(&self, guide: &Guide) {
        match guide {
            Guide::Aligned(ends) => self.line(ends, 1.0, Color32::WHITE),
            Guide::Touch([from, to]) if from.distance(*to) < 1.0 => {
                let at = self.viewport.screen_from_level(*from);
                self.painter.circle(at, 3.5, DARK.accent, (1.0, DARK.bars));
            }
            Guide::Touch(ends) => self.line(ends, 3.0, DARK.accent),
            Guide::Gap(ends @ [from, to]) => {
                self.line(ends, 1.0, Color32::WHITE);
                let middle = self.viewport.screen_from_level(from.midpoint(*to));
                let length = format!("{:.0}", from.distance(*to));
                self.label(middle, Align2::CENTER_CENTER, &length, Color32::WHITE);
            }
            Guide::Overlap(area) => self.hatch(area),
        }
    }

    /// Hatches a convex area red.
    pub(super) fn hatch(&self, area: &[Point]) {
        let seen = polygon::edges(&self.viewport.visible().corners())
            .fold(area.to_vec(), |kept, (a, b)| polygon::clip(&kept, a, b));
        let bounds = Rect::around(seen.iter().copied());
        if bounds.is_nothing() {
            return;
        }
        self.fill(&seen, DARK.error.gamma_multiply(0.6));
        let spacing = HATCH_SPACING / self.viewport.camera.zoom;
        for stripe in 0..=(bounds.size().element_sum() / spacing) as u32 {
            let start = bounds.min + Point::X * spacing * f64::from(stripe);
            let side = |p: Point| (p - start).element_sum();
            let crossings = polygon::edges(&seen).filter(|(a, b)| side(*a) * side(*b) < 0.0);
            let ends: Vec<_> = crossings.map(|(a, b)| a.lerp(b, side(a) / (side(a) - side(b)))).collect();
            self.painter.add(Shape::line(self.on_screen(&ends), (1.5, Color32::from_rgb(0xC2, 0x2E, 0x3A))));
        }
    }
}

fn multiples(of: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    ((from / of).ceil() as i64..=(to / of).floor() as i64).map(move |index| index as f64 * of)
}
