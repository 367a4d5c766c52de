//! The slingshot itself: how a pull becomes a launch.

use crate::runtime::geometry::{Point, direction};
use crate::runtime::level::{Settings, Shot};

pub const GRAB_RADIUS: f64 = 50.0;
/// A weaker shot is cancelled, whatever the full pull: it is 10 px of the usual 90.
pub const USUAL_PULL: f64 = 90.0;
pub const MIN_PULL: f64 = 10.0;
/// Launch speed in px/s for each pixel of pull.
pub const SPEED_PER_PULL: f64 = 10.0;

impl Shot {
    /// Whether letting go puts the bird back.
    pub(crate) fn is_too_weak(self) -> bool {
        USUAL_PULL * self.power < MIN_PULL
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sling {
    pub anchor: Point,
    pub gravity: Point,
    pub full_pull: f64,
    /// The seconds of flight that the aiming dots show.
    pub preview: f64,
}

impl Sling {
    pub fn new(settings: &Settings) -> Self {
        Self {
            anchor: settings.sling,
            gravity: settings.gravity,
            full_pull: settings.sling_pull,
            preview: settings.mechanics.aim_preview,
        }
    }

    pub fn is_within_reach(self, pointer: Point) -> bool {
        pointer.distance(self.anchor) <= GRAB_RADIUS
    }

    /// The shot that pulling to `pointer` aims, rounded so that it can be written down exactly.
    pub fn shot_towards(self, pointer: Point) -> Shot {
        let pull = pointer - self.anchor;
        let angle = libm::atan2(pull.y, -pull.x).to_degrees();
        let power = (pull.length() / self.full_pull).min(1.0);
        Shot::new((angle * 10.0).round() / 10.0 + 0.0, (power * 1000.0).round() / 1000.0)
    }

    /// Where the bird starts and how fast, or `None` for a pull so short that it is cancelled.
    pub fn launch(self, shot: Shot) -> Option<(Point, Point)> {
        let pull = self.pull_of(shot);
        (!shot.is_too_weak()).then(|| (self.anchor + pull, -SPEED_PER_PULL * pull))
    }

    /// From the anchor to the drawn bird.
    pub fn pull_of(self, shot: Shot) -> Point {
        -self.full_pull * shot.power * direction(-shot.angle)
    }
}
