//! What a rule set shows beside the bodies, as plain data for whoever draws.

use std::sync::Arc;

use super::{EntityId, Sling};
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::Shot;
use crate::runtime::prefab::Spec;

/// Something in the world that is not a body.
#[derive(Clone, Debug)]
pub enum Prop {
    Slingshot {
        sling: Sling,
        loaded: Option<Arc<Spec>>,
        /// The birds in line behind it, next first.
        waiting: Vec<Arc<Spec>>,
        /// The shot that is drawn.
        aim: Option<Shot>,
    },
    /// A tray piece that has been placed, in a world that has yet to start.
    Piece { spec: Arc<Spec>, pose: Pose },
    /// A recorded runner, at the present step.
    Rival { spec: Arc<Spec>, pose: Pose, animation: AnimationState },
    /// All the places of a recorded run.
    Track(Vec<Point>),
    /// The player pulls a body by `from`, towards `to`.
    Pull { from: Point, to: Point },
}

/// A body that the camera keeps in sight.
#[derive(Clone, Copy, Debug)]
pub struct Follow {
    pub body: EntityId,
    /// Where it is, or was last.
    pub at: Point,
    /// The part of the player's first view that it is kept within.
    pub zone: Rect,
}

impl Follow {
    /// How far the view has to move for a body that is `at` a point.
    pub fn offset(self, at: Point) -> Point {
        at - at.clamp(self.zone.min, self.zone.max)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    Standing,
    Moving,
    Airborne,
}

/// What an object is doing, as far as its picture shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnimationState {
    pub gait: Gait,
    /// It has turned round from the way that it was placed.
    pub is_reversed: bool,
    /// From 0 when its quarry is far to 1 when it is on top of it.
    pub alarm: f64,
}
