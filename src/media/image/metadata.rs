//! A picture's file with only what is drawn, so that it tells nothing of who made it, where or how.

use std::io::Cursor;

use base64::Engine as _;
use image::metadata::Orientation;
use image::{ImageFormat, ImageReader};
use img_parts::Bytes;
use img_parts::jpeg::{Jpeg, JpegSegment, markers};
use img_parts::png::{Png, PngChunk};
use img_parts::riff::{RiffChunk, RiffContent};
use img_parts::webp::WebP;

use super::decoding::orientation_of;
use super::{Image, svg};

/// It is drawn just as `bytes` are. A file that is no picture gives an empty one.
pub fn without_metadata(bytes: Vec<u8>) -> Vec<u8> {
    let Ok(format) = image::guess_format(&bytes) else {
        return svg::simplified(&bytes, without_metadata)
            .map(|svg| svg.text.into_bytes())
            .unwrap_or_default();
    };
    let (exif, bytes) = (orientation_of(&bytes, format).and_then(exif_of), Bytes::from(bytes));
    let stripped = match format {
        ImageFormat::Png => of_png(bytes.clone(), exif),
        ImageFormat::Jpeg => of_jpeg(bytes.clone(), exif),
        ImageFormat::WebP => of_webp(bytes.clone(), exif),
        _ => None,
    };
    // In a damaged file, the decoder may find other parts than those that were kept.
    let size = |bytes: &[u8]| ImageReader::with_format(Cursor::new(bytes), format).into_dimensions().ok();
    let stripped = stripped.filter(|stripped| size(stripped) == size(&bytes));
    stripped.map(Vec::from).or_else(|| repainted(&bytes, format)).unwrap_or_default()
}

/// As a PNG. It is for a GIF within an SVG, and for a damaged file that can still be drawn.
fn repainted(bytes: &[u8], format: ImageFormat) -> Option<Vec<u8>> {
    let image = if format == ImageFormat::Gif {
        let (size, data) =
            (imagesize::blob_size(bytes).ok()?, base64::prelude::BASE64_STANDARD.encode(bytes));
        let size = format!(r#"width="{}" height="{}""#, size.width, size.height);
        Image::decode(
            format!(r#"<svg {size}><image {size} href="data:image/gif;base64,{data}"/></svg>"#).as_bytes(),
        )
    } else {
        Image::decode(bytes)
    };
    let image = image.ok()?;
    image.fitted(image.size.max_element() as u32)?.encode_png().ok()
}

/// Exif data that says nothing but which way up the picture is, if that needs saying.
fn exif_of(orientation: Orientation) -> Option<Bytes> {
    // A big-endian TIFF header, and a directory with one entry: tag 0x0112, which is one 16-bit number.
    const START: &[u8] = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    (orientation != Orientation::NoTransforms)
        .then(|| [START, &[orientation.to_exif()], &[0; 6]].concat().into())
}

fn of_png(bytes: Bytes, exif: Option<Bytes>) -> Option<Bytes> {
    let mut png = Png::from_bytes(bytes).ok()?;
    let chunks = png.chunks_mut();
    chunks.retain(|chunk| matches!(&chunk.kind(), b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"IEND"));
    if let Some(exif) = exif {
        chunks.insert(chunks.len().min(1), PngChunk::new(*b"eXIf", exif));
    }
    Some(png.encoder().bytes())
}

fn of_jpeg(bytes: Bytes, exif: Option<Bytes>) -> Option<Bytes> {
    const MAX_HEADER_BYTES: usize = 14;
    let mut jpeg = Jpeg::from_bytes(bytes).ok()?;
    let segments = jpeg.segments_mut();
    segments.retain(|segment| match segment.marker() {
        // These say how the colours are coded. A longer one holds a thumbnail.
        markers::APP0 | markers::APP14 => segment.contents().len() <= MAX_HEADER_BYTES,
        markers::APP1..=markers::APP15 | markers::COM => false,
        _ => true,
    });
    if let Some(exif) = exif {
        segments
            .insert(0, JpegSegment::new_with_contents(markers::APP1, [b"Exif\0\0", &*exif].concat().into()));
    }
    let scans_start = 2 + segments.iter().map(JpegSegment::len).sum::<usize>();
    let mut bytes = jpeg.encoder().bytes();
    // Phones put more pictures, and even films, after the end.
    if let Some(end) = memchr::memmem::find(bytes.get(scans_start..)?, &[markers::P, markers::EOI]) {
        bytes.truncate(scans_start + end + 2);
    }
    Some(bytes)
}

fn of_webp(bytes: Bytes, exif: Option<Bytes>) -> Option<Bytes> {
    const HAS_ALPHA_OR_FRAMES: u8 = 0x12;
    const HAS_EXIF: u8 = 0x08;
    let mut webp = WebP::from_bytes(bytes).ok()?;
    let chunks = webp.chunks_mut();
    chunks.retain(|chunk| matches!(&chunk.id(), b"VP8X" | b"VP8 " | b"VP8L" | b"ALPH" | b"ANIM" | b"ANMF"));
    if let Some(header) = chunks.iter_mut().find(|chunk| chunk.id() == *b"VP8X") {
        let mut data = header.content().data()?.to_vec();
        let flags = data.first_mut()?;
        *flags = *flags & HAS_ALPHA_OR_FRAMES | if exif.is_some() { HAS_EXIF } else { 0 };
        *header.content_mut() = RiffContent::Data(data.into());
    }
    chunks.extend(exif.map(|exif| RiffChunk::new(*b"EXIF", RiffContent::Data(exif))));
    Some(webp.encoder().bytes())
}
