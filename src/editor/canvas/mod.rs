//! The level on screen: the camera, drawing, and the pointer's way to the tools.

mod atlas;
mod camera;
mod controls;
mod editing;
mod machinery;
mod marks;
mod overlays;
mod painter;
mod pointer;
mod stipple;
mod verdicts;

pub use camera::{Camera, Viewport};
pub use editing::{DraggedFromPalette, EditCanvas};
pub use marks::Marks;
pub use overlays::{Overlays, overlays_ui, scale_ui};
pub use painter::{ScenePainter, color32};
pub use pointer::{PointerEvent, allocate, navigate, pointer_events};
