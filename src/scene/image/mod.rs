//! One picture that can be painted.

mod cache;
mod content;
mod decoder_thread;
mod decoding;
mod metadata;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock, PoisonError};

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use self::cache::Slot;
use self::content::{Content, Drawing};
pub use self::decoding::PICTURE_EXTENSIONS;
pub use self::metadata::without_metadata;
pub use self::sheet::Grid;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::syntax::Color;

const MAX_TILE_SIDE: f64 = 2048.0;

type ReadFile = Arc<dyn Fn() -> Result<Vec<u8>, String> + Send + Sync>;

enum Source {
    Owned(Arc<Content>),
    /// Its file is read and decoded again when the cache has let go of it.
    Cached(Slot, ReadFile),
}

pub struct Image {
    source: Source,
    pub size: Point,
    /// How far ears and tufts reach past the shape, from the SVG's `data-overhang`.
    pub(super) overhang: f64,
    /// What the file has that is not drawn, in words.
    pub omissions: Vec<String>,
    is_vector: bool,
    /// Its file is a PNG that needs no turning.
    pub(super) is_upright_png: bool,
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
            source: Source::Owned(Arc::new(content)),
        }
    }

    /// One that takes next to no memory while it is not being painted. The error is the cause, in words.
    pub fn cached(
        read: impl Fn() -> Result<Vec<u8>, String> + Send + Sync + 'static,
    ) -> Result<Self, String> {
        let (slot, read): (_, ReadFile) = (Slot::new(), Arc::new(read));
        let own_read = read.clone();
        let image = decoder_thread::run(move || Self::decode(&own_read()?))?;
        if let Some(content) = image.content() {
            slot.set(content);
        }
        Ok(Self { source: Source::Cached(slot, read), ..image })
    }

    /// Whether it can be painted without its file.
    pub(super) fn is_in_memory(&self) -> bool {
        match &self.source {
            Source::Owned(_) => true,
            Source::Cached(slot, _) => slot.get().is_some(),
        }
    }

    /// `None` if its file has broken since it was first read, which the next reload reports.
    fn content(&self) -> Option<Arc<Content>> {
        match &self.source {
            Source::Owned(content) => Some(content.clone()),
            Source::Cached(slot, read) => slot.get().or_else(|| {
                let read = read.clone();
                let decode =
                    move || Ok(Self::decode(&read()?)?.content().inspect(|content| content.prepare()));
                decoder_thread::run(decode).ok()?.inspect(|content| slot.set(content.clone()))
            }),
        }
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
        if let Some(content) = self.content() {
            content.paint(target, area, pixel_from_local, is_pixelated);
        }
    }

    fn tile_size(&self, scale: f64) -> Point {
        (self.size * scale).ceil().clamp(Point::ONE, Point::splat(MAX_TILE_SIDE))
    }

    /// The picture on whole pixels at about `scale`, to be repeated.
    pub fn tile(&self, scale: f64) -> Option<Arc<Pixmap>> {
        let (content, size) = (self.content()?, self.tile_size(scale));
        let (width, height) = (size.x as u32, size.y as u32);
        let mut last = content.last_tile.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|tile| (tile.width(), tile.height()) != (width, height)) {
            let mut tile = Pixmap::new(width, height)?;
            content.paint(&mut tile, Rect::between(Point::ZERO, size), Transform::identity(), false);
            *last = Some(Arc::new(tile));
        }
        last.clone()
    }

    pub(super) fn fitted_size(&self, side: u32) -> Point {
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

fn sampled(is_pixelated: bool) -> PixmapPaint {
    PixmapPaint {
        quality: if is_pixelated { FilterQuality::Nearest } else { FilterQuality::Bilinear },
        ..PixmapPaint::default()
    }
}
