//! The pointer, and what it is over.

use super::snap::Snapper;
use super::{Frame, PICK_SLACK, PlacedHandle, StageHandle, TransformHandle};
use crate::document::{Axis, Document, Selection, ShapeHandle, SnapOptions};
use crate::runtime::geometry::Point;
use crate::runtime::level::StatementId;

/// Where the pointer is in the level, and what goes with it.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Point,
    /// Screen pixels for each level pixel.
    pub zoom: f64,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub snap: SnapOptions,
}

impl Pointer {
    /// Whether what it picks is added to the selection.
    pub(super) fn adds(self) -> bool {
        self.shift || self.command
    }

    pub(super) fn snap_options(self) -> SnapOptions {
        if self.command { self.snap.inverted() } else { self.snap }
    }

    pub(super) fn snapper<'a>(self, document: &'a Document, ignored: &'a Selection) -> Snapper<'a> {
        Snapper { document, ignored, options: self.snap_options(), zoom: self.zoom }
    }

    /// The way from `grab`, and the one axis that Shift holds it to.
    pub(super) fn way_from(self, grab: Point) -> (Point, Option<Axis>) {
        let way = self.at - grab;
        let only = self.shift.then_some(if way.x.abs() >= way.y.abs() { Axis::X } else { Axis::Y });
        (only.map_or(way, |axis| way * axis.unit()), only)
    }
}

/// What a press at the pointer would grab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    TransformHandle(TransformHandle),
    PlacedHandle(ShapeHandle),
    /// Dragging it makes a switch.
    SwitchHandle,
    Object(StatementId),
    Stage(StageHandle),
    Nothing,
}

impl Target {
    pub fn at(document: &Document, pointer: Pointer) -> Self {
        let Pointer { at, zoom, .. } = pointer;
        let objects = document.objects_at(at, PICK_SLACK / zoom);
        let selected = objects.iter().position(|id| document.selection().contains(id));
        // Alt takes the next object down. Otherwise what is selected stays within reach under others.
        let index = match selected {
            Some(index) if pointer.alt => (index + 1) % objects.len(),
            None if pointer.alt => 1.min(objects.len().saturating_sub(1)),
            index => index.unwrap_or(0),
        };
        let is_picking = pointer.alt || (!objects.is_empty() && selected.is_none() && pointer.adds());
        let frame = Frame::of_selection(document, zoom).filter(|_| !is_picking);
        PlacedHandle::at(document, at, zoom)
            .map(|placed| Self::PlacedHandle(placed.handle))
            .or(frame.as_ref().and_then(|frame| frame.handle_at(at, zoom)).map(Self::TransformHandle))
            .or(frame.filter(|frame| frame.has_switch_handle_at(at, zoom)).map(|_| Self::SwitchHandle))
            .or(objects.get(index).copied().map(Self::Object))
            .or_else(|| StageHandle::at(document, at, zoom).map(Self::Stage))
            .unwrap_or(Self::Nothing)
    }
}
