//! From a file's bytes to an image, with what it has that is not drawn.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder as _, ImageFormat, ImageReader};
use resvg::tiny_skia::{ColorU8, IntSize, Pixmap, Transform};
use resvg::usvg;

use super::{Content, Image, sampled};
use crate::runtime::geometry::{Point, point};
use crate::runtime::syntax::{decode_text, excerpt};
use crate::scene::MAX_IMAGE_SIDE;

pub const PICTURE_EXTENSIONS: [&str; 5] = ["png", "svg", "jpg", "jpeg", "webp"];

impl Image {
    /// The error is the cause, in words.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
                decode_raster(bytes, format)
            }
            Ok(other) => Err(format!("it is a {}; save it as a PNG", name_of(other))),
            Err(_) if bytes.starts_with(b"version https://git-lfs") => {
                Err("it is a Git LFS pointer; run `git lfs pull`".into())
            }
            Err(_) => decode_svg(bytes),
        }
    }
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

fn check_size(size: Point) -> Result<Point, String> {
    if size.max_element() > MAX_IMAGE_SIDE.into() {
        return Err(format!("it is {} × {}, past the limit of 8,192 pixels a side", size.x, size.y));
    }
    Ok(size)
}

fn decode_raster(bytes: &[u8], format: ImageFormat) -> Result<Image, String> {
    let broken = |error: image::ImageError| format!("it is a broken {} ({error})", name_of(format));
    // The header gives the size, so a huge picture is refused before any memory goes to it.
    if let (ImageFormat::Png, Some(&[width, height])) =
        (format, bytes.get(16..24).map(|size| size.as_chunks().0))
    {
        check_size(point(u32::from_be_bytes(width).into(), u32::from_be_bytes(height).into()))?;
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(broken)?;
    check_size(point(decoder.dimensions().0.into(), decoder.dimensions().1.into()))?;
    let orientation = decoder.orientation().map_err(broken)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    picture.apply_orientation(orientation);
    let (size, mut pixels) =
        (IntSize::from_wh(picture.width(), picture.height()), picture.into_rgba8().into_raw());
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        *pixel = [color.red(), color.green(), color.blue(), color.alpha()];
    }
    let full = size.and_then(|size| Pixmap::from_vec(pixels, size)).ok_or("it has no pixels")?;
    let is_animated = match format {
        ImageFormat::Png => {
            PngDecoder::new(Cursor::new(bytes)).and_then(|png| png.is_apng()).unwrap_or(false)
        }
        ImageFormat::WebP => WebPDecoder::new(Cursor::new(bytes)).is_ok_and(|webp| webp.has_animation()),
        _ => false,
    };
    let omissions = is_animated
        .then(|| "all but its first frame; save each frame as a file, and list them in `frames`".into());
    Ok(Image::of_pixmap(full, omissions.into_iter().collect()))
}

impl Image {
    pub(super) fn of_pixmap(full: Pixmap, omissions: Vec<String>) -> Self {
        let halved = |larger: &Pixmap| {
            let mut half = Pixmap::new(larger.width() / 2, larger.height() / 2)?;
            half.draw_pixmap(0, 0, larger.as_ref(), &sampled(false), Transform::from_scale(0.5, 0.5), None);
            Some(half)
        };
        let size = point(full.width().into(), full.height().into());
        Self::new(Content::Raster(std::iter::successors(Some(full), halved).collect()), size, 0.0, omissions)
    }
}

fn decode_svg(bytes: &[u8]) -> Result<Image, String> {
    let broken =
        |error: &dyn std::fmt::Display| format!("it is no PNG, JPEG or WebP, and no readable SVG ({error})");
    let text = decode_text(bytes).map_err(|error| broken(&error))?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&text, options).map_err(|error| broken(&error))?;
    // An SVG may embed pictures, but never load other files.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
        .map_err(|error| broken(&error))?;
    let size = check_size(point(tree.size().width().into(), tree.size().height().into()))?;
    let overhang =
        document.root_element().attribute("data-overhang").and_then(|text| text.parse::<f64>().ok());
    let overhang = overhang.filter(|overhang| (0.0..=size.min_element() / 4.0).contains(overhang));
    let omissions: std::collections::BTreeSet<_> = document.descendants().filter_map(omission_of).collect();
    Ok(Image::new(
        Content::Vector(Box::new(tree)),
        size,
        overhang.unwrap_or(0.0),
        omissions.into_iter().take(4).collect(),
    ))
}

fn omission_of(element: roxmltree::Node<'_, '_>) -> Option<String> {
    let has_words = || {
        element
            .descendants()
            .any(|node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()))
    };
    let link = element
        .attributes()
        .find(|attribute| attribute.name() == "href")
        .map(|attribute| attribute.value().trim());
    let is_drawable = |link: &str| {
        ["png", "jpeg", "jpg", "gif", "webp", "svg"]
            .iter()
            .any(|kind| link.get(..24).unwrap_or(link).contains(kind))
    };
    Some(match (element.tag_name().name(), link) {
        ("text" | "flowRoot", _) if has_words() => "its text; convert that to paths".into(),
        ("foreignObject", _) if has_words() => "its embedded HTML".into(),
        ("animate" | "animateTransform" | "animateMotion" | "set" | "script", _) => "its animation".into(),
        ("style", _) if element.text().is_some_and(|text| text.contains("@import")) => {
            "the style sheet that it imports".into()
        }
        ("image" | "feImage", Some(link)) if link.starts_with("data:") => {
            return (!is_drawable(link)).then(|| "a picture that it embeds in an unknown format".into());
        }
        ("image" | "feImage" | "use", Some(link)) if !link.starts_with('#') => {
            format!("its link to {}; embed that in it", excerpt(link))
        }
        _ => return None,
    })
}
