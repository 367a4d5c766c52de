//! The shapes of objects, and of tiles' collisions.

use std::rc::Rc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use super::node::Node;
use crate::runtime::geometry::{Point, Pose, Rect, direction, point, polygon};
use crate::runtime::syntax::{FieldType as _, Kind, Quantity, Value, number};

const ELLIPSE_POINTS: u32 = 16;
/// An ellipse whose sides differ by less than this share was meant as a circle, and drawn by hand.
const NEARLY_ROUND: f64 = 0.03;
const SHAPES: [&str; 6] = ["polyline", "text", "polygon", "point", "ellipse", "capsule"];

/// About an object's own x and y, before it is turned.
#[derive(Clone)]
pub enum MapShape {
    Point,
    Box(Rect),
    Ellipse(Rect),
    Polygon(Vec<Point>),
}

impl MapShape {
    /// The error is the cause.
    pub fn of(object: &Node) -> Result<Self, &'static str> {
        let area = Rect::between(Point::ZERO, object.point("width", "height"));
        let is_given = |key: &&str| object.has(key) && object.flag_or(key, true);
        let own = SHAPES.into_iter().filter(|key| object.has_own(key)).find(is_given);
        let shape = own.or_else(|| SHAPES.into_iter().find(is_given));
        for key in SHAPES {
            // A capsule becomes a box, so it is left to be named.
            object.set_read(key, key != "capsule");
        }
        match shape {
            Some("polyline" | "text") => Err("it is text or an open line"),
            Some("polygon") => {
                points_in(object.text("polygon")).map(Self::Polygon).ok_or("its points are not all numbers")
            }
            _ if shape == Some("point") || area.size() == Point::ZERO => Ok(Self::Point),
            _ if area.size().min_element() == 0.0 => Err("its width or its height is 0"),
            Some("ellipse") => Ok(Self::Ellipse(area)),
            _ => Ok(Self::Box(area)),
        }
    }

    pub fn outline(&self) -> Vec<Point> {
        match self {
            Self::Point => vec![Point::ZERO],
            Self::Box(area) => area.corners().into(),
            Self::Ellipse(area) => (0..ELLIPSE_POINTS)
                .map(|index| direction(f64::from(index * 360) / f64::from(ELLIPSE_POINTS)))
                .map(|way| area.centre() + way * area.size() / 2.0)
                .collect(),
            Self::Polygon(points) => points.clone(),
        }
    }

    /// Its key, about `centre`. A square keeps a round prefab round.
    pub fn field(&self, centre: Point, is_round: bool) -> Option<(&'static str, Value)> {
        let radius =
            |area: &Rect| ("radius", Quantity::LENGTH.quantize(area.size().element_sum() / 4.0).to_value());
        Some(match self {
            Self::Point => return None,
            Self::Ellipse(area) if is_circle(area.size()) => radius(area),
            Self::Box(area) if is_round && (area.size().x - area.size().y).abs() < 0.01 => radius(area),
            Self::Box(area) => ("size", area.size().map(|side| Quantity::LENGTH.quantize(side)).to_value()),
            _ => {
                let points: Vec<_> = self.outline().iter().map(|at| *at - centre).collect();
                ("polygon", Kind::Polygon.quantize(points.to_value()))
            }
        })
    }
}

pub fn is_circle(size: Point) -> bool {
    size.min_element() >= size.max_element() * (1.0 - NEARLY_ROUND)
}

fn points_in(text: &str) -> Option<Vec<Point>> {
    let read = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(point(number::parse(x)?, number::parse(y)?)).filter(|at| at.is_finite())
    };
    text.split_whitespace().map(read).collect::<Option<Vec<_>>>().filter(|points| !points.is_empty())
}

pub fn pose_of(object: &Node) -> Pose {
    Pose::new(object.point("x", "y"), object.number("rotation"))
}

/// A tile's collision shapes as one, in its pixels.
pub struct Collider {
    pub outline: Vec<Point>,
    /// Whether the outline is all of the shapes and no more, but for their curves.
    pub is_whole: bool,
    pub has_curves: bool,
    /// The box around it, if it is one circle.
    pub circle: Option<Rect>,
}

pub fn shapes_of(tile: &Node) -> impl Iterator<Item = &Rc<Node>> {
    tile.list("objectgroup").flat_map(|group| group.list("objects"))
}

impl Collider {
    /// `None` if the tile has no shape with an area. One that has none is left to be named.
    pub fn of(tile: &Node) -> Option<Self> {
        let mut shapes = Vec::new();
        for node in shapes_of(tile) {
            match (MapShape::of(node), pose_of(node)) {
                (Ok(shape), pose) if shape.outline().len() > 2 => shapes.push((shape, pose)),
                _ => {
                    for key in SHAPES {
                        node.set_read(key, false);
                    }
                }
            }
        }
        let outlines: Vec<_> = shapes.iter().map(|(shape, pose)| clockwise(shape, *pose)).collect();
        let joined = outlines.simplify_shape(FillRule::NonZero);
        let points: Vec<_> =
            joined.iter().flat_map(|shape| shape[0].iter().copied().map(Point::from)).collect();
        let (outline, is_whole) = match &joined[..] {
            [] => return None,
            [only] => (points, only.len() == 1),
            _ => (polygon::convex_hull(points), false),
        };
        let circle = match &shapes[..] {
            [(MapShape::Ellipse(area), pose)] if is_circle(area.size()) => {
                Some(Rect::centred(pose.world_from_local(area.centre()), area.size()))
            }
            _ => None,
        };
        let has_curves = shapes.iter().any(|(shape, _)| matches!(shape, MapShape::Ellipse(_)));
        Some(Self { outline, is_whole, has_curves, circle })
    }
}

fn clockwise(shape: &MapShape, pose: Pose) -> Vec<[f64; 2]> {
    let mut points: Vec<_> = shape.outline().into_iter().map(|at| pose.world_from_local(at)).collect();
    if polygon::signed_area(&points) < 0.0 {
        points.reverse();
    }
    points.into_iter().map(|at| at.clamp(Point::splat(-1e6), Point::splat(1e6)).to_array()).collect()
}
