//! Copies of the selection in a pattern.

use crate::document::{Document, Fragment};
use crate::runtime::geometry::{Point, point};

const MAX_COPIES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Row,
    Column,
    Pyramid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub pattern: Pattern,
    /// How many stand in the row, the column or the pyramid's base, the original included.
    pub count: u32,
    /// Between neighbours, in pixels. A pyramid's rows rest on each other whatever it is.
    pub gap: f64,
}

impl Document {
    /// Adds copies of the selection in a pattern, and selects them with it.
    pub fn repeat_selection(&mut self, repeat: Repeat) {
        let (fragment, size) = (Fragment::of_selection(self), self.selection_bounds().size());
        let (pitch, count) = (size + repeat.gap, repeat.count);
        let offsets: Vec<Point> = match repeat.pattern {
            Pattern::Row => (0..count).map(|i| point(pitch.x * f64::from(i), 0.0)).collect(),
            Pattern::Column => (0..count).map(|i| point(0.0, -pitch.y * f64::from(i))).collect(),
            Pattern::Pyramid => (0..count)
                .flat_map(|row| (0..count - row).map(move |i| (f64::from(row), f64::from(i))))
                .map(|(row, i)| point(pitch.x * (i + row / 2.0), -size.y * row))
                .collect(),
        };
        let copies = offsets.into_iter().skip(1).take(MAX_COPIES / self.selection().len().max(1));
        let mut all = self.selection().clone();
        all.extend(self.add_copies(&fragment, copies));
        self.select(all);
    }
}
