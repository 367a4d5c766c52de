//! Every conversion between the level (pixels, y down, degrees clockwise) and rapier (metres,
//! y up, radians counter-clockwise).

use rapier2d::math::{Pose as EnginePose, Rotation, Vector};

use crate::runtime::geometry::{Point, Pose, direction, point};

pub const PIXELS_PER_METRE: f64 = 50.0;
pub const STEPS_PER_SECOND: u32 = 60;
pub const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// The fastest that rapier lets a body move, in px/s, and turn, in degrees/s.
pub const MAX_SPEED: f64 = 20_000.0;
pub const MAX_SPIN: f64 = 2700.0;

/// The mass of `area` square pixels at a density in kg/m².
pub fn mass_in_kg(area: f64, density: f64) -> f64 {
    density * area / (PIXELS_PER_METRE * PIXELS_PER_METRE)
}

pub fn length_to_engine(pixels: f64) -> f32 {
    (pixels / PIXELS_PER_METRE) as f32
}

pub fn length_from_engine(metres: f32) -> f64 {
    f64::from(metres) * PIXELS_PER_METRE
}

/// For positions, velocities, accelerations and impulses alike.
pub fn vector_to_engine(pixels: Point) -> Vector {
    Vector::new(length_to_engine(pixels.x), length_to_engine(-pixels.y))
}

pub fn vector_from_engine(metres: Vector) -> Point {
    // Subtracting from zero, unlike negating, never gives -0.
    point(length_from_engine(metres.x), 0.0 - length_from_engine(metres.y))
}

/// For angles and spins alike.
pub fn angle_to_engine(degrees: f64) -> f32 {
    -degrees.to_radians() as f32
}

pub fn angle_from_engine(radians: f32) -> f64 {
    0.0 - f64::from(radians).to_degrees()
}

pub fn pose_to_engine(pose: Pose) -> EnginePose {
    let axis = direction(-pose.rotation);
    let rotation = Rotation::from_cos_sin_unchecked(axis.x as f32, axis.y as f32);
    EnginePose::from_parts(vector_to_engine(pose.position), rotation)
}

pub fn pose_from_engine(pose: &EnginePose) -> Pose {
    let radians = libm::atan2(f64::from(pose.rotation.im), f64::from(pose.rotation.re));
    Pose::new(vector_from_engine(pose.translation), 0.0 - radians.to_degrees())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn down_on_screen_is_negative_y_in_the_engine() {
        assert_eq!(vector_to_engine(point(100.0, 50.0)), Vector::new(2.0, -1.0));
    }

    #[test]
    fn clockwise_on_screen_is_a_negative_angle_in_the_engine() {
        assert_eq!(angle_to_engine(90.0), -std::f32::consts::FRAC_PI_2);
        let turned = pose_to_engine(Pose::new(Point::ZERO, 90.0)) * Vector::X;
        assert_eq!(vector_from_engine(turned), point(0.0, 50.0));
    }

    #[test]
    fn poses_and_spins_survive_the_round_trip() {
        for rotation in [-170.0, -33.3, 0.0, 45.0, 179.0] {
            let pose = Pose::new(point(1234.56, -78.9), rotation);
            let back = pose_from_engine(&pose_to_engine(pose));
            assert!(back.position.distance(pose.position) < 1e-3);
            assert!((back.rotation - rotation).abs() < 1e-4);
            assert!((angle_from_engine(angle_to_engine(rotation)) - rotation).abs() < 1e-4);
        }
    }

    #[test]
    fn a_fifty_pixel_box_is_a_square_metre() {
        assert_eq!(mass_in_kg(50.0 * 50.0, 3.0), 3.0);
    }
}
