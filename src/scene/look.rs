//! How an object's state shows in its picture.

use crate::runtime::game::{AnimationState, Drive, Gait};
use crate::runtime::syntax::Color;

/// The fraction of green and blue that is left at full alarm.
const ALARMED: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Damage {
    Whole,
    Hurt,
    Battered,
}

impl Damage {
    pub fn at(health_fraction: f64) -> Self {
        match health_fraction * 3.0 {
            ..1.0 => Self::Battered,
            ..2.0 => Self::Hurt,
            _ => Self::Whole,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub damage: Damage,
    pub animation: AnimationState,
    pub has_eyes_shut: bool,
    pub scale: f64,
    pub drive: Drive,
}

impl Look {
    /// As it is placed: whole, calm and still.
    pub const PLACED: Self = Self {
        damage: Damage::Whole,
        animation: AnimationState { gait: Gait::Standing, is_reversed: false, alarm: 0.0 },
        has_eyes_shut: false,
        scale: 1.0,
        drive: Drive { is_stopped: false, is_reversed: false },
    };

    pub fn tint(self) -> Color {
        let left = (255.0 * (1.0 - self.animation.alarm * (1.0 - ALARMED))) as u8;
        Color([u8::MAX, left, left, u8::MAX])
    }
}
