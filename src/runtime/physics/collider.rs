//! Shapes into rapier's colliders, and back.

use rapier2d::math::{Pose as EnginePose, Vector};
use rapier2d::parry::shape::{Compound, CompoundFlags, Shape as EngineShape, TypedShape};
use rapier2d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, Group, InteractionGroups, InteractionTestMode,
    SharedShape,
};

use super::units::{length_from_engine, length_to_engine, vector_from_engine, vector_to_engine};
use super::{BodyDef, belts};
use crate::runtime::geometry::{Point, Shape, point};

/// What a polygon becomes when it is too thin for any of its parts to have an area.
const SPECK_RADIUS: f64 = 0.5;

pub fn build(def: &BodyDef<'_>) -> Collider {
    let surface = def.surface;
    let builder = ColliderBuilder::new(engine_shape(def.shape))
        .sensor(def.sensor)
        .contact_skin(length_to_engine(def.options.skin))
        .density(surface.density as f32)
        .friction(surface.friction as f32)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(surface.restitution as f32)
        .restitution_combine_rule(CoefficientCombineRule::Max);
    let builder = belts::fit(builder, def.options.belt);
    let ignores_debris = InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);
    if def.options.ignores_debris {
        builder.collision_groups(ignores_debris).build()
    } else {
        builder.build()
    }
}

fn engine_shape(shape: &Shape) -> SharedShape {
    match shape {
        Shape::Box { size } => {
            SharedShape::cuboid(length_to_engine(size.x / 2.0), length_to_engine(size.y / 2.0))
        }
        Shape::Circle { radius } => SharedShape::ball(length_to_engine(*radius)),
        Shape::Polygon(points) => {
            let parts = points.convex_parts().iter().filter_map(|part| convex_shape(part));
            let mut parts: Vec<_> = parts.map(|part| (EnginePose::IDENTITY, part)).collect();
            match parts.len() {
                0 => SharedShape::ball(length_to_engine(SPECK_RADIUS)),
                1 => parts.remove(0).1,
                // The flag keeps what slides along the outside from catching on the cuts.
                _ => SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None)),
            }
        }
    }
}

fn convex_shape(clockwise: &[Point]) -> Option<SharedShape> {
    let mut corners: Vec<Vector> = clockwise.iter().rev().map(|p| vector_to_engine(*p)).collect();
    corners.dedup();
    (corners.len() >= 3).then(|| SharedShape::convex_polyline(corners))?
}

pub fn shapes_of(collider: &Collider) -> Vec<Shape> {
    match collider.shape().as_compound() {
        Some(compound) => compound.shapes().iter().filter_map(|(_, part)| plain_shape(&*part.0)).collect(),
        None => plain_shape(collider.shape()).into_iter().collect(),
    }
}

fn plain_shape(shape: &dyn EngineShape) -> Option<Shape> {
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Some(Shape::Circle { radius: length_from_engine(ball.radius) }),
        TypedShape::Cuboid(cuboid) => {
            let half = cuboid.half_extents;
            Some(Shape::Box { size: point(length_from_engine(half.x), length_from_engine(half.y)) * 2.0 })
        }
        TypedShape::ConvexPolygon(convex) => {
            Some(Shape::Polygon(convex.points().iter().map(|p| vector_from_engine(*p)).collect()))
        }
        _ => None,
    }
}
