//! Telling a see-through body, such as a bubble, from a shadow or a glow around an opaque one.

use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

/// Anything fainter is not meant to be seen as a body.
const LEAST_ALPHA: u8 = 16;
/// In pixels: an edge is crisp if the opacity has made its step within the first, and rises little up to the second.
const EDGE_WIDTH: isize = 2;
const FLAT_WIDTH: isize = 6;
/// A shadow, even a tinted one, has no channel brighter than this.
const DARK: u8 = 128;
/// An opaque part under this share of the whole is a highlight, and could not be the body.
const HIGHLIGHT: f64 = 0.125;

/// The opacity of its body, if that is see-through and under half of `peak`. A body has a crisp edge for most of the
/// way round, which a soft shadow or a glow has not. Around an opaque part that could be the body itself, the edge
/// must have no blur at all.
pub(super) fn of_faint_body(pixmap: &Pixmap, peak: u8) -> Option<u8> {
    let is_solid = |alpha: u8| alpha >= peak.div_ceil(2);
    let mut faint: Vec<_> = pixmap
        .pixels()
        .iter()
        .filter(|pixel| pixel.alpha() >= LEAST_ALPHA && !is_solid(pixel.alpha()))
        .collect();
    faint.sort_unstable_by_key(|pixel| pixel.alpha());
    let usual = faint.get(faint.len() / 2)?.alpha();
    let is_dark = 2 * faint.iter().filter(|pixel| is_dark(pixel)).count() > faint.len();

    let (mut edges, mut crisp_edges, mut sharp_edges, mut whole_span, mut solid_span) = (0, 0, 0, 0, 0);
    for mut line in lines_of(pixmap) {
        let span = |counts: &dyn Fn(u8) -> bool| {
            let first = line.iter().position(|alpha| counts(*alpha));
            first
                .zip(line.iter().rposition(|alpha| counts(*alpha)))
                .map_or(0, |(first, last)| last + 1 - first)
        };
        whole_span += span(&|alpha| alpha >= usual / 2);
        solid_span += span(&is_solid);
        for _side in 0..2 {
            line.reverse();
            let Some(edge) = line.iter().position(|alpha| *alpha >= usual / 2) else { continue };
            let at = |offset: isize| {
                edge.checked_add_signed(offset).and_then(|at| line.get(at)).map_or(0, |alpha| *alpha)
            };
            let (outside, inside, deeper) = (at(-1 - EDGE_WIDTH), at(EDGE_WIDTH), at(FLAT_WIDTH));
            edges += 1;
            if !is_solid(inside) && outside <= inside / 2 && inside >= deeper - deeper / 4 {
                crisp_edges += 1;
                sharp_edges += usize::from(at(-2) <= at(1) / 16);
            }
        }
    }
    let is_highlight = (solid_span as f64) < HIGHLIGHT * whole_span as f64;
    let crisp_edges = if is_highlight { crisp_edges } else { sharp_edges };
    let (is_all_round, is_mostly_faint) = (10 * crisp_edges >= 8 * edges, 2 * solid_span < whole_span);
    // A hard shadow has a crisp edge too, but lies to one side.
    let is_body = if is_dark {
        is_all_round && is_highlight
    } else {
        is_all_round || (is_mostly_faint && 2 * crisp_edges >= edges)
    };
    is_body.then_some(usual)
}

fn is_dark(pixel: &PremultipliedColorU8) -> bool {
    let color = pixel.demultiply();
    color.red().max(color.green()).max(color.blue()) <= DARK
}

/// The opacities along each row and each column.
fn lines_of(pixmap: &Pixmap) -> impl Iterator<Item = Vec<u8>> {
    let (pixels, width) = (pixmap.pixels(), pixmap.width() as usize);
    let rows = pixels.chunks(width).map(|row| row.iter().map(|pixel| pixel.alpha()).collect());
    rows.chain(
        (0..width).map(move |x| pixels[x..].iter().step_by(width).map(|pixel| pixel.alpha()).collect()),
    )
}
