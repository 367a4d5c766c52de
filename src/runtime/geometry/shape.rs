use std::f64::consts::PI;

use super::{Outline, Point, Pose, Rect, direction, polygon};

const CIRCLE_SEGMENTS: u32 = 48;

/// An outline about its own origin.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box {
        size: Point,
    },
    Circle {
        radius: f64,
    },
    /// A simple polygon, concave or convex, wound either way.
    Polygon(Outline),
}

impl Shape {
    pub fn area(&self) -> f64 {
        match self {
            Self::Box { size } => size.x * size.y,
            Self::Circle { radius } => PI * radius * radius,
            Self::Polygon(points) => polygon::signed_area(points).abs(),
        }
    }

    pub fn local_bounds(&self) -> Rect {
        match self {
            Self::Box { size } => Rect::centred(Point::ZERO, *size),
            Self::Circle { radius } => Rect::centred(Point::ZERO, Point::splat(2.0 * radius)),
            Self::Polygon(points) => points.bounds(),
        }
    }

    pub fn bounds(&self, pose: Pose) -> Rect {
        match self {
            Self::Box { size } => {
                let axis = pose.axis();
                Rect::centred(pose.position, axis.abs() * size.x + axis.perp().abs() * size.y)
            }
            Self::Circle { .. } => self.local_bounds().moved(pose.position),
            Self::Polygon(points) if pose.rotation == 0.0 => points.bounds().moved(pose.position),
            Self::Polygon(_) => Rect::around(self.outline(pose)),
        }
    }

    /// The corners in the world; for a circle, enough points to look round.
    pub fn outline(&self, pose: Pose) -> Vec<Point> {
        let axis = pose.axis();
        let place = |local: Point| pose.position + axis.rotate(local);
        match self {
            Self::Box { .. } => self.local_bounds().corners().map(place).to_vec(),
            Self::Circle { radius } => (0..CIRCLE_SEGMENTS)
                .map(|i| f64::from(i) * 360.0 / f64::from(CIRCLE_SEGMENTS))
                .map(|degrees| place(direction(degrees) * *radius))
                .collect(),
            Self::Polygon(points) => points.iter().copied().map(place).collect(),
        }
    }

    /// The outline in the world, cut into convex polygons that run clockwise.
    pub fn convex_parts(&self, pose: Pose) -> Vec<Vec<Point>> {
        let Self::Polygon(points) = self else { return vec![self.outline(pose)] };
        let axis = pose.axis();
        let place =
            |part: &Vec<Point>| part.iter().map(|local| pose.position + axis.rotate(*local)).collect();
        points.convex_parts().iter().map(place).collect()
    }

    /// How far the farthest corner goes between two poses; for a round shape, its centre.
    pub fn drift(&self, from: Pose, to: Pose) -> f64 {
        let (shift, turn) = (to.position - from.position, to.axis() - from.axis());
        let moved = |corner: Point| (shift + turn.rotate(corner)).length();
        match self {
            Self::Circle { .. } => shift.length(),
            Self::Polygon(corners) if is_round(corners) => shift.length(),
            Self::Box { .. } => self.local_bounds().corners().into_iter().map(moved).fold(0.0, f64::max),
            Self::Polygon(corners) => corners.iter().copied().map(moved).fold(0.0, f64::max),
        }
    }

    /// Whether `world` lies within the shape's convex hull.
    pub fn hull_contains(&self, pose: Pose, world: Point) -> bool {
        match self {
            Self::Polygon(points) => polygon::contains(points.convex_hull(), pose.local_from_world(world)),
            _ => self.distance(pose, world) == 0.0,
        }
    }

    /// How far `world` lies outside the shape; 0 within it.
    pub fn distance(&self, pose: Pose, world: Point) -> f64 {
        let local = pose.local_from_world(world);
        match self {
            Self::Box { size } => (local.abs() - *size / 2.0).max(Point::ZERO).length(),
            Self::Circle { radius } => (local.length() - radius).max(0.0),
            Self::Polygon(points) if polygon::contains(points, local) => 0.0,
            Self::Polygon(points) => polygon::distance_to_edges(points, local),
        }
    }
}

/// Whether a polygon stands for a ball, so that it looks the same when it rocks onto its next side.
fn is_round(corners: &[Point]) -> bool {
    let radii = || corners.iter().map(|corner| corner.length());
    corners.len() >= 8 && radii().fold(f64::INFINITY, f64::min) > 0.7 * radii().fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::geometry::point;

    #[test]
    fn a_turned_plank_has_turned_bounds() {
        let plank = Shape::Box { size: point(180.0, 20.0) };
        let pose = Pose::new(point(100.0, 100.0), 90.0);
        assert_eq!(plank.bounds(pose).size(), point(20.0, 180.0));
        assert_eq!(plank.distance(pose, point(100.0, 180.0)), 0.0);
        assert_eq!(plank.distance(pose, point(130.0, 100.0)), 20.0);
    }
}
