//! Dragging the stage: the slingshot, the ground, the bounds and the view.

use crate::document::{Axis, Document, Side};
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::{Bounds, Settings};
use crate::runtime::syntax::FieldType as _;

/// In screen pixels.
const REACH: f64 = 5.0;
const CORNER_REACH: f64 = 10.0;
/// Around the slingshot's anchor, down to its foot.
const SLING: Rect = Rect { min: point(-30.0, -25.0), max: point(30.0, 120.0) };
const MIN_SIDE: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageHandle {
    Sling,
    Ground,
    Bound(Axis, Side),
    /// Its edges move the view.
    View,
    /// Its corners, counted clockwise from the top left, scale it.
    ViewCorner(usize),
}

impl StageHandle {
    pub fn at(document: &Document, at: Point, zoom: f64) -> Option<Self> {
        let settings = document.settings();
        let is_near = |distance: f64| distance.abs() * zoom <= REACH;
        let (view, bounds) = (settings.view, settings.bounds.0);
        let sides = || Axis::BOTH.into_iter().flat_map(|axis| [(axis, Side::Start), (axis, Side::End)]);
        let is_on = |rect: Rect, (axis, side): (Axis, Side)| {
            is_near(side.of(rect, axis) - axis.of(at)) && rect.grown(REACH / zoom).contains(at)
        };
        let corner = view.corners().iter().position(|corner| corner.distance(at) * zoom <= CORNER_REACH);
        let is_on_sling = document.has_birds() && SLING.moved(settings.sling).contains(at);
        corner
            .map(Self::ViewCorner)
            .or(is_on_sling.then_some(Self::Sling))
            .or(settings.ground.filter(|top| is_near(at.y - top - REACH / zoom / 2.0)).map(|_| Self::Ground))
            .or(sides().any(|side| is_on(view, side)).then_some(Self::View))
            .or(sides().find(|side| is_on(bounds, *side)).map(|(axis, side)| Self::Bound(axis, side)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sling => "slingshot",
            Self::Ground => "ground",
            Self::Bound(..) => "bounds",
            Self::View | Self::ViewCorner(_) => "player's view",
        }
    }

    /// What it looks like, to light up under the pointer. Open ends stop at `visible`.
    pub fn outline(self, settings: &Settings, visible: Rect) -> Rect {
        let line = |axis: Axis, at: f64, along: Rect| {
            let [from, to] = [along.min, along.max]
                .map(|end| axis.unit() * at + axis.other().unit() * axis.other().of(end));
            Rect::between(from, to)
        };
        match self {
            Self::Sling => SLING.moved(settings.sling),
            Self::Ground => line(Axis::Y, settings.ground.unwrap_or_default(), visible),
            Self::Bound(axis, side) => {
                line(axis, side.of(settings.bounds.0, axis), settings.bounds.0.intersection(visible))
            }
            Self::View | Self::ViewCorner(_) => settings.view,
        }
    }

    /// Sets the level's setting to what it was in `from`, moved by `delta`.
    pub(super) fn drag(self, document: &mut Document, from: &Settings, delta: Point, snap_reach: f64) {
        let (key, value) = match self {
            Self::Sling => {
                let wanted = from.sling + delta;
                let standing =
                    from.ground.map(|top| top - SLING.max.y).filter(|y| (y - wanted.y).abs() <= snap_reach);
                ("sling", point(wanted.x, standing.unwrap_or(wanted.y)).to_value())
            }
            Self::Ground => ("ground", from.ground.map(|top| top + delta.y).to_value()),
            Self::Bound(axis, side) => {
                let (Rect { min, max }, shift) = (from.bounds.0, delta * axis.unit());
                let moved = match side {
                    Side::Start => Rect { min: (min + shift).min(max - MIN_SIDE), max },
                    _ => Rect { min, max: (max + shift).max(min + MIN_SIDE) },
                };
                ("bounds", Bounds(moved).to_value())
            }
            Self::View => ("view", from.view.moved(delta).to_value()),
            Self::ViewCorner(index) => {
                let corners = from.view.corners();
                let anchor = corners[(index + 2) % 4];
                let diagonal = corners[index] - anchor;
                let scale = ((diagonal + delta).dot(diagonal) / diagonal.length_squared())
                    .max(MIN_SIDE / diagonal.length());
                ("view", Rect::between(anchor, anchor + (diagonal * scale).round()).to_value())
            }
        };
        document.set_setting(key, Some(&value));
    }
}
