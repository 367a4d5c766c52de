//! What a rule set shows beside the bodies, as plain data for whoever draws.

use std::sync::Arc;

use super::EntityId;
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::prefab::Spec;

/// Something to draw in the world that is no body. Later ones go on top.
#[derive(Clone, Debug, PartialEq)]
pub enum Prop {
    /// A picture from `assets/`.
    Scenery {
        file: &'static str,
        area: Rect,
    },
    /// A prefab that is not in play, such as a waiting bird.
    Figure {
        spec: Arc<Spec>,
        pose: Pose,
        bearing: Bearing,
        opacity: f32,
    },
    Band {
        from: Point,
        to: Point,
        width: f64,
    },
    /// A dot of an aiming curve.
    Dot {
        at: Point,
        radius: f64,
    },
}

/// What to tell the player.
#[derive(Clone, Debug, Default)]
pub struct Status {
    /// What is left to play with, next first.
    pub supplies: Vec<Arc<Spec>>,
    /// Words beside the supplies.
    pub supplies_note: String,
    /// The score or the time, in large type.
    pub headline: String,
    pub gauge: Option<Gauge>,
    /// What the game waits for, or what has just happened, over the middle of the view.
    pub message: String,
    /// Under the verdict, once there is one.
    pub epilogue: String,
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge {
    pub label: &'static str,
    /// From 0, empty, to 1.
    pub share: f64,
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
pub struct Bearing {
    pub gait: Gait,
    /// It has turned round from the way that it was placed.
    pub is_reversed: bool,
    /// From 0, calm, to 1, upon its quarry.
    pub alarm: f64,
}
