//! Where a sprite is drawn, and what part of its picture.

use crate::runtime::geometry::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteLayout {
    /// With a side of 0, it fills the shape.
    pub sprite_size: Point,
    pub sprite_offset: Point,
    /// In the picture's pixels. With no area, all of it.
    pub sprite_region: Rect,
    pub pixelated: bool,
}

impl SpriteLayout {
    pub const PLAIN: Self = Self {
        sprite_size: Point::ZERO,
        sprite_offset: Point::ZERO,
        sprite_region: Rect { min: Point::ZERO, max: Point::ZERO },
        pixelated: false,
    };

    pub fn region(&self) -> Option<Rect> {
        (self.sprite_region.size().min_element() > 0.0).then_some(self.sprite_region)
    }

    /// About the object's position. `filled` is what it covers with no size of its own.
    pub fn area(&self, filled: Rect, is_mirrored: bool) -> Rect {
        let offset = self.sprite_offset * Point::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
        if self.sprite_size.min_element() > 0.0 {
            Rect::centred(offset, self.sprite_size)
        } else {
            filled.moved(offset)
        }
    }
}
