//! What the pointer and the keys are in the middle of.

use egui::Pos2;

use crate::runtime::geometry::Point;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Grip {
    #[default]
    Off,
    Playing,
    /// It drags the view, and was last here.
    Looking(Pos2),
}

#[derive(Default)]
pub struct Controls {
    pub grip: Grip,
    /// From the pointer to the bird, when that was picked up from beside it.
    pub offset: Point,
    /// The pointer's place in the level.
    pub pointer_at: Option<Point>,
    /// The keys that were last held, until the pointer moves.
    pub keys: Option<Point>,
}
