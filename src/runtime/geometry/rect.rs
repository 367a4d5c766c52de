use super::{Point, point};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// Holds no point; its union with any rectangle is that rectangle.
    pub const NOTHING: Self = Self { min: Point::INFINITY, max: Point::NEG_INFINITY };

    pub fn between(a: Point, b: Point) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn centred(centre: Point, size: Point) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, p| rect.union(Self { min: p, max: p }))
    }

    pub fn centre(self) -> Point {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn is_nothing(self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_nothing()
    }

    pub fn contains(self, p: Point) -> bool {
        p.cmpge(self.min).all() && p.cmple(self.max).all()
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [self.min, point(self.max.x, self.min.y), self.max, point(self.min.x, self.max.y)]
    }
}
