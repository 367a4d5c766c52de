use serde::{Deserialize, Serialize};

use super::{Point, point};

/// Where something is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Point,
    /// Degrees clockwise.
    pub rotation: f64,
}

impl Pose {
    pub fn new(position: Point, rotation: f64) -> Self {
        Self { position, rotation }
    }

    pub fn at(position: Point) -> Self {
        Self::new(position, 0.0)
    }

    /// The local x axis, seen from the world.
    pub fn axis(self) -> Point {
        direction(self.rotation)
    }

    pub fn world_from_local(self, local: Point) -> Point {
        self.position + self.axis().rotate(local)
    }

    pub fn local_from_world(self, world: Point) -> Point {
        direction(-self.rotation).rotate(world - self.position)
    }

    pub fn moved(self, by: Point) -> Self {
        Self::new(self.position + by, self.rotation)
    }

    pub fn turned_about(self, pivot: Point, degrees: f64) -> Self {
        let position = pivot + direction(degrees).rotate(self.position - pivot);
        Self::new(position, self.rotation + degrees)
    }
}

/// The unit vector `degrees` clockwise from the x axis.
///
/// Exact at quarter turns, and from `libm` elsewhere so that every platform gets the same bits.
pub fn direction(degrees: f64) -> Point {
    let degrees = normal_degrees(degrees);
    match degrees {
        0.0 => Point::X,
        90.0 => Point::Y,
        180.0 => Point::NEG_X,
        -90.0 => Point::NEG_Y,
        _ => {
            let (sin, cos) = libm::sincos(degrees.to_radians());
            point(cos, sin)
        }
    }
}

/// The inverse of [`direction`], with the same bits on every platform.
pub fn heading(way: Point) -> f64 {
    libm::atan2(way.y, way.x).to_degrees()
}

/// The same angle within (-180, 180].
pub fn normal_degrees(degrees: f64) -> f64 {
    if degrees > -180.0 && degrees <= 180.0 {
        return degrees;
    }
    let turned = degrees.rem_euclid(360.0);
    if turned > 180.0 { turned - 360.0 } else { turned }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_clockwise_points_down() {
        let pose = Pose::new(point(10.0, 20.0), 90.0);
        assert_eq!(pose.world_from_local(point(5.0, 0.0)), point(10.0, 25.0));
        assert_eq!(pose.local_from_world(point(10.0, 25.0)), point(5.0, 0.0));
    }

    #[test]
    fn angles_wrap_into_a_half_turn_either_way() {
        assert_eq!(normal_degrees(270.0), -90.0);
        assert_eq!(normal_degrees(-180.0), 180.0);
        assert_eq!(normal_degrees(725.0), 5.0);
    }
}
