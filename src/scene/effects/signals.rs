//! What shows that the player or the rules did something.

use super::bursts::DUST;
use super::particles::ParticleShape::*;
use super::particles::{CORAL, CREAM, Emitter, GOLD, PALE_GOLD, WHITE};
use crate::runtime::game::Signal;
use crate::runtime::geometry::Point;
use crate::runtime::prefab::{Ability, Spec};
use crate::runtime::syntax::Color;

const TEAL: Color = Color::rgb(0x2F8F9D);
const SKY: Color = Color::rgb(0x7CC4D2);
const GRASS: Color = Color::rgb(0x7DB46C);

impl Emitter<'_> {
    pub fn signal(&mut self, signal: Signal, subject: Option<&Spec>) {
        let radius = subject.map_or(0.0, Spec::reach);
        match signal {
            Signal::Launched | Signal::Fired => {
                self.spray(Cloud.spray(5, &[WHITE, CREAM], 110.0, 8.0).lasting(0.35))
            }
            Signal::UsedAbility => {
                self.ability(subject.map_or(Ability::Off, |spec| spec.behaviours.ability), radius)
            }
            Signal::Served | Signal::Grabbed => self.ring([radius + 34.0, radius], 0.3, 6.0, GOLD),
            Signal::Scored => {
                self.ring([20.0, 170.0], 0.5, 14.0, GOLD);
                self.spray(Confetti.spray(44, &[GOLD, CORAL, TEAL, GRASS], 1300.0, 9.0).lasting(1.0));
            }
            Signal::Conceded => {
                self.ring([20.0, 120.0], 0.5, 12.0, CORAL);
                self.puff(radius, CORAL);
            }
            Signal::Jumped => {
                self.at += self.gravity.normalize_or(Point::Y) * radius;
                self.spray(Cloud.spray(6, &DUST, 170.0, 8.0).towards(160.0..380.0).lasting(0.4));
            }
            Signal::Crashed => {
                self.puff(radius * 1.3, CORAL);
                self.ring([radius, radius + 70.0], 0.4, 8.0, CORAL);
            }
            Signal::Placed => {
                self.ring([14.0, 56.0], 0.35, 6.0, WHITE);
                self.spray(Glint.spray(5, &[WHITE, PALE_GOLD], 300.0, 9.0).lasting(0.4));
            }
            Signal::PutBack => self.spray(Cloud.spray(6, &[WHITE, CREAM], 150.0, 11.0).lasting(0.4)),
            Signal::Tapped => self.ring([8.0, radius.min(60.0) + 30.0], 0.3, 7.0, WHITE),
            Signal::Cut => {
                self.ring([4.0, 30.0], 0.25, 5.0, WHITE);
                self.spray(Splinter.spray(7, &[CREAM, PALE_GOLD], 240.0, 7.0).lasting(0.5));
                self.snap();
            }
            Signal::Started | Signal::Loaded | Signal::Won | Signal::Lost => {}
        }
    }

    /// At what a switch has acted on.
    pub fn switched(&mut self) {
        self.ring([12.0, 48.0], 0.4, 6.0, GOLD);
    }

    fn ability(&mut self, ability: Ability, radius: f64) {
        match ability {
            Ability::Split => {
                self.ring([radius, radius + 36.0], 0.35, 7.0, SKY);
                self.spray(Glint.spray(6, &[WHITE, SKY], 300.0, 12.0).lasting(0.5));
            }
            Ability::Boost => {
                self.spray(Cloud.spray(7, &[WHITE, PALE_GOLD], 170.0, 13.0).lasting(0.5));
                self.spray(Spark.spray(12, &[GOLD], 460.0, 13.0).lasting(0.35));
            }
            Ability::Egg => self.spray(Feather.spray(8, &[WHITE, CREAM], 300.0, 10.0).lasting(0.95)),
            Ability::Home => {
                self.ring([radius + 70.0, radius], 0.45, 7.0, GRASS);
                self.ring([radius + 40.0, radius], 0.3, 5.0, WHITE);
            }
            Ability::Explode => self.ring([radius, radius + 30.0], 0.2, 8.0, CORAL),
            Ability::Off => {}
        }
    }
}
