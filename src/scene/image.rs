//! One decoded SVG or PNG.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::tiny_skia::{FilterQuality, IntRect, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use super::MAX_IMAGE_SIDE;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::syntax::{Color, decode_text};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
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
    overhang: f64,
    last_tile: Mutex<Option<Arc<Pixmap>>>,
    edge_colors: OnceLock<[Color; 2]>,
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (content, size, overhang) =
            if bytes.starts_with(PNG_SIGNATURE) { decode_png(bytes) } else { decode_svg(bytes) }?;
        Ok(Self { content, size, overhang, last_tile: Mutex::default(), edge_colors: OnceLock::new() })
    }

    /// Where the picture goes so that all but its overhang fills `area`.
    pub fn area_around(&self, area: Rect) -> Rect {
        Rect::centred(area.centre(), area.size() * self.size / (self.size - 2.0 * self.overhang))
    }

    /// Paints it stretched over `area`.
    pub fn paint(&self, target: &mut Pixmap, area: Rect, pixel_from_local: Transform) {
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
                    x.max(y) > 0.5
                };
                if let Some(level) = levels.iter().find(is_small_enough).or(levels.last()) {
                    target.draw_pixmap(0, 0, level.as_ref(), &smooth(), placed(level), None);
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

    /// One cell of a `[columns, rows]` grid, with nothing of its neighbours at its edges.
    pub fn cell(&self, grid: [u32; 2], index: u32, side: u32) -> Option<Pixmap> {
        let (mut cell, place) = (Pixmap::new(side, side)?, [index % grid[0], index / grid[0]]);
        let Content::Raster(levels) = &self.content else {
            let [corner, size] = [place, grid].map(|[x, y]| point(x.into(), y.into()) * f64::from(side));
            self.paint(&mut cell, Rect::between(-corner, size - corner), Transform::identity());
            return Some(cell);
        };
        let whole = levels.first()?;
        let [width, height] = [whole.width() / grid[0], whole.height() / grid[1]];
        let own = whole.clone_rect(IntRect::from_xywh(
            (place[0] * width) as i32,
            (place[1] * height) as i32,
            width,
            height,
        )?)?;
        // Pixel art stays crisp when it is enlarged.
        let paint = if side >= 2 * width { PixmapPaint::default() } else { smooth() };
        cell.draw_pixmap(
            0,
            0,
            own.as_ref(),
            &paint,
            Transform::from_scale(side as f32 / width as f32, side as f32 / height as f32),
            None,
        );
        Some(cell)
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

fn smooth() -> PixmapPaint {
    PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() }
}

fn check_size(size: Point) -> Result<Point, String> {
    if size.max_element() > MAX_IMAGE_SIDE.into() {
        return Err(format!("it is {} × {}, past the limit of 8,192 pixels a side", size.x, size.y));
    }
    Ok(size)
}

fn decode_png(bytes: &[u8]) -> Result<(Content, Point, f64), String> {
    // The header gives the size, so a huge picture is refused before any memory goes to it.
    let side =
        |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |side| u32::from_be_bytes(*side));
    let size = check_size(point(side(16).into(), side(20).into()))?;
    let full = Pixmap::decode_png(bytes).map_err(|error| format!("it is a broken PNG ({error})"))?;
    let halved = |larger: &Pixmap| {
        let mut half = Pixmap::new(larger.width() / 2, larger.height() / 2)?;
        half.draw_pixmap(0, 0, larger.as_ref(), &smooth(), Transform::from_scale(0.5, 0.5), None);
        Some(half)
    };
    Ok((Content::Raster(std::iter::successors(Some(full), halved).collect()), size, 0.0))
}

fn decode_svg(bytes: &[u8]) -> Result<(Content, Point, f64), String> {
    let broken = |error: &dyn std::fmt::Display| format!("it is no PNG, and no readable SVG ({error})");
    let text = decode_text(bytes).map_err(|error| broken(&error))?;
    let options = usvg::roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        usvg::roxmltree::Document::parse_with_options(&text, options).map_err(|error| broken(&error))?;
    // An SVG may embed pictures, but never load other files.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
        .map_err(|error| broken(&error))?;
    let size = check_size(point(tree.size().width().into(), tree.size().height().into()))?;
    let overhang =
        document.root_element().attribute("data-overhang").and_then(|text| text.parse::<f64>().ok());
    let overhang = overhang.filter(|overhang| (0.0..=size.min_element() / 4.0).contains(overhang));
    Ok((Content::Vector(Box::new(tree)), size, overhang.unwrap_or(0.0)))
}
