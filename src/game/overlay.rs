//! What a rule set shows beside the bodies, as plain data for whoever draws.

use std::sync::Arc;

use crate::geometry::{Point, Pose, Rect};
use crate::prefab::Spec;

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
    pub hint: String,
}
