//! Pictures as PNG files for another engine, each with how it lies on its shape.

use resvg::tiny_skia::Pixmap;

use super::props::{FORK, FORK_PICTURES};
use super::{Art, Picture};
use crate::runtime::geometry::{Point, Pose, point};

/// What has no pixels of its own gets this many for each of the level's, up to a side that any engine takes.
const SCALE: f64 = 2.0;
const MAX_SIDE: f64 = 4096.0;
/// Around a baked picture, so that a turned edge is not cut off hard.
const CLEAR_MARGIN: f64 = 2.0;

pub struct Sprite {
    /// `None` if the picture's own file is one.
    pub png: Option<Vec<u8>>,
    pub size: [u32; 2],
    /// In its pixels: how far it reaches past its shape on each side.
    pub margin: f64,
    /// Where the position of what it shows is, as shares of its width and height.
    pub anchor: Point,
}

impl Sprite {
    pub fn of_file(art: &Art, name: &str) -> Option<Self> {
        let image = art.image(name).ok()?;
        let scale = if image.is_vector() { SCALE.min(MAX_SIDE / image.size.max_element()) } else { 1.0 };
        let drawn = (!name.to_lowercase().ends_with(".png"))
            .then(|| image.fitted((image.size.max_element() * scale).round().max(1.0) as u32))
            .flatten();
        let anchor = match name {
            _ if FORK_PICTURES.contains(&name) => -FORK.min / FORK.size(),
            _ if art.backdrops().any(|(_, file)| file == name) => point(0.0, 1.0),
            _ => Point::splat(0.5),
        };
        let size = drawn.as_ref().map_or(image.size.as_uvec2().into(), size_of);
        Some(Self {
            png: drawn.and_then(|drawn| drawn.encode_png().ok()),
            size,
            margin: image.overhang * scale,
            anchor,
        })
    }

    pub fn baked(art: &Art, picture: &Picture) -> Option<Self> {
        let bounds = picture.bounds(art);
        let scale = SCALE.min((MAX_SIDE - 2.0 * CLEAR_MARGIN) / bounds.size().max_element());
        let (size, origin) = (
            (bounds.size() * scale).round().max(Point::ONE) + 2.0 * CLEAR_MARGIN,
            CLEAR_MARGIN - bounds.min * scale,
        );
        let pixmap = picture.render(art, size.as_uvec2().into(), Pose::at(origin), scale)?;
        Some(Self {
            png: pixmap.encode_png().ok(),
            size: size_of(&pixmap),
            margin: CLEAR_MARGIN,
            anchor: origin / size,
        })
    }
}

fn size_of(pixmap: &Pixmap) -> [u32; 2] {
    [pixmap.width(), pixmap.height()]
}
