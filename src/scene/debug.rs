//! The debug view: what the physics world sees, read from its colliders.

use super::{DrawList, Item, Width};
use crate::game::World;
use crate::geometry::{Pose, Shape, point};
use crate::notation::Color;
use crate::physics::{Body, BodyKind};

const AWAKE: Color = Color::rgb(0x4CE07A);
const ASLEEP: Color = Color::rgb(0x58A6FF);
const STATIC: Color = Color::rgb(0xFFA033);
const KINEMATIC: Color = Color::rgb(0xFF5CE6);
const VEIL: Color = Color::rgb(0x16181F).with_opacity(0.7);

pub const DEBUG_LEGEND: [(&str, Color); 4] =
    [("Awake", AWAKE), ("Asleep", ASLEEP), ("Static", STATIC), ("Kinematic", KINEMATIC)];

#[derive(Clone, Copy, Debug, Default)]
pub struct DebugView;

impl DebugView {
    /// Dims what is on `list`, and draws the bodies over it.
    pub fn draw(self, list: &mut DrawList, world: &World) {
        list.fill(list.visible.grown(10.0), VEIL);
        for body in world.physics().bodies() {
            let pose = body.pose();
            for shape in body.collider_shapes() {
                if shape.bounds(pose).intersects(list.visible) {
                    draw_shape(list, &shape, pose, color_of(body));
                }
            }
        }
    }
}

fn color_of(body: Body<'_>) -> Color {
    match body.kind() {
        BodyKind::Dynamic if body.is_asleep() => ASLEEP,
        BodyKind::Dynamic => AWAKE,
        BodyKind::Static => STATIC,
        BodyKind::Kinematic => KINEMATIC,
    }
}

fn draw_shape(list: &mut DrawList, shape: &Shape, pose: Pose, color: Color) {
    let (corners, width) = (shape.outline(pose), Width::Screen(1.5));
    list.items.push(Item::Fill { corners: corners.clone(), color: color.with_opacity(0.22) });
    list.items.push(Item::Line { points: corners, closed: true, width, color });
    if let Shape::Circle { radius } = *shape {
        // A spoke shows how it has rolled.
        list.line([pose.position, pose.world_from_local(point(radius, 0.0))], width, color);
    }
}
