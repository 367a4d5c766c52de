use super::EntityId;
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::Shot;

/// Something that the player does. What it means is up to the rule set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Press(Point),
    Drag(Point),
    Release(Point),
    /// Space, with the pointer here.
    Trigger(Point),
    /// The pointer is here, pressed or not.
    Point(Point),
    /// The direction keys that are held, with each part −1, 0 or 1.
    Steer(Point),
    /// Draws the slingshot exactly so, without letting go.
    Aim(Shot),
    /// An exact shot, as a script or a solution gives it.
    Shoot(Shot),
    /// Of a piece, by its index in the tray. While the world stands still, a placed piece can be placed anew.
    Place(usize, Pose),
    PutBack(usize),
    /// Starts a world that stands still.
    Go,
    Tap(EntityId),
    /// Of a joint, by its index in the level.
    Cut(u32),
}

impl Action {
    pub fn is_move(self) -> bool {
        matches!(self, Self::Shoot(_) | Self::Place(..) | Self::Tap(_) | Self::Cut(_))
    }
}

/// `None` for a place that is not finite, or so far out that the physics could not hold it.
pub fn within_reach(at: impl Into<Point>) -> Option<Point> {
    Some(at.into()).filter(|at| at.abs().cmple(Point::splat(1e7)).all())
}
