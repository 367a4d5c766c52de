//! The slingshot as a thing: how a pull becomes a launch, and how it looks.

use std::sync::Arc;

use crate::runtime::game::{Bearing, Prop};
use crate::runtime::geometry::{Point, Pose, Rect, direction, point};
use crate::runtime::level::{Settings, Shot};
use crate::runtime::prefab::Spec;

const GRAB_RADIUS: f64 = 50.0;
/// The pull that the fork is drawn for.
const USUAL_PULL: f64 = 90.0;
const SHORTEST_PULL: f64 = 10.0;
const SMALLEST_FORK: f64 = 0.75;
/// Launch speed in px/s for each pixel of pull.
pub const SPEED_PER_PULL: f64 = 10.0;
const CURVE_DOTS: u32 = 12;
const CURVE_DOT_SECONDS: f64 = 0.07;

/// The fork's picture and the ends of its prongs, relative to the anchor.
const FORK: Rect = Rect { min: point(-40.0, -30.0), max: point(40.0, 120.0) };
const BACK_PRONG: Point = point(18.0, -4.0);
const FRONT_PRONG: Point = point(-18.0, -4.0);
const MOST_BIRDS_SHOWN: usize = 8;

#[derive(Clone, Copy)]
pub struct Sling {
    pub anchor: Point,
    gravity: Point,
    full_pull: f64,
}

impl Sling {
    pub fn new(settings: &Settings) -> Self {
        Self { anchor: settings.sling, gravity: settings.gravity, full_pull: settings.sling_pull }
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
        (USUAL_PULL * shot.power >= SHORTEST_PULL).then(|| (self.anchor + pull, -SPEED_PER_PULL * pull))
    }

    /// The fork, its bands, the bird in it, those in line behind it, and the aiming curve.
    pub fn props(self, loaded: Option<&Arc<Spec>>, waiting: &[Arc<Spec>], aim: Option<Shot>) -> Vec<Prop> {
        let pull = aim.map_or(Point::ZERO, |shot| self.pull_of(shot));
        let radius = loaded.map_or(0.0, |bird| bird.shape.local_bounds().size().x / 2.0);
        // The bands meet behind a drawn bird, and hang slack in an empty fork.
        let pouch =
            self.anchor + pull + pull.try_normalize().map_or(point(0.0, 4.0), |back| back * (radius - 3.0));
        let band = |prong: Point| Prop::Band {
            from: self.anchor + prong * self.scale(),
            to: pouch,
            width: 6.0 - 2.0 * pull.length() / self.full_pull,
        };
        let fork = |file: &'static str| Prop::Scenery {
            file,
            area: Rect { min: FORK.min * self.scale(), max: FORK.max * self.scale() }.moved(self.anchor),
        };

        let mut props: Vec<Prop> = self.queue(waiting).collect();
        props.extend([fork("sling-back.svg"), band(BACK_PRONG)]);
        let facing = aim.filter(|shot| self.launch(*shot).is_some()).map_or(0.0, |shot| -shot.angle);
        let bird = loaded.map(|spec| Prop::Figure {
            spec: spec.clone(),
            pose: Pose::new(self.anchor + pull, facing),
            bearing: Bearing::default(),
            opacity: 1.0,
        });
        if aim.is_some() {
            props.extend(bird.into_iter().chain([band(FRONT_PRONG), fork("sling-front.svg")]));
        } else {
            props.extend([band(FRONT_PRONG), fork("sling-front.svg")].into_iter().chain(bird));
        }
        let fall = loaded.map_or(1.0, |bird| bird.does.gravity_scale);
        props.extend(aim.into_iter().flat_map(|shot| self.curve(shot, fall)));
        props
    }

    fn pull_of(self, shot: Shot) -> Point {
        -self.full_pull * shot.power * direction(-shot.angle)
    }

    fn scale(self) -> f64 {
        (self.full_pull / USUAL_PULL).clamp(SMALLEST_FORK, 1.0)
    }

    fn queue(self, waiting: &[Arc<Spec>]) -> impl Iterator<Item = Prop> {
        let mut right = self.anchor + point(-30.0, FORK.max.y * self.scale());
        waiting.iter().take(MOST_BIRDS_SHOWN).map(move |spec| {
            let bounds = spec.shape.local_bounds();
            let pose = Pose::at(right - bounds.max);
            right.x -= bounds.size().x + 8.0;
            Prop::Figure { spec: spec.clone(), pose, bearing: Bearing::default(), opacity: 1.0 }
        })
    }

    fn curve(self, shot: Shot, gravity_scale: f64) -> impl Iterator<Item = Prop> {
        self.launch(shot).into_iter().flat_map(move |(start, velocity)| {
            (1..=CURVE_DOTS).map(move |dot| {
                let t = f64::from(dot) * CURVE_DOT_SECONDS;
                let at = start + velocity * t + self.gravity * gravity_scale * t * t / 2.0;
                Prop::Dot { at, radius: 5.0 - 0.2 * f64::from(dot) }
            })
        })
    }
}
