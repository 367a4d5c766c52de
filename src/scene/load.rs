//! The load view: each block coloured by the force that it carries.

use super::block::INK;
use super::{DrawList, PoseOf, Width};
use crate::runtime::game::World;
use crate::runtime::physics::BodyKind;
use crate::runtime::syntax::Color;

/// Dark violet at 0 to yellow at 1, evenly brighter, so that it reads without colour too.
pub fn viridis(fraction: f64) -> Color {
    const STOPS: [u32; 9] =
        [0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725];
    let place = fraction.clamp(0.0, 1.0) * 8.0;
    let index = (place as usize).min(7);
    let [from, to] = [STOPS[index], STOPS[index + 1]].map(|hex| Color::rgb(hex).0.map(f64::from));
    Color([0, 1, 2, 3].map(|channel| {
        (from[channel] + (to[channel] - from[channel]) * (place - index as f64)).round() as u8
    }))
}

impl DrawList {
    /// Returns the greatest load in view, in newtons, which is the yellow end of the scale.
    pub fn loads(&mut self, world: &World, pose_of: PoseOf<'_>) -> f64 {
        let seen = world
            .living()
            .filter(|(_, body)| body.kind() == BodyKind::Dynamic && body.bounds().intersects(self.visible));
        let loaded: Vec<_> =
            seen.map(|(entity, body)| (body, world.physics().load_on(entity.body))).collect();
        let greatest = loaded.iter().map(|(_, load)| *load).fold(0.0, f64::max);
        for (body, load) in loaded {
            for shape in body.collider_shapes() {
                let corners = shape.outline(pose_of(body));
                self.convex(corners.clone(), viridis(load / greatest.max(1e-9)));
                self.outline(corners, Width::Screen(1.5), INK);
            }
        }
        greatest
    }
}
