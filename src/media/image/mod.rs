//! One picture: decoding it, painting it, and tracing its outline.

mod cache;
mod content;
mod decoder_thread;
mod decoding;
mod metadata;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod trace;

use std::sync::{Arc, OnceLock, PoisonError};

use resvg::tiny_skia::{FilterQuality, Path, PathBuilder, Pixmap, PixmapPaint, Transform};

use self::cache::Slot;
use self::content::{Content, Drawing, stretched};
pub use self::decoding::PICTURE_EXTENSIONS;
pub use self::metadata::without_metadata;
pub use self::sheet::TileGrid;
pub use self::trace::{SimpleShape, Trace, TraceOptions, trace};
use crate::media::DecodeError;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::syntax::Color;

pub const MAX_IMAGE_SIDE: u32 = 8192;
const MAX_TILE_SIDE: f64 = 2048.0;

type ReadFile = Arc<dyn Fn() -> Result<Vec<u8>, DecodeError> + Send + Sync>;

enum Source {
    Owned(Arc<Content>),
    /// Its file is read and decoded again when the cache has let go of it.
    Cached(ReadFile),
}

pub struct Image {
    source: Source,
    slot: Slot,
    pub size: Point,
    /// How far ears and tufts reach past the shape, from the SVG's `data-overhang`.
    pub overhang: f64,
    /// What the file has that is not drawn, in words.
    pub omissions: Vec<String>,
    is_vector: bool,
    /// Its file is a PNG that needs no turning.
    pub is_upright_png: bool,
    edge_colors: OnceLock<[Color; 2]>,
}

impl Image {
    fn new(content: Content) -> Self {
        Self {
            size: content.size(),
            overhang: 0.0,
            omissions: Vec::new(),
            is_vector: matches!(content.drawing, Drawing::Vector(_)),
            is_upright_png: false,
            edge_colors: OnceLock::new(),
            slot: Slot::new(),
            source: Source::Owned(Arc::new(content)),
        }
    }

    /// One that takes next to no memory while it is not being painted.
    pub fn cached(
        read: impl Fn() -> std::io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Result<Self, DecodeError> {
        let read: ReadFile = Arc::new(move || Ok(read()?));
        let own_read = read.clone();
        let image = decoder_thread::run(move || Self::decode(&own_read()?))?;
        if let Some(content) = image.content(0) {
            image.slot.set(0, content);
        }
        Ok(Self { source: Source::Cached(read), ..image })
    }

    /// Whether it can be painted without its file.
    pub(super) fn is_in_memory(&self) -> bool {
        match &self.source {
            Source::Owned(_) => true,
            Source::Cached(_) => self.slot.get(0).is_some(),
        }
    }

    /// At its size halved so many times. `None` if its file has broken since it was first read, which the next reload
    /// reports.
    fn content(&self, halvings: u32) -> Option<Arc<Content>> {
        if let Some(known) = self.slot.get(halvings) {
            return Some(known);
        }
        let content = match (&self.source, halvings) {
            (Source::Owned(content), 0) => return Some(content.clone()),
            (Source::Owned(_), _) => self.content(halvings - 1)?.halved()?,
            (Source::Cached(read), 0) => {
                let read = read.clone();
                decoder_thread::run(move || Self::decode(&read()?)).ok()?.content(0)?
            }
            (Source::Cached(_), _) => {
                let larger = self.content(halvings - 1)?;
                decoder_thread::run(move || larger.halved())?
            }
        };
        self.slot.set(halvings, content.clone());
        Some(content)
    }

    /// Halved until it shrinks by less than half, so that it shrinks smoothly.
    fn content_for(
        &self,
        area: Rect,
        pixel_from_local: Transform,
        is_pixelated: bool,
    ) -> Option<Arc<Content>> {
        let (mut halvings, mut size) = (0, self.size);
        let is_too_large = |size: Point| {
            let (x, y) = stretched(size, area, pixel_from_local).get_scale();
            x.max(y) <= 0.5 && size.min_element() >= 2.0
        };
        while !self.is_vector && !is_pixelated && is_too_large(size) {
            (halvings, size) = (halvings + 1, (size / 2.0).floor());
        }
        self.content(halvings)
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
        if let Some(content) = self.content_for(area, pixel_from_local, is_pixelated) {
            content.paint(target, area, pixel_from_local, is_pixelated);
        }
    }

    fn tile_size(&self, scale: f64) -> Point {
        (self.size * scale).ceil().clamp(Point::ONE, Point::splat(MAX_TILE_SIDE))
    }

    /// The picture on whole pixels at about `scale`, to be repeated.
    pub fn tile(&self, scale: f64) -> Option<Arc<Pixmap>> {
        let size = self.tile_size(scale);
        let area = Rect::between(Point::ZERO, size);
        let content = self.content_for(area, Transform::identity(), false)?;
        let (width, height) = (size.x as u32, size.y as u32);
        let mut last = content.last_tile.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|tile| (tile.width(), tile.height()) != (width, height)) {
            let mut tile = Pixmap::new(width, height)?;
            content.paint(&mut tile, area, Transform::identity(), false);
            *last = Some(Arc::new(tile));
        }
        last.clone()
    }

    pub fn fitted_size(&self, side: u32) -> Point {
        (self.size * (f64::from(side) / self.size.max_element())).round().max(Point::ONE)
    }

    /// With its proportions, and `side` pixels along its longer side.
    pub fn fitted(&self, side: u32) -> Option<Pixmap> {
        let (scale, size) = (f64::from(side) / self.size.max_element(), self.fitted_size(side));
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
        self.is_vector
    }

    /// The colours at the top and the bottom, with which a backdrop goes on for ever.
    pub fn edge_colors(&self) -> [Color; 2] {
        *self.edge_colors.get_or_init(|| {
            const STRIP_WIDTH: u32 = 8;
            let size = self.tile_size(1.0);
            let mut strip = Pixmap::new(STRIP_WIDTH, size.y as u32);
            if let Some(strip) = &mut strip {
                self.paint(strip, Rect::between(Point::ZERO, size), Transform::identity());
            }
            let color_of_row = |row: fn(&Pixmap) -> u32| {
                let pixel = strip
                    .as_ref()
                    .and_then(|strip| strip.pixel(0, row(strip)))
                    .map(|pixel| pixel.demultiply());
                pixel.map_or(Color::rgb(0xFFFFFF), |pixel| {
                    Color([pixel.red(), pixel.green(), pixel.blue(), u8::MAX])
                })
            };
            [color_of_row(|_| 0), color_of_row(|strip| strip.height() - 1)]
        })
    }
}

fn check_size(size: Point) -> Result<Point, DecodeError> {
    if size.max_element() > MAX_IMAGE_SIDE.into() { Err(DecodeError::TooLarge(size)) } else { Ok(size) }
}

fn sampled(is_pixelated: bool) -> PixmapPaint {
    PixmapPaint {
        quality: if is_pixelated { FilterQuality::Nearest } else { FilterQuality::Bilinear },
        ..PixmapPaint::default()
    }
}

pub fn path_through(points: &[Point], closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x as f32, first.y as f32);
    for next in rest {
        path.line_to(next.x as f32, next.y as f32);
    }
    if closed {
        path.close();
    }
    path.finish()
}
