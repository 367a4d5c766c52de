//! Placing pieces from the palette.

use super::snap::Dragged;
use super::{Pointer, State, Tool};
use crate::document::{Document, Fragment, Guide, Selection};
use crate::runtime::geometry::Point;
use crate::runtime::level::Placed;
use crate::runtime::syntax::Name;

/// Something from the palette, following the pointer.
pub struct Stamp {
    pub name: Name,
    fragment: Fragment,
    /// From the fragment's own place to the ghost's; `None` while the pointer is away.
    pub(super) offset: Option<Point>,
}

impl Stamp {
    pub(super) fn hover(&mut self, document: &Document, pointer: Pointer) -> Vec<Guide> {
        let dragged = Dragged::new(self.fragment.placed(document.catalog()).iter(), Point::ZERO);
        let (offset, guides) =
            pointer.snapper(document, &Selection::new()).snap(&dragged, pointer.at - dragged.centre(), None);
        self.offset = Some(offset);
        guides
    }
}

impl Tool {
    pub fn start_placing(&mut self, document: &mut Document, name: Name, fragment: Fragment) {
        self.cancel(document);
        self.state = State::Placing(Stamp { name, fragment, offset: None });
    }

    pub fn stamp(&self) -> Option<&Stamp> {
        if let State::Placing(stamp) = &self.state { Some(stamp) } else { None }
    }

    /// Turns what is about to be placed.
    pub fn turn_stamp(&mut self, document: &Document, degrees: f64) {
        if let State::Placing(stamp) = &mut self.state {
            stamp.fragment = std::mem::take(&mut stamp.fragment).turned(document.catalog(), degrees);
        }
    }

    /// Adds what is being placed, where its ghost is.
    pub fn place(&mut self, document: &mut Document, pointer: Pointer) {
        self.move_to(document, pointer);
        if let Some(Stamp { name, fragment, offset: Some(offset) }) = self.stamp() {
            document.edit(&format!("Place {name}"), |document| document.add(fragment, *offset));
        }
    }

    /// What is being placed, where it would land.
    pub fn ghost(&self, document: &Document) -> Vec<Placed> {
        let Some(Stamp { fragment, offset: Some(offset), .. }) = self.stamp() else { return Vec::new() };
        let moved = |placed: Placed| Placed {
            pose: placed.pose.moved(*offset),
            bounds: placed.bounds.moved(*offset),
            ..placed
        };
        fragment.placed(document.catalog()).into_iter().map(moved).collect()
    }
}
