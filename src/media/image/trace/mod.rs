//! A collider from the opaque part of a picture.

mod circle;
mod opacity;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use resvg::tiny_skia::Pixmap;
use serde::Serialize;

use crate::media::image::Image;
use crate::media::image::trace::circle::Circle;
use crate::runtime::geometry::{Point, Rect, point, polygon};
use crate::runtime::syntax::counted;

/// A larger picture is traced at this size, which is finer than any collider needs.
const MAX_SIDE: f64 = 512.0;
/// An island or a hole under this share of the largest island is a speck.
const SPECK: f64 = 0.04;
/// A box must be this full.
const BOX_FULLNESS: f64 = 0.92;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceOptions {
    /// From 1, a few points, to 10.
    pub detail: u8,
    /// A pixel counts from this share of the picture's greatest opacity, or of its body's if that is see-through.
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
    /// The one that fits, or else one about as large as `bounds`.
    pub circle: Circle,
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
    let peak = pixmap.pixels().iter().map(|pixel| pixel.alpha()).max().unwrap_or(0);
    let faint_body = opacity::of_faint_body(&pixmap, peak);
    notes.extend(faint_body.map(|_| "The outline takes in its see-through part.".into()));
    let mut islands = islands_of(&pixmap, options.threshold * f64::from(faint_body.unwrap_or(peak)));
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
    let tolerance = (bounds.size().max_element() * 0.1 * libm::pow(0.68, options.detail.into())).max(finest);
    let is_box = area(&outline) >= BOX_FULLNESS * bounds.size().element_product();
    let circle = Circle::within(&outline, bounds).filter(|_| !is_box);
    let fits = if is_box { Some(SimpleShape::Box) } else { circle.map(|_| SimpleShape::Circle) };
    let is_valid = |points: &Vec<Point>| {
        points.len() >= 3 && area(points) > area(&outline) / 2.0 && polygon::self_crossing(points).is_none()
    };
    let tries =
        [1.0, 0.6, 1.5, 0.3].into_iter().map(|factor| polygon::simplified(&outline, factor * tolerance));
    let simple = tries.filter(|points| points.len() <= 256).find(is_valid);
    let mut polygon = simple.unwrap_or_else(|| polygon::convex_hull(outline.clone()));
    if polygon::signed_area(&polygon) < 0.0 {
        polygon.reverse();
    }
    let in_pixels = |at: Point| (at * scale * 100.0).round() / 100.0;
    let bounds = Rect { min: in_pixels(bounds.min), max: in_pixels(bounds.max) };
    let circle = circle.map_or(Circle::filling(bounds), |Circle { centre, radius }| Circle {
        centre: in_pixels(centre),
        radius: radius * scale.element_sum() / 2.0,
    });
    Some(Trace { polygon: polygon.into_iter().map(in_pixels).collect(), bounds, fits, circle, notes })
}

/// Each as its outline and then its holes.
fn islands_of(pixmap: &Pixmap, least_alpha: f64) -> Vec<Vec<Vec<Point>>> {
    let counts = |alpha: u8| f64::from(alpha) >= least_alpha.max(1.0);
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
    fn a_see_through_body_is_traced_and_a_shadow_or_a_glow_is_not() {
        let blurred = |deviation: u8, shape: &str| {
            format!(
                r#"<filter id="f" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="{deviation}"/></filter><g filter="url(#f)">{shape}</g>"#
            )
        };
        let disc = |radius: u8, style: &str| format!(r#"<circle cx="50" cy="50" r="{radius}" {style}/>"#);
        let (glint, ball) = (r#"<circle cx="35" cy="35" r="6" fill="white"/>"#, disc(20, r#"fill="red""#));
        let shadow = r#"<ellipse cx="70" cy="70" rx="50" ry="18" opacity=".4"/>"#;
        for (shapes, width) in [
            (disc(40, r#"fill="cyan" opacity=".4""#) + glint, 80.0),
            (disc(40, r#"opacity=".3""#) + glint, 80.0),
            (
                disc(
                    38,
                    r#"fill="cyan" fill-opacity=".1" stroke="cyan" stroke-opacity=".35" stroke-width="4""#,
                ) + glint,
                80.0,
            ),
            (disc(40, r#"fill="cyan" opacity=".2""#) + &disc(30, ""), 80.0),
            (
                blurred(5, r#"<ellipse cx="60" cy="80" rx="40" ry="8" opacity=".2"/>"#)
                    + &disc(40, r#"fill="cyan" opacity=".4""#)
                    + glint,
                80.0,
            ),
            (blurred(2, shadow) + &ball, 40.0),
            (blurred(2, &disc(26, r##"fill="#28325A" opacity=".4""##)) + &ball, 40.0),
            (blurred(1, &disc(32, r##"fill="#565669" opacity=".4""##)) + &ball, 40.0),
            (blurred(1, &disc(32, r#"fill="silver" opacity=".4""#)) + &ball, 40.0),
            (blurred(2, &disc(26, r#"fill="yellow" opacity=".4""#)) + &ball, 40.0),
            (shadow.replace("/>", r##" fill="#28325A"/>"##) + &ball, 40.0),
            (blurred(6, shadow) + &ball, 40.0),
            (shadow.to_owned() + &ball, 40.0),
            (blurred(4, &disc(35, r#"opacity=".4""#)) + &ball, 40.0),
            (blurred(8, &disc(30, r#"fill="yellow" opacity=".45""#)) + &ball, 40.0),
        ] {
            let traced = traced(&shapes).unwrap().bounds.size().x;
            assert!((traced - width).abs() <= 2.0, "{shapes}: {traced}");
        }
    }

    #[test]
    fn a_ball_with_a_leaf_is_a_circle_and_an_egg_is_not() {
        let ball = r#"<circle cx="50" cy="58" r="36"/>"#;
        for extra in [r#"<path d="M50 26Q62 8 74 16Q66 30 50 26"/>"#, r#"<path d="M48 4h4v30h-4Z"/>"#] {
            let Trace { fits, circle, .. } = traced(&format!("{ball}{extra}")).unwrap();
            assert!(
                fits == Some(SimpleShape::Circle)
                    && circle.centre.distance(point(50.0, 58.0)) < 1.0
                    && (circle.radius - 36.0).abs() < 1.0,
                "{extra}: {fits:?} {circle:?}"
            );
        }
        for shape in [
            "M30 2C50 2 58 34 58 48A28 28 0 0 1 2 48C2 34 10 2 30 2Z",
            "M50 10L88 38L74 82H26L12 38Z",
            "M22 78A40 40 0 1 1 78 78Z",
        ] {
            assert_eq!(traced(&format!(r#"<path d="{shape}"/>"#)).unwrap().fits, None, "{shape}");
        }
    }

    #[test]
    fn noise_never_gives_an_outline_that_crosses_itself() {
        for seed in 0..30 {
            let (mut rng, mut pixmap) =
                (crate::runtime::geometry::Rng(seed), Pixmap::new(3 + seed as u32 * 2, 20).unwrap());
            for alpha in pixmap.data_mut().iter_mut().skip(3).step_by(4) {
                *alpha = if rng.uniform() < 0.5 { 255 } else { 0 };
            }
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
