//! One decoded picture.

mod decoding;
mod sheet;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

pub use self::decoding::PICTURE_EXTENSIONS;
pub use self::sheet::Grid;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::syntax::Color;

const MAX_TILE_SIDE: f64 = 2048.0;

enum Content {
    Vector(Box<usvg::Tree>),
    /// The picture and its halvings, so that it shrinks smoothly.
    Raster(Vec<Pixmap>),
}

pub struct Image {
    content: Content,
    pub size: Point,
    /// How far ears and tufts reach past the shape, from the SVG's `data-overhang`.
    pub(super) overhang: f64,
    /// What the file has that is not drawn, in words.
    pub omissions: Vec<String>,
    last_tile: Mutex<Option<Arc<Pixmap>>>,
    edge_colors: OnceLock<[Color; 2]>,
}

impl Image {
    fn new(content: Content, size: Point, overhang: f64, omissions: Vec<String>) -> Self {
        Self { content, size, overhang, omissions, last_tile: Mutex::default(), edge_colors: OnceLock::new() }
    }

    /// Where the picture goes so that all but its overhang fills `area`.
    pub fn area_around(&self, area: Rect) -> Rect {
        Rect::centred(area.centre(), area.size() * self.size / (self.size - 2.0 * self.overhang))
    }

    /// Paints it stretched over `area`.
    pub fn paint(&self, target: &mut Pixmap, area: Rect, pixel_from_local: Transform) {
        self.paint_sampled(target, area, pixel_from_local, false);
    }

    /// No pixel of a picture that `is_pixelated` is blended with its neighbours.
    pub fn paint_sampled(
        &self,
        target: &mut Pixmap,
        area: Rect,
        pixel_from_local: Transform,
        is_pixelated: bool,
    ) {
        let stretched = |own_size: Point| {
            let scale = (area.size() / own_size).as_vec2();
            pixel_from_local.pre_translate(area.min.x as f32, area.min.y as f32).pre_scale(scale.x, scale.y)
        };
        match &self.content {
            Content::Vector(tree) => resvg::render(tree, stretched(self.size), &mut target.as_mut()),
            Content::Raster(levels) => {
                let placed = |level: &Pixmap| stretched(point(level.width().into(), level.height().into()));
                let is_small_enough = |level: &&Pixmap| {
                    let (x, y) = placed(level).get_scale();
                    is_pixelated || x.max(y) > 0.5
                };
                if let Some(level) = levels.iter().find(is_small_enough).or(levels.last()) {
                    target.draw_pixmap(0, 0, level.as_ref(), &sampled(is_pixelated), placed(level), None);
                }
            }
        }
    }

    /// The picture on whole pixels at about `scale`, to be repeated.
    pub fn tile(&self, scale: f64) -> Option<Arc<Pixmap>> {
        let size = (self.size * scale).ceil().clamp(Point::ONE, Point::splat(MAX_TILE_SIDE));
        let (width, height) = (size.x as u32, size.y as u32);
        let mut last = self.last_tile.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|tile| (tile.width(), tile.height()) != (width, height)) {
            let mut tile = Pixmap::new(width, height)?;
            self.paint(&mut tile, Rect::between(Point::ZERO, size), Transform::identity());
            *last = Some(Arc::new(tile));
        }
        last.clone()
    }

    /// With its proportions, and `side` pixels along its longer side.
    pub fn fitted(&self, side: u32) -> Option<Pixmap> {
        let scale = f64::from(side) / self.size.max_element();
        let size = (self.size * scale).round().max(Point::ONE);
        let mut fitted = Pixmap::new(size.x as u32, size.y as u32)?;
        self.paint_sampled(
            &mut fitted,
            Rect::between(Point::ZERO, size),
            Transform::identity(),
            scale >= 2.0,
        );
        Some(fitted)
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.content, Content::Vector(_))
    }

    /// The colours at the top and the bottom, with which a backdrop goes on for ever.
    pub fn edge_colors(&self) -> [Color; 2] {
        *self.edge_colors.get_or_init(|| {
            let tile = self.tile(1.0);
            let color_of_row = |row: fn(&Pixmap) -> u32| {
                let pixel =
                    tile.as_ref().and_then(|tile| tile.pixel(0, row(tile))).map(|pixel| pixel.demultiply());
                pixel.map_or(Color::rgb(0xFFFFFF), |pixel| {
                    Color([pixel.red(), pixel.green(), pixel.blue(), u8::MAX])
                })
            };
            [color_of_row(|_| 0), color_of_row(|tile| tile.height() - 1)]
        })
    }
}

fn sampled(is_pixelated: bool) -> PixmapPaint {
    PixmapPaint {
        quality: if is_pixelated { FilterQuality::Nearest } else { FilterQuality::Bilinear },
        ..PixmapPaint::default()
    }
}
