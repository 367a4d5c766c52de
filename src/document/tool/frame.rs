//! The frame around the selection, and its handles.

use crate::document::Document;
use crate::level_ops::{rounded, stretch_object};
use crate::runtime::geometry::{Point, Pose, Rect, Shape, point};
use crate::runtime::level::Placed;
use crate::runtime::syntax::Quantity;

// All in screen pixels, so that handles keep their size at any zoom.
const TARGET_RADIUS: f64 = 10.0;
const MIN_HALF_FRAME: f64 = 15.0;
const TURN_HANDLE_OFFSET: f64 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TransformHandle {
    Turn,
    /// Which edge or corner: each part is -1, 0 or 1, in the object's own axes.
    Resize(Point),
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub pose: Pose,
    /// About `pose`. Around a thin object it is wider than the object.
    pub area: Rect,
    pub handles: Vec<(TransformHandle, Point)>,
    /// One object that is in the game has this beside its turn handle.
    pub switch_handle: Option<Point>,
}

impl Frame {
    pub fn of_selection(document: &Document, zoom: f64) -> Option<Self> {
        let first = document.selected().next().filter(|first| document.is_pickable(first))?;
        let single = (document.selection().len() == 1).then_some(&first.spec.shape);
        let pose = if single.is_some() { first.pose } else { Pose::default() };
        let area = single.map_or_else(|| document.selection_bounds(), Shape::local_bounds);
        // An outline's own points need the room at its corners.
        let area =
            area.grown(if matches!(single, Some(Shape::Polygon(_))) { MIN_HALF_FRAME / zoom } else { 0.0 });
        let area = Rect::centred(area.centre(), area.size().max(Point::splat(2.0 * MIN_HALF_FRAME / zoom)));
        let above = point(area.centre().x, area.min.y - TURN_HANDLE_OFFSET / zoom);
        let mut handles = vec![(TransformHandle::Turn, pose.world_from_local(above))];
        let sides = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| point(x, y)));
        for side in sides.filter(|side| *side != Point::ZERO) {
            let is_corner = side.x != 0.0 && side.y != 0.0;
            if single.map_or(is_corner, |shape| !(is_corner && matches!(shape, Shape::Circle { .. }))) {
                let at = pose.world_from_local(area.centre() + side * area.size() / 2.0);
                handles.push((TransformHandle::Resize(side), at));
            }
        }
        let beside = pose.world_from_local(above + Point::X * TURN_HANDLE_OFFSET / zoom);
        let switch_handle = (single.is_some() && !first.spec.behaviours.decor).then_some(beside);
        Some(Self { pose, area, handles, switch_handle })
    }

    pub fn has_switch_handle_at(&self, at: Point, zoom: f64) -> bool {
        self.switch_handle.is_some_and(|place| place.distance(at) * zoom <= TARGET_RADIUS)
    }

    pub fn handle_at(&self, at: Point, zoom: f64) -> Option<TransformHandle> {
        let near = self.handles.iter().filter(|(_, place)| place.distance(at) * zoom <= TARGET_RADIUS);
        near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at))).map(|(handle, _)| *handle)
    }
}

/// The middle of an object's edge, or its corner, in the world.
pub fn edge_point(placed: &Placed, side: Point) -> Point {
    let bounds = placed.spec.shape.local_bounds();
    placed.pose.world_from_local(bounds.centre() + side * bounds.size() / 2.0)
}

/// Drags `side` of `original` to `to`. The far side stays put.
pub fn resize(document: &mut Document, original: &Placed, side: Point, to: Point) {
    let bounds = original.spec.shape.local_bounds();
    let anchor = bounds.centre() - side * bounds.size() / 2.0;
    let pulled = ((original.pose.local_from_world(to) - anchor) * side)
        .map(|length| Quantity::LENGTH.quantize(length.max(2.0)));
    let size = Point::select(side.cmpeq(Point::ZERO), bounds.size(), pulled);
    let stretch = match original.spec.shape {
        Shape::Circle { .. } => Point::splat((size / bounds.size()).dot(side.abs())),
        _ => size / bounds.size(),
    };

    let pose = Pose::new(original.pose.world_from_local(anchor - anchor * stretch), original.pose.rotation);
    document.change_objects([original.id], |_, object, catalog| {
        object.pose = rounded(object.pose, pose);
        stretch_object(object, catalog, &original.spec, stretch);
    });
}
