//! A collider from the opaque part of a picture.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use resvg::tiny_skia::Pixmap;
use serde::Serialize;

use super::Image;
use crate::runtime::geometry::{Point, Rect, point, polygon};
use crate::runtime::syntax::counted;

/// A larger picture is traced at this size, which is finer than any collider needs.
const MAX_SIDE: f64 = 512.0;
/// An island or a hole under this share of the largest island is a speck.
const SPECK: f64 = 0.04;
/// A box must be this full, and no point further off a circle than this share of its radius.
const BOX_FULLNESS: f64 = 0.92;
const CIRCLE_SLACK: f64 = 0.09;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceOptions {
    /// From 1, a few points, to 10.
    pub detail: u8,
    /// A pixel counts from this share of the picture's greatest opacity.
    pub threshold: f64,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self { detail: 5, threshold: 0.5 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SimpleShape {
    Box,
    Circle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// In the picture's pixels, clockwise. It never crosses itself.
    pub polygon: Vec<Point>,
    /// Of the opaque part, before it was simplified.
    pub bounds: Rect,
    pub fits: Option<SimpleShape>,
    /// What was done about holes, islands and the like, in sentences.
    pub notes: Vec<String>,
}

/// `None` if nothing in it can be seen.
pub fn trace(image: &Image, options: TraceOptions) -> Option<Trace> {
    let side = if image.is_vector() { MAX_SIDE } else { image.size.max_element().min(MAX_SIDE) };
    let pixmap = image.fitted(side as u32)?;
    let (scale, mut notes) = (image.size / point(pixmap.width().into(), pixmap.height().into()), Vec::new());
    if pixmap.pixels().iter().all(|pixel| pixel.is_opaque()) {
        notes.push("It has no transparency, so its outline is its whole box.".into());
    }
    let area = |ring: &[Point]| polygon::signed_area(ring).abs();
    let mut islands = islands_of(&pixmap, options.threshold);
    islands.sort_by(|a, b| area(&b[0]).total_cmp(&area(&a[0])));
    let (largest, least) = (islands.first()?[0].clone(), SPECK * area(&islands.first()?[0]));
    islands.retain(|island| {
        !polygon::contains(&largest, island[0][0].midpoint(island[0][2])) || island[0] == largest
    });
    let specks = islands.extract_if(.., |island| area(&island[0]) < least).count();
    notes.extend((specks > 0).then(|| format!("The outline leaves out {}.", counted(specks, "stray speck"))));
    let holes = islands.iter().flat_map(|island| &island[1..]).filter(|hole| area(hole) >= least).count();
    notes.extend((holes > 0).then(|| format!("The outline fills in {}.", counted(holes, "hole"))));
    let mut outline = largest;
    if islands.len() > 1 {
        notes.push(format!("It has {} parts, and the outline goes around them all.", islands.len()));
        outline = polygon::convex_hull(islands.iter().flat_map(|island| island[0].iter().copied()).collect());
    }

    let bounds = Rect::around(outline.iter().copied());
    // Under a pixel, every stair of a slanted edge would be kept. In pixel art those are meant.
    let finest = if side > 48.0 { 0.8 } else { 0.0 };
    let tolerance = (bounds.size().max_element() * 0.1 * 0.68_f64.powi(options.detail.into())).max(finest);
    let fits = fitting_shape(&outline, bounds);
    let is_sound = |points: &Vec<Point>| {
        points.len() >= 3 && area(points) > area(&outline) / 2.0 && polygon::self_crossing(points).is_none()
    };
    let tries =
        [1.0, 0.6, 1.5, 0.3].into_iter().map(|factor| polygon::simplified(&outline, factor * tolerance));
    let simple = tries.filter(|points| points.len() <= 256).find(is_sound);
    let mut polygon = simple.unwrap_or_else(|| polygon::convex_hull(outline.clone()));
    if polygon::signed_area(&polygon) < 0.0 {
        polygon.reverse();
    }
    let in_pixels = |at: Point| (at * scale * 100.0).round() / 100.0;
    let bounds = Rect { min: in_pixels(bounds.min), max: in_pixels(bounds.max) };
    Some(Trace { polygon: polygon.into_iter().map(in_pixels).collect(), bounds, fits, notes })
}

/// Each as its outline and then its holes.
fn islands_of(pixmap: &Pixmap, threshold: f64) -> Vec<Vec<Vec<Point>>> {
    let peak = pixmap.pixels().iter().map(|pixel| pixel.alpha()).max().unwrap_or(0);
    let counts = |alpha: u8| f64::from(alpha) >= (threshold * f64::from(peak)).max(1.0);
    let mut runs: Vec<Vec<[f64; 2]>> = Vec::new();
    for (y, row) in pixmap.pixels().chunks(pixmap.width() as usize).enumerate() {
        let mut min = point(0.0, y as f64);
        for run in row.chunk_by(|a, b| counts(a.alpha()) == counts(b.alpha())) {
            let max = min + point(run.len() as f64, 1.0);
            // A little wider, so that pixels which meet only at a corner are joined.
            runs.extend(
                counts(run[0].alpha())
                    .then(|| Rect { min, max }.grown(0.001).corners().map(|at| at.to_array()).into()),
            );
            min.x = max.x;
        }
    }
    let ring = |ring: Vec<[f64; 2]>| {
        let mut points: Vec<_> = ring.into_iter().map(|at| Point::from(at).round() + 0.0).collect();
        points.dedup();
        points
    };
    let islands = runs
        .simplify_shape(FillRule::NonZero)
        .into_iter()
        .map(|island| island.into_iter().map(ring).collect::<Vec<_>>());
    islands.filter(|island| island.first().is_some_and(|outline| outline.len() >= 4)).collect()
}

fn fitting_shape(outline: &[Point], bounds: Rect) -> Option<SimpleShape> {
    let radius = bounds.size().element_sum() / 4.0;
    let is_on_circle =
        |at: Point| (at.distance(bounds.centre()) - radius).abs() <= CIRCLE_SLACK * radius + 0.5;
    if polygon::signed_area(outline).abs() >= BOX_FULLNESS * bounds.size().element_product() {
        Some(SimpleShape::Box)
    } else {
        polygon::edges(outline)
            .all(|(a, b)| is_on_circle(a) && is_on_circle(a.midpoint(b)))
            .then_some(SimpleShape::Circle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traced(shapes: &str) -> Option<Trace> {
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">{shapes}</svg>"#);
        let png = Image::decode(svg.as_bytes()).unwrap().fitted(200).unwrap().encode_png().unwrap();
        trace(&Image::decode(&png).unwrap(), TraceOptions::default())
    }

    #[test]
    fn each_kind_of_picture_gets_a_sensible_outline() {
        let disc = r#"<circle cx="50" cy="50" r="40"/>"#;
        for (shapes, area, fits, note) in [
            (
                r#"<rect width="200" height="100"/>"#.into(),
                20_000.0,
                Some(SimpleShape::Box),
                "no transparency",
            ),
            (r#"<path d="M10 10H40V60H190V90H10Z" opacity=".3"/>"#.into(), 6900.0, None, ""),
            (
                format!(r#"{disc}<rect x="190" y="3" width="2" height="2"/>"#),
                5027.0,
                Some(SimpleShape::Circle),
                "1 stray speck",
            ),
            (
                format!(
                    r#"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><g filter="url(#f)">{disc}</g>"#
                ),
                5027.0,
                Some(SimpleShape::Circle),
                "",
            ),
            (
                r#"<circle cx="50" cy="50" r="30" fill="none" stroke="red" stroke-width="20"/>"#.into(),
                5027.0,
                Some(SimpleShape::Circle),
                "1 hole",
            ),
            (format!(r#"{disc}<circle cx="150" cy="50" r="40"/>"#), 13_027.0, None, "2 parts"),
        ] {
            let trace = traced(&shapes).unwrap();
            assert!(
                (polygon::signed_area(&trace.polygon) / area - 1.0).abs() < 0.07 && trace.polygon.len() <= 20,
                "{shapes}: {trace:?}"
            );
            assert!(
                trace.fits == fits
                    && trace.notes.concat().contains(note)
                    && trace.notes.is_empty() == note.is_empty(),
                "{shapes}: {trace:?}"
            );
        }
        assert_eq!(traced(""), None);
    }

    #[test]
    fn noise_never_gives_an_outline_that_crosses_itself() {
        for seed in 0..30 {
            let (mut rng, mut pixmap) =
                (crate::runtime::geometry::Rng(seed), Pixmap::new(3 + seed as u32 * 2, 20).unwrap());
            pixmap
                .data_mut()
                .iter_mut()
                .skip(3)
                .step_by(4)
                .for_each(|alpha| *alpha = if rng.uniform() < 0.5 { 255 } else { 0 });
            let image = Image::decode(&pixmap.encode_png().unwrap()).unwrap();
            let points =
                trace(&image, TraceOptions { detail: 1 + seed as u8 % 10, threshold: 0.5 }).unwrap().polygon;
            assert!(
                polygon::signed_area(&points) > 0.0 && polygon::self_crossing(&points).is_none(),
                "{seed}"
            );
        }
    }
}
