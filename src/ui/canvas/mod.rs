//! A level on screen: the camera, the painter, the pointer and the overlays.

mod atlas;
mod camera;
mod marks;
mod overlays;
mod painter;
mod pointer;
mod stipple;

pub use camera::{Camera, Viewport};
pub use marks::Marks;
pub use overlays::{OverlayCommand, Overlays, scale_ui};
pub use painter::{ScenePainter, color32};
pub use pointer::{PointerEvent, allocate, navigate, pointer_events};
pub use stipple::Stipple;
