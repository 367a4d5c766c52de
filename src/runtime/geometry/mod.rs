//! Points, poses and shapes, in pixels with y down and clockwise turns.

mod convex;
mod outline;
pub mod polygon;
mod pose;
mod rect;
mod rect_index;
mod rng;
mod shape;
pub mod shatter;
pub mod spline;

pub use convex::Convex;
pub use glam::{DVec2 as Point, dvec2 as point};
pub use outline::Outline;
pub use pose::{Pose, direction, heading, normal_degrees};
pub use rect::Rect;
pub use rect_index::RectIndex;
pub use rng::Rng;
pub use shape::Shape;
