//! What flies off a hit, a break and a blast.

use super::particles::ParticleShape::{self, *};
use super::particles::{CORAL, CREAM, Emitter, GOLD, PALE_GOLD, Spray, WHITE};
use crate::runtime::geometry::{Point, direction};
use crate::runtime::prefab::{Particles, Spec};
use crate::runtime::syntax::Color;

pub const DUST: [Color; 2] = [Color::rgb(0xEADBC0), Color::rgb(0xF7EEDC)];
const SMOKE: [Color; 3] = [Color::rgb(0x857B8E), Color::rgb(0xA59CAB), Color::rgb(0xCBC4CE)];
/// A softer hit is only heard.
const LEAST_FORCE_SEEN: f64 = 0.18;

/// Its material's three tones, opaque.
fn tones_of(spec: &Spec) -> [Color; 3] {
    let look = &spec.material.appearance;
    [Some(look.color), look.light, look.shade].map(|tone| tone.unwrap_or(look.color).with_opacity(1.0))
}

/// An acorn that is shot has no feathers, unless it asks for them.
fn effect_of(spec: &Spec) -> Particles {
    match spec.effect() {
        Particles::Feathers
            if spec.named_effect().is_none() && crate::playback::words::noun_of(spec) != "bird" =>
        {
            Particles::Dust
        }
        effect => effect,
    }
}

impl Emitter<'_> {
    pub fn hit(&mut self, spec: &Spec, force: f64) {
        if force < LEAST_FORCE_SEEN {
            return;
        }
        let (tones, count, speed) = (tones_of(spec), (1.5 + 5.0 * force) as usize, 140.0 + 260.0 * force);
        let pieces = |shape: ParticleShape, size| shape.spray(count, &tones, speed, size).lasting(0.5);
        match effect_of(spec) {
            Particles::Splinters => self.spray(pieces(Splinter, 8.0)),
            Particles::Chips => self.spray(pieces(Chip, 4.5)),
            Particles::Glints => self.spray(Glint.spray(count, &[WHITE], speed, 9.0).lasting(0.4)),
            Particles::Sparks => {
                self.spray(Spark.spray(count + 2, &[GOLD, WHITE], 1.5 * speed, 8.0).lasting(0.3))
            }
            Particles::Dust => {
                let spray = Cloud.spray(count + 2, &DUST, speed * 0.8, 6.0 + 9.0 * force).lasting(0.55);
                self.spray(spray.towards(170.0..370.0));
            }
            Particles::Puff => self.spray(Glint.spray(count, &[GOLD], speed, 8.0).lasting(0.4)),
            Particles::Feathers => {
                self.spray(Spray { count: count / 2, ..pieces(Feather, 8.0).lasting(0.9) })
            }
            Particles::Auto | Particles::Off => {}
        }
    }

    /// All over the place where it was.
    pub fn breakage(&mut self, spec: &Spec, rotation: f64) {
        let (tones, half, axis) =
            (tones_of(spec), spec.shape.local_bounds().size() / 2.0, direction(rotation));
        let spread = [axis * half.x * 0.8, axis.perp() * half.y * 0.8];
        let count = (spec.shape.area().sqrt() / 4.0).clamp(5.0, 20.0) as usize;
        let pieces =
            |shape: ParticleShape, size| shape.spray(count, &tones, 260.0, size).over(spread).lasting(0.85);
        let clouds = |colors, size| Cloud.spray(count / 2, colors, 90.0, size).over(spread).lasting(0.45);
        match effect_of(spec) {
            Particles::Splinters => {
                self.spray(clouds(&DUST, 12.0));
                self.spray(pieces(Splinter, 14.0));
            }
            Particles::Chips => {
                self.spray(clouds(&SMOKE[2..], 14.0));
                self.spray(pieces(Chip, 8.5));
            }
            Particles::Glints => {
                self.spray(pieces(Sliver, 9.0));
                self.spray(Glint.spray(count / 2, &[WHITE], 240.0, 13.0).over(spread).lasting(0.6));
            }
            Particles::Sparks => {
                self.spray(Spray { count: count / 2, ..pieces(Chip, 7.0) });
                self.spray(Spark.spray(count, &[GOLD, WHITE], 520.0, 10.0).over(spread).lasting(0.35));
            }
            Particles::Dust => self.spray(Spray { count, ..clouds(&tones, 13.0).lasting(0.7) }),
            Particles::Puff => self.puff(half.max_element(), tones[1]),
            Particles::Feathers => self.spray(pieces(Feather, 9.0).lasting(0.95)),
            Particles::Auto | Particles::Off => {}
        }
    }

    pub fn puff(&mut self, radius: f64, tone: Color) {
        let radius = radius.clamp(12.0, 80.0);
        let within = [Point::X, Point::Y].map(|axis| axis * radius * 0.35);
        self.spray(Cloud.spray(8, &[tone], radius * 11.0, radius * 0.8).over(within).lasting(0.7));
        self.spray(Cloud.spray(8, &[WHITE, CREAM], radius * 8.0, radius * 0.72).over(within).lasting(0.62));
        self.spray(Glint.spray(5, &[GOLD], radius * 20.0, 11.0).lasting(0.6));
    }

    pub fn blast(&mut self, reach: f64, has_flash: bool) {
        let size = reach.min(400.0);
        self.spray(Cloud.spray(14, &SMOKE, size * 4.6, size * 0.2).lasting(0.95));
        self.spray(Cloud.spray(9, &[CORAL, GOLD], size * 3.4, size * 0.2).lasting(0.42));
        self.ring([reach * 0.2, reach], 0.45, 14.0, WHITE);
        self.spray(Spark.spray(12, &[GOLD, PALE_GOLD], size * 6.0, 14.0).lasting(0.45));
        if has_flash {
            self.star(size * 0.72, 0.2, GOLD);
            self.star(size * 0.48, 0.17, CREAM);
        }
    }

    pub fn snap(&mut self) {
        self.spray(Spark.spray(7, &[WHITE, GOLD], 320.0, 8.0).lasting(0.3));
    }

    pub fn pickup(&mut self) {
        self.ring([10.0, 42.0], 0.35, 7.0, PALE_GOLD);
        self.spray(Glint.spray(8, &[GOLD, WHITE], 330.0, 11.0).lasting(0.55));
    }

    pub fn bite(&mut self) {
        self.ring([8.0, 30.0], 0.25, 5.0, WHITE);
        self.spray(Cloud.spray(8, &[CORAL, Color::rgb(0xC8475A)], 280.0, 5.0).lasting(0.45));
    }
}
