//! From a file's bytes to an image, with what it has that is not drawn.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use resvg::tiny_skia::{ColorU8, IntSize, Pixmap};

use super::{Content, Image, check_size, svg};
use crate::media::DecodeError;
use crate::runtime::geometry::point;

pub const PICTURE_EXTENSIONS: [&str; 5] = ["png", "svg", "jpg", "jpeg", "webp"];

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
                decode_raster(bytes, format)
            }
            Ok(other) => Err(DecodeError::UnsupportedFormat(other)),
            Err(_) if bytes.starts_with(b"version https://git-lfs") => Err(DecodeError::LfsPointer),
            Err(_) => svg::decode(bytes),
        }
    }
}

fn decode_raster(bytes: &[u8], format: ImageFormat) -> Result<Image, DecodeError> {
    let broken = |error: image::ImageError| DecodeError::BrokenBitmap(format, error.to_string());
    // The header gives the size, so a huge picture is refused before any memory goes to it.
    if let (ImageFormat::Png, Some(&[width, height])) =
        (format, bytes.get(16..24).map(|size| size.as_chunks().0))
    {
        check_size(point(u32::from_be_bytes(width).into(), u32::from_be_bytes(height).into()))?;
    }
    let mut decoder = decoder_of(bytes, format).map_err(broken)?;
    check_size(point(decoder.dimensions().0.into(), decoder.dimensions().1.into()))?;
    let orientation = decoder.orientation().map_err(broken)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    picture.apply_orientation(orientation);
    let (size, mut pixels) =
        (IntSize::from_wh(picture.width(), picture.height()), picture.into_rgba8().into_raw());
    for pixel in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != u8::MAX) {
        let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        *pixel = [color.red(), color.green(), color.blue(), color.alpha()];
    }
    let full = size.and_then(|size| Pixmap::from_vec(pixels, size)).ok_or(DecodeError::NoPixels)?;
    let is_animated = match format {
        ImageFormat::Png => {
            PngDecoder::new(Cursor::new(bytes)).and_then(|png| png.is_apng()).unwrap_or(false)
        }
        ImageFormat::WebP => WebPDecoder::new(Cursor::new(bytes)).is_ok_and(|webp| webp.has_animation()),
        _ => false,
    };
    let omissions = is_animated
        .then(|| "all but its first frame; save each frame as a file, and list them in `frames`".into());
    Ok(Image {
        omissions: omissions.into_iter().collect(),
        is_upright_png: format == ImageFormat::Png && orientation == Orientation::NoTransforms,
        ..Image::new(Content::of_pixmap(full))
    })
}

fn decoder_of(bytes: &[u8], format: ImageFormat) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    reader.into_decoder()
}

pub(super) fn orientation_of(bytes: &[u8], format: ImageFormat) -> Option<Orientation> {
    decoder_of(bytes, format).ok()?.orientation().ok()
}
