//! How an object's state shows in its picture.

use super::draw_list::UNTINTED;
use super::{Damage, Picture};
use crate::runtime::game::{AnimationState, Gait};
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::Color;

/// The fraction of green and blue that is left at full alarm.
const ALARMED: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub damage: Damage,
    pub animation: AnimationState,
    pub has_eyes_shut: bool,
    pub scale: f64,
}

impl Look {
    /// As it is placed: whole, calm and still.
    pub const PLACED: Self = Self {
        damage: Damage::Whole,
        animation: AnimationState { gait: Gait::Standing, is_reversed: false, alarm: 0.0 },
        has_eyes_shut: false,
        scale: 1.0,
    };

    /// `seconds` into the game.
    pub fn picture(self, spec: &Spec, seconds: f64) -> Picture {
        let behaviours = &*spec.behaviours;
        let frame = || {
            behaviours.frames.get((seconds * behaviours.frame_rate) as usize % behaviours.frames.len().max(1))
        };
        let sprite = match self.animation.gait {
            Gait::Standing => spec.sprite.as_ref().or(behaviours.frames.first()),
            Gait::Airborne => behaviours.jump_sprite.as_ref().or_else(frame),
            Gait::Moving => frame(),
        };
        Picture::Body {
            shape: spec.shape.clone(),
            material: spec.material.clone(),
            sprite: sprite.or(spec.sprite.as_ref()).cloned(),
            layout: spec.layout,
            mirror: spec.mirror != self.animation.is_reversed,
            damage: self.damage,
            has_eyes_shut: self.has_eyes_shut,
        }
    }

    pub fn tint(self) -> Color {
        let Color([red, _, _, opacity]) = UNTINTED;
        let left = (255.0 * (1.0 - self.animation.alarm * (1.0 - ALARMED))) as u8;
        Color([red, left, left, opacity])
    }
}
