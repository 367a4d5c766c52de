//! Points, poses and shapes, in pixels with y down and clockwise turns.

mod convex;
pub mod polygon;
mod pose;
mod rect;
mod shape;

pub use convex::Convex;
pub use glam::{DVec2 as Point, dvec2 as point};
pub use pose::{Pose, direction, normal_degrees};
pub use rect::Rect;
pub use shape::Shape;
