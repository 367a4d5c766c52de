//! Many objects too small to make out, as one picture. A quad for each would miss the frame.

use egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui, pos2};

use super::painter::SPECK_SIZE;
use super::{Viewport, color32};
use crate::runtime::level::Placed;

pub struct Stipple {
    viewport: Viewport,
    size: [usize; 2],
    pixels: Vec<Color32>,
}

impl Stipple {
    pub fn new(viewport: Viewport) -> Self {
        let size =
            [viewport.screen.width(), viewport.screen.height()].map(|side| (side.ceil() as usize).max(1));
        Self { viewport, size, pixels: vec![Color32::TRANSPARENT; size[0] * size[1]] }
    }

    /// Returns whether the object was small enough.
    pub fn add(&mut self, placed: &Placed) -> bool {
        if placed.bounds.size().max_element() * self.viewport.camera.zoom >= SPECK_SIZE {
            return false;
        }
        let [min, max] = [placed.bounds.min, placed.bounds.max]
            .map(|at| self.viewport.screen_from_level(at) - self.viewport.screen.min);
        let [width, height] = self.size;
        let span =
            |from: f32, to: f32, end: usize| (from as usize).min(end)..(to.max(from + 1.0) as usize).min(end);
        let color = color32(placed.spec.material.appearance.speck());
        for row in span(min.y, max.y, height) {
            self.pixels[row * width..][span(min.x, max.x, width)].fill(color);
        }
        true
    }

    /// `texture` must outlive the frame.
    pub fn paint(self, ui: &Ui, texture: &mut Option<TextureHandle>) {
        let area = egui::Rect::from_min_size(self.viewport.screen.min, self.viewport.screen.size().ceil());
        let image = ColorImage::new(self.size, self.pixels);
        let texture = texture.insert(ui.ctx().load_texture("stipple", image, TextureOptions::NEAREST));
        let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter_at(self.viewport.screen).image(texture.id(), area, whole, Color32::WHITE);
    }
}
