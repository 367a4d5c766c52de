//! Finding the circle in an outline.

use std::f64::consts::PI;

use crate::runtime::geometry::{Point, Rect, polygon};

/// No point of a round outline is further off its circle than this share of the radius.
const SLACK: f64 = 0.09;
/// With a leaf, a fuse or ears, this share of the outline must still lie within that share of the radius.
const ROUND_SHARE: f64 = 0.7;
const TIGHT_SLACK: f64 = 0.025;
/// Its area, as a share of the circle's: a little may stick out, and next to nothing be missing.
const AREAS: std::ops::Range<f64> = 0.97..1.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub centre: Point,
    pub radius: f64,
}

impl Circle {
    pub(super) fn filling(bounds: Rect) -> Self {
        Self { centre: bounds.centre(), radius: bounds.size().element_sum() / 4.0 }
    }

    /// The circle that `outline` is, but for small things that stick out of it.
    pub(super) fn within(outline: &[Point], bounds: Rect) -> Option<Self> {
        let mut points = Vec::new();
        for (from, to) in polygon::edges(outline) {
            let steps = from.distance(to).ceil().max(2.0);
            points.extend((0..steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)));
        }
        let mut circle = Self::filling(bounds);
        if points.iter().all(|at| circle.is_near(*at, SLACK)) {
            return Some(circle);
        }
        let kept = (points.len() as f64 * ROUND_SHARE) as usize;
        circle = Self::nearest_to(&points)?;
        for _ in 0..8 {
            points.sort_by(|a, b| circle.distance_to(*a).total_cmp(&circle.distance_to(*b)));
            circle = Self::nearest_to(&points[..kept])?;
        }
        let fullness = polygon::signed_area(outline).abs() / (PI * circle.radius * circle.radius);
        (points[..kept].iter().all(|at| circle.is_near(*at, TIGHT_SLACK)) && AREAS.contains(&fullness))
            .then_some(circle)
    }

    fn distance_to(self, at: Point) -> f64 {
        (at.distance(self.centre) - self.radius).abs()
    }

    fn is_near(self, at: Point, slack: f64) -> bool {
        self.distance_to(at) <= slack * self.radius + 0.5
    }

    /// By least squares.
    fn nearest_to(points: &[Point]) -> Option<Self> {
        let count = points.len() as f64;
        let mean = points.iter().sum::<Point>() / count;
        let (mut spread, mut skew) = (glam::DMat2::ZERO, Point::ZERO);
        for offset in points.iter().map(|at| *at - mean) {
            spread += glam::DMat2::from_cols(offset * offset.x, offset * offset.y);
            skew += offset * offset.length_squared() / 2.0;
        }
        let centre = mean + spread.try_inverse()? * skew;
        Some(Self { centre, radius: points.iter().map(|at| at.distance(centre)).sum::<f64>() / count })
    }
}
