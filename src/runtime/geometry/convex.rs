//! Exact questions about two shapes: how far apart, where they touch, what they share.

use super::{Point, Pose, Rect, Shape, polygon};

/// Within this many pixels, corners count as lying on one face.
const FLAT: f64 = 0.05;

/// A convex piece of a shape, in the world: a clockwise polygon, or one point with a radius.
#[derive(Clone, Debug)]
pub struct Convex {
    points: Vec<Point>,
    radius: f64,
}

/// The gap between two pieces, and its direction.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Along `normal`; negative where they overlap.
    pub gap: f64,
    /// From the first piece to the second.
    pub normal: Point,
}

impl Convex {
    pub fn parts_of(shape: &Shape, pose: Pose) -> Vec<Self> {
        match *shape {
            Shape::Circle { radius } => vec![Self { points: vec![pose.position], radius }],
            _ => shape.convex_parts(pose).into_iter().map(Self::of_corners).collect(),
        }
    }

    /// `points` must run clockwise.
    pub fn of_corners(points: Vec<Point>) -> Self {
        Self { points, radius: 0.0 }
    }

    pub fn of_rect(rect: Rect) -> Self {
        Self::of_corners(rect.corners().into())
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { points: self.points.iter().map(|p| *p + by).collect(), radius: self.radius }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied()).grown(self.radius)
    }

    fn reach(&self, direction: Point) -> f64 {
        self.points.iter().map(|p| p.dot(direction)).fold(f64::NEG_INFINITY, f64::max) + self.radius
    }

    /// The directions in which this piece could be separated from `other`.
    fn normals<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Point> + 'a {
        let faces = polygon::edges(&self.points).map(|(a, b)| -(b - a).perp());
        let to_corners = other.points.iter().filter(|_| self.radius > 0.0).map(|p| *p - self.points[0]);
        faces.chain(to_corners).filter_map(Point::try_normalize)
    }

    /// The widest gap along any separating axis.
    pub fn separation(&self, other: &Self) -> Separation {
        let along = |normal: Point| Separation { gap: -other.reach(-normal) - self.reach(normal), normal };
        let normals = self.normals(other).chain(other.normals(self).map(|normal| -normal));
        normals.map(along).max_by(|a, b| a.gap.total_cmp(&b.gap)).unwrap_or_else(|| along(Point::Y))
    }

    /// Where the two would touch if the gap along `normal` were closed, on `other`'s side.
    /// `None` if they would miss each other, or meet only corner to corner.
    pub fn touching(&self, other: &Self, normal: Point) -> Option<[Point; 2]> {
        let tangent = normal.perp();
        let foremost = |piece: &Self, direction: Point| {
            let front = piece.reach(direction) - piece.radius - FLAT;
            let along = piece.points.iter().filter(|p| p.dot(direction) >= front).map(|p| p.dot(tangent));
            along.fold((f64::INFINITY, f64::NEG_INFINITY), |(from, to), at| (from.min(at), to.max(at)))
        };
        let (ours, theirs) = (foremost(self, normal), foremost(other, -normal));
        let (from, to) = (ours.0.max(theirs.0), ours.1.min(theirs.1));
        let both_are_faces = ours.1 - ours.0 > FLAT && theirs.1 - theirs.0 > FLAT;
        let surface = -other.reach(-normal) * normal;
        (to - from > if both_are_faces { FLAT } else { -FLAT })
            .then(|| [from, to].map(|at| surface + tangent * at))
    }

    /// How far this piece can go along the unit vector `direction` before `other` stops it.
    pub fn clearance(&self, other: &Self, direction: Point) -> Option<f64> {
        const MAX_ADVANCES: u32 = 32;
        let mut distance = 0.0;
        for _ in 0..MAX_ADVANCES {
            let Separation { gap, normal } = self.moved(direction * distance).separation(other);
            let closing = normal.dot(direction);
            if closing < 1e-6 {
                return None;
            }
            if gap < 1e-7 {
                break;
            }
            distance += gap / closing;
        }
        // A piece that only slides past a flush side is not stopped by it.
        (self.moved(direction * (distance + 0.4)).separation(other).gap < -0.01).then_some(distance)
    }

    /// The area that both cover; empty if there is none.
    pub fn shared_with(&self, other: &Self) -> Vec<Point> {
        polygon::edges(&other.outline()).fold(self.outline(), |kept, (a, b)| polygon::clip(&kept, a, b))
    }

    pub fn outline(&self) -> Vec<Point> {
        match *self.points {
            [centre] => Shape::Circle { radius: self.radius }.outline(Pose::at(centre)),
            _ => self.points.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::geometry::point;

    fn square(x: f64, y: f64, rotation: f64) -> Convex {
        Convex::parts_of(&Shape::Box { size: Point::splat(20.0) }, Pose::new(point(x, y), rotation)).remove(0)
    }

    fn ball(x: f64, y: f64) -> Convex {
        Convex::parts_of(&Shape::Circle { radius: 5.0 }, Pose::at(point(x, y))).remove(0)
    }

    #[test]
    fn gaps_are_exact_for_faces_corners_and_circles() {
        assert_eq!(square(0.0, 0.0, 0.0).separation(&square(5.0, 23.0, 0.0)).gap, 3.0);
        assert_eq!(square(0.0, 0.0, 0.0).separation(&square(18.0, 0.0, 0.0)).gap, -2.0);
        assert!((square(0.0, 0.0, 0.0).separation(&ball(16.0, 18.0)).gap - 5.0).abs() < 1e-9);
        assert!((ball(0.0, 0.0).separation(&ball(9.0, 12.0)).gap - 5.0).abs() < 1e-9);
    }

    #[test]
    fn a_falling_piece_is_stopped_by_what_is_below_and_not_by_what_is_beside() {
        let falling = square(0.0, -100.0, 0.0);
        let corner_up = 90.0 - 200.0_f64.sqrt();
        assert!((falling.clearance(&square(0.0, 0.0, 45.0), Point::Y).unwrap() - corner_up).abs() < 1e-6);
        assert!((ball(6.0, -50.0).clearance(&ball(0.0, 0.0), Point::Y).unwrap() - 42.0).abs() < 1e-6);
        assert_eq!(falling.clearance(&square(20.0, 0.0, 0.0), Point::Y), None);
    }

    #[test]
    fn two_squares_share_their_overlap() {
        let shared = square(0.0, 0.0, 0.0).shared_with(&square(15.0, 10.0, 0.0));
        assert_eq!(polygon::signed_area(&shared), 50.0);
    }
}
