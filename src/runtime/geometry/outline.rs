use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::{Point, Rect, polygon};

/// The corners of a simple polygon, shared between copies along with what is worked out from them.
#[derive(Clone, Debug)]
pub struct Outline(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    points: Vec<Point>,
    bounds: Rect,
    parts: OnceLock<Vec<Vec<Point>>>,
    hull: OnceLock<Vec<Point>>,
}

impl Outline {
    /// For a shape that is given only as convex parts. Its corners are those of the largest part.
    pub fn of_parts(parts: Vec<Vec<Point>>) -> Self {
        let largest = parts.iter().max_by(|a, b| polygon::signed_area(a).total_cmp(&polygon::signed_area(b)));
        let (points, bounds) =
            (largest.cloned().unwrap_or_default(), Rect::around(parts.iter().flatten().copied()));
        Self(Arc::new(Shared { points, bounds, parts: parts.into(), hull: OnceLock::new() }))
    }

    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// See [`polygon::convex_parts`].
    pub fn convex_parts(&self) -> &[Vec<Point>] {
        self.0.parts.get_or_init(|| polygon::convex_parts(self, &[]))
    }

    pub fn convex_hull(&self) -> &[Point] {
        self.0.hull.get_or_init(|| polygon::convex_hull(self.convex_parts().concat()))
    }
}

impl FromIterator<Point> for Outline {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let points: Vec<Point> = points.into_iter().collect();
        Self(Arc::new(Shared {
            bounds: Rect::around(points.iter().copied()),
            points,
            parts: OnceLock::new(),
            hull: OnceLock::new(),
        }))
    }
}

impl Deref for Outline {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.0.points
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}
