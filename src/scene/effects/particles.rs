//! How particles fly, and their shapes.

use std::ops::Range;

use crate::runtime::geometry::{Point, Rng, direction, point};
use crate::runtime::syntax::Color;
use crate::scene::block::INK;
use crate::scene::{DrawList, Width};

pub const WHITE: Color = Color::rgb(0xFFFFFF);
pub const CREAM: Color = Color::rgb(0xFBEFD9);
pub const GOLD: Color = Color::rgb(0xF5B84A);
pub const PALE_GOLD: Color = Color::rgb(0xFDE08F);
pub const CORAL: Color = Color::rgb(0xEE6F5E);

/// The corners of the flat particles, for a radius of 1.
const SPLINTER: &[(f64, f64)] = &[(-1.0, 0.0), (-0.5, -0.26), (1.0, -0.1), (0.6, 0.26)];
const CHIP: &[(f64, f64)] = &[(-1.0, -0.2), (-0.2, -0.8), (0.9, -0.4), (0.7, 0.6), (-0.4, 0.7)];
const SLIVER: &[(f64, f64)] = &[(-0.8, -0.5), (1.0, 0.0), (-0.5, 0.55)];
const FEATHER: &[(f64, f64)] = &[(-1.0, 0.0), (-0.2, -0.38), (0.7, -0.3), (1.0, 0.0), (0.3, 0.36)];
const CONFETTI: &[(f64, f64)] = &[(-1.0, -0.55), (1.0, -0.55), (1.0, 0.55), (-1.0, 0.55)];

#[derive(Clone, Copy, PartialEq)]
pub enum ParticleShape {
    Splinter,
    Chip,
    Sliver,
    /// A four-pointed twinkle.
    Glint,
    /// A streak along its flight.
    Spark,
    Cloud,
    Feather,
    Confetti,
}

impl ParticleShape {
    pub fn spray(self, count: usize, colors: &[Color], speed: f64, size: f64) -> Spray<'_> {
        let (seconds, angles, spread) = (0.75, 0.0..360.0, [Point::ZERO; 2]);
        Spray { shape: self, count, colors, speed, size, seconds, angles, spread }
    }
}

/// Particles of one shape, thrown from a cue.
#[derive(Clone)]
pub struct Spray<'a> {
    pub shape: ParticleShape,
    pub count: usize,
    pub colors: &'a [Color],
    /// In px/s.
    pub speed: f64,
    /// A particle's radius, in px.
    pub size: f64,
    pub seconds: f64,
    /// Degrees clockwise from the right.
    pub angles: Range<f64>,
    /// They start anywhere within these two half-axes of the cue.
    pub spread: [Point; 2],
}

impl Spray<'_> {
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    pub fn towards(self, angles: Range<f64>) -> Self {
        Self { angles, ..self }
    }

    pub fn over(self, spread: [Point; 2]) -> Self {
        Self { spread, ..self }
    }
}

/// Draws what one cue has become at one age.
pub struct Emitter<'a> {
    pub list: &'a mut DrawList,
    pub rng: Rng,
    pub at: Point,
    pub age: f64,
    pub gravity: Point,
    /// No particle sinks below this.
    pub floor: f64,
}

impl Emitter<'_> {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.uniform()
    }

    pub fn spray(&mut self, spray: Spray<'_>) {
        // Per second, and as a share of gravity.
        let (drag, weight) = match spray.shape {
            ParticleShape::Splinter | ParticleShape::Chip | ParticleShape::Sliver => (2.0, 1.3),
            ParticleShape::Spark => (5.0, 0.5),
            ParticleShape::Glint => (6.0, 0.0),
            ParticleShape::Cloud => (7.0, -0.12),
            ParticleShape::Feather | ParticleShape::Confetti => (5.0, 0.25),
        };
        for index in 0..spray.count {
            // Every number is drawn even for a particle that is gone, so that the others keep theirs.
            let share = (index as f64 + self.rng.uniform()) / spray.count as f64;
            let way = direction(spray.angles.start + share * (spray.angles.end - spray.angles.start));
            let velocity = way * spray.speed * self.between(0.35, 1.0);
            let start = self.at
                + spray.spread[0] * self.between(-1.0, 1.0)
                + spray.spread[1] * self.between(-1.0, 1.0);
            let (size, life) =
                (spray.size * self.between(0.6, 1.15), self.age / (spray.seconds * self.between(0.7, 1.0)));
            let turn = direction(self.between(0.0, 360.0) + self.between(-540.0, 540.0) * self.age);
            if life >= 1.0 {
                continue;
            }
            let flown = start
                + velocity * (1.0 - libm::exp(-drag * self.age)) / drag
                + self.gravity * weight * self.age * self.age / 2.0;
            let at = point(flown.x, flown.y.min(self.floor - 2.0));
            let color = spray.colors[index % spray.colors.len()];
            let shrunk = size * ((1.0 - life) * 3.5).min(1.0);
            match spray.shape {
                ParticleShape::Splinter => self.piece(at, turn * shrunk, SPLINTER, color),
                ParticleShape::Chip => self.piece(at, turn * shrunk, CHIP, color),
                ParticleShape::Sliver => self.piece(at, turn * shrunk, SLIVER, color),
                ParticleShape::Feather => self.piece(at, turn * shrunk, FEATHER, color),
                ParticleShape::Confetti => self.fill(at, turn * shrunk, CONFETTI, color),
                ParticleShape::Glint => self.glint(at, size * direction(life * 180.0).y, color),
                ParticleShape::Spark => {
                    self.list.line([at, at - way * size * 2.0 * (1.0 - life)], Width::Level(2.5), color)
                }
                ParticleShape::Cloud => self.list.disc(
                    at,
                    Width::Level(size * (0.45 + life * 5.0).min(1.0) * (1.0 - life * life * life)),
                    color,
                ),
            }
        }
    }

    /// `axis` turns and scales `corners`.
    fn fill(&mut self, at: Point, axis: Point, corners: &[(f64, f64)], color: Color) {
        self.list.convex(placed(at, axis, corners), color);
    }

    /// With the art's outline.
    fn piece(&mut self, at: Point, axis: Point, corners: &[(f64, f64)], color: Color) {
        self.fill(at, axis, corners, color);
        let width = Width::Level((axis.length() / 4.0).min(1.2));
        self.list.outline(placed(at, axis, corners), width, INK);
    }

    fn glint(&mut self, at: Point, radius: f64, color: Color) {
        for axis in [Point::X, Point::Y] {
            self.fill(at, axis * radius, &[(-1.0, 0.0), (0.0, -0.3), (1.0, 0.0), (0.0, 0.3)], color);
        }
    }

    /// A circle that goes from one radius to another, and thins away.
    pub fn ring(&mut self, radii: [f64; 2], seconds: f64, width: f64, color: Color) {
        let life = self.age / seconds;
        if life < 1.0 {
            let radius = radii[1] + (radii[0] - radii[1]) * libm::pow(1.0 - life, 4.0);
            let points: Vec<_> =
                (0..48).map(|index| self.at + direction(7.5 * f64::from(index)) * radius).collect();
            self.list.outline(points, Width::Level(width * (1.0 - life)), color);
        }
    }

    /// A burst with points, which swells and is gone.
    pub fn star(&mut self, radius: f64, seconds: f64, color: Color) {
        const POINTS: u32 = 9;
        let (life, turn) = (self.age / seconds, self.between(0.0, 360.0));
        if life >= 1.0 {
            return;
        }
        let radius = radius * (0.6 + 1.6 * life).min(1.0) * (1.0 - libm::pow(life, 4.0));
        self.list.disc(self.at, Width::Level(radius * 0.56), color);
        for index in 0..POINTS {
            let axis =
                direction(turn + f64::from(index * 360 / POINTS)) * radius * [1.0, 0.8][index as usize % 2];
            self.fill(self.at, axis, &[(0.0, 0.0), (0.5, -0.22), (1.0, 0.0), (0.5, 0.22)], color);
        }
    }
}

fn placed(at: Point, axis: Point, corners: &[(f64, f64)]) -> Vec<Point> {
    corners.iter().map(|&(x, y)| at + axis.rotate(point(x, y))).collect()
}
