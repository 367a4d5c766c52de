use crate::geometry::Point;
use crate::level::Shot;

/// Something that the player does. What it means is up to the rule set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Press(Point),
    Drag(Point),
    Release(Point),
    /// Space, with the pointer here.
    Trigger(Point),
    /// Draws the slingshot exactly so, without letting go.
    Aim(Shot),
    /// An exact shot, as a script or a solution gives it.
    Shoot(Shot),
}
