//! How an object's state shows in its picture.

use super::draw_list::UNTINTED;
use super::{Damage, Picture};
use crate::runtime::game::{Bearing, Gait};
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::Color;

/// The fraction of green and blue that is left at full alarm.
const ALARMED: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub damage: Damage,
    pub bearing: Bearing,
}

impl Look {
    /// As it is placed: whole, calm and still.
    pub const PLACED: Self = Self {
        damage: Damage::Whole,
        bearing: Bearing { gait: Gait::Standing, is_reversed: false, alarm: 0.0 },
    };

    /// `seconds` into the game.
    pub fn picture(self, spec: &Spec, seconds: f64) -> Picture {
        let does = &*spec.does;
        let frame = || does.frames.get((seconds * does.frame_rate) as usize % does.frames.len().max(1));
        let sprite = match self.bearing.gait {
            Gait::Standing => spec.sprite.as_ref().or(does.frames.first()),
            Gait::Airborne => does.jump_sprite.as_ref().or_else(frame),
            Gait::Moving => frame(),
        };
        Picture::Body {
            shape: spec.shape.clone(),
            material: spec.material.clone(),
            sprite: sprite.or(spec.sprite.as_ref()).cloned(),
            mirror: spec.mirror != self.bearing.is_reversed,
            damage: self.damage,
        }
    }

    pub fn tint(self) -> Color {
        let Color([red, _, _, opacity]) = UNTINTED;
        let left = (255.0 * (1.0 - self.bearing.alarm * (1.0 - ALARMED))) as u8;
        Color([red, left, left, opacity])
    }
}
