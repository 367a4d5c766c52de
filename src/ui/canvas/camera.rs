use egui::{Pos2, pos2};

use crate::runtime::geometry::{Point, Rect, point};

const ZOOM_RANGE: (f64, f64) = (0.000_5, 16.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Point,
    /// Screen pixels for each level pixel.
    pub zoom: f64,
}

impl Camera {
    /// Shows all of `area` on `screen`, with `margin` screen pixels to spare.
    pub fn fitting(area: Rect, screen: egui::Rect, margin: f32) -> Self {
        let room = screen.size() - egui::Vec2::splat(2.0 * margin);
        let zoom = (point(room.x.into(), room.y.into()) / area.size().max(Point::ONE)).min_element();
        Self { centre: area.centre(), zoom: zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1) }
    }

    /// Zooms by `factor`, with `fixed` staying where it is on screen.
    pub fn zoom_about(&mut self, fixed: Point, factor: f64) {
        let zoom = (self.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        *self = Self { centre: fixed + (self.centre - fixed) * self.zoom / zoom, zoom };
    }

    pub fn pan(&mut self, on_screen: egui::Vec2) {
        let centre = self.centre - point(on_screen.x.into(), on_screen.y.into()) / self.zoom;
        self.centre = centre.clamp(Point::splat(-2e6), Point::splat(2e6));
    }
}

/// A camera and the part of the screen that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub screen: egui::Rect,
    pub camera: Camera,
}

impl Viewport {
    pub fn fitting(area: Rect, screen: egui::Rect) -> Self {
        Self { screen, camera: Camera::fitting(area, screen, 0.0) }
    }

    pub fn screen_from_level(&self, at: Point) -> Pos2 {
        let offset = (at - self.camera.centre) * self.camera.zoom;
        pos2(self.screen.center().x + offset.x as f32, self.screen.center().y + offset.y as f32)
    }

    pub fn level_from_screen(&self, at: Pos2) -> Point {
        let offset = at - self.screen.center();
        self.camera.centre + point(offset.x.into(), offset.y.into()) / self.camera.zoom
    }

    pub fn visible(&self) -> Rect {
        Rect::between(self.level_from_screen(self.screen.min), self.level_from_screen(self.screen.max))
    }

    /// As much of `area` as is on screen or just beyond its edge.
    pub fn screen_rect(&self, area: Rect) -> egui::Rect {
        let near = self.visible().grown(16.0 / self.camera.zoom);
        let [min, max] =
            [area.min, area.max].map(|corner| self.screen_from_level(corner.clamp(near.min, near.max)));
        egui::Rect { min, max }
    }
}
