//! Pictures as PNG files for another engine, each with how it lies on its shape.

use super::Picture;
use super::props::{FORK, FORK_PICTURES};
use crate::media::assets::Art;
use crate::media::image::Image;
use crate::runtime::geometry::{Point, Pose, point};

/// What has no pixels of its own gets this many for each of the level's, up to a side that any engine takes.
const SCALE: f64 = 2.0;
const MAX_SIDE: f64 = 4096.0;
/// Around a baked picture, so that a turned edge is not cut off hard.
const CLEAR_MARGIN: f64 = 2.0;

/// How a PNG lies on its shape.
pub struct Sprite {
    pub size: [u32; 2],
    /// In its pixels: how far it reaches past its shape on each side.
    pub margin: f64,
    /// Where the position of what it shows is, as shares of its width and height.
    pub anchor: Point,
}

impl Sprite {
    /// Whether the file of the picture `name` will do as its PNG.
    pub fn is_own_png(art: &Art, name: &str) -> bool {
        name.to_lowercase().ends_with(".png") && art.image(name).is_ok_and(|image| image.is_upright_png)
    }

    /// The PNG of a picture whose file will not do.
    pub fn png_of_file(art: &Art, name: &str) -> Option<Vec<u8>> {
        let image = art.image(name).ok()?;
        image.fitted(longer_side(&image))?.encode_png().ok()
    }

    pub fn of_file(art: &Art, name: &str) -> Option<Self> {
        let image = art.image(name).ok()?;
        let anchor = match name {
            _ if FORK_PICTURES.contains(&name) => -FORK.min / FORK.size(),
            _ if art.backdrops().any(|(_, file)| file == name) => point(0.0, 1.0),
            _ => Point::splat(0.5),
        };
        let size = image.fitted_size(longer_side(&image)).as_uvec2().into();
        Some(Self { size, margin: image.overhang * scale_of(&image), anchor })
    }

    /// With its PNG.
    pub fn baked(art: &Art, picture: &Picture) -> Option<(Self, Vec<u8>)> {
        let bounds = picture.bounds(art);
        let scale = SCALE.min((MAX_SIDE - 2.0 * CLEAR_MARGIN) / bounds.size().max_element());
        let (size, origin) = (
            (bounds.size() * scale).round().max(Point::ONE) + 2.0 * CLEAR_MARGIN,
            CLEAR_MARGIN - bounds.min * scale,
        );
        let pixmap = picture.render(art, size.as_uvec2().into(), Pose::at(origin), scale)?;
        let size_in_pixels = [pixmap.width(), pixmap.height()];
        Some((
            Self { size: size_in_pixels, margin: CLEAR_MARGIN, anchor: origin / size },
            pixmap.encode_png().ok()?,
        ))
    }
}

fn scale_of(image: &Image) -> f64 {
    if image.is_vector() { SCALE.min(MAX_SIDE / image.size.max_element()) } else { 1.0 }
}

fn longer_side(image: &Image) -> u32 {
    (image.size.max_element() * scale_of(image)).round().max(1.0) as u32
}
