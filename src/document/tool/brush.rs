//! Painting tiles.

use super::Pointer;
use crate::document::tiling::TooManyTiles;
use crate::document::{Axis, Document};
use crate::runtime::level::{Cell, Cells, Tile};

const TOO_MANY: &str = "A level holds at most 250,000 tiles";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushMode {
    Paint,
    Rectangle,
    Fill,
    Erase,
}

#[derive(Clone, Copy)]
enum Stroke {
    Free { last: Cell },
    Boxed { from: Cell },
}

pub struct Brush {
    pub mode: BrushMode,
    pub tile: Tile,
    hovered: Option<Cell>,
    stroke: Option<Stroke>,
    /// Why the last stroke did nothing.
    error: Option<&'static str>,
}

impl Brush {
    pub(super) fn new(mode: BrushMode, tile: Tile) -> Self {
        Self { mode, tile, hovered: None, stroke: None, error: None }
    }

    pub fn flip(&mut self, axis: Axis) {
        match axis {
            Axis::X => self.tile.flip_x ^= true,
            Axis::Y => self.tile.flip_y ^= true,
        }
    }

    /// What it leaves in a cell.
    pub fn paint(&self) -> Option<Tile> {
        (self.mode != BrushMode::Erase).then_some(self.tile)
    }

    /// The cell under the pointer, or the rectangle being dragged.
    pub fn reach(&self) -> Option<Cells> {
        let at = self.hovered?;
        Some(Cells::between(if let Some(Stroke::Boxed { from }) = self.stroke { from } else { at }, at))
    }

    pub(super) fn is_held(&self) -> bool {
        self.stroke.is_some()
    }

    pub(super) fn press(&mut self, document: &mut Document, pointer: Pointer) {
        self.move_to(document, pointer);
        let (Some(cell), Some(tiles)) = (self.hovered, document.tiles()) else { return };
        // Another tileset may have fewer tiles than the one that it was picked from.
        self.tile.index = self.tile.index.min(tiles.tileset.count() - 1);
        self.error = None;
        match self.mode {
            _ if pointer.alt => self.tile = tiles.map.get(cell).unwrap_or(self.tile),
            BrushMode::Fill => {
                let limits = Cells::under(tiles.bounds.union(document.settings().view), tiles.tileset.size);
                match tiles.map.region(cell, limits) {
                    None => self.error = Some(TOO_MANY),
                    Some(region) if region.is_empty() => {
                        self.error = Some("Fill works within the player's view and the tiles")
                    }
                    Some(region) => document.edit("Fill with tiles", |document| self.apply(document, region)),
                }
            }
            mode => {
                document.begin(if mode == BrushMode::Erase { "Erase tiles" } else { "Paint tiles" });
                let is_boxed = mode == BrushMode::Rectangle || pointer.shift;
                self.stroke =
                    Some(if is_boxed { Stroke::Boxed { from: cell } } else { Stroke::Free { last: cell } });
                self.move_to(document, pointer);
            }
        }
    }

    pub(super) fn move_to(&mut self, document: &mut Document, pointer: Pointer) {
        let hovered = document.tiles().map(|tiles| Cell::at(pointer.at, tiles.tileset.size));
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            self.error = None;
        }
        if let (Some(Stroke::Free { last }), Some(cell)) = (self.stroke, hovered) {
            self.apply(document, last.line_to(cell));
            self.stroke = Some(Stroke::Free { last: cell });
        }
    }

    pub(super) fn release(&mut self, document: &mut Document, pointer: Pointer) {
        self.move_to(document, pointer);
        let reach = self.reach();
        let Some(stroke) = self.stroke.take() else { return };
        if let (Stroke::Boxed { .. }, Some(cells), Some(tiles)) = (stroke, reach, document.tiles()) {
            match self.paint() {
                Some(_) => self.apply(document, cells.each()),
                None => {
                    self.apply(document, tiles.map.within(cells).map(|(cell, _)| cell).collect::<Vec<_>>())
                }
            }
        }
        document.commit();
    }

    pub(super) fn leave(&mut self) {
        self.hovered = None;
    }

    fn apply(&mut self, document: &mut Document, cells: impl IntoIterator<Item = Cell>) {
        if let Err(TooManyTiles) = document.paint_tiles(cells, self.paint()) {
            self.error = Some(TOO_MANY);
        }
    }

    pub(super) fn readout(&self) -> Option<String> {
        let boxed = self.reach().filter(|_| matches!(self.stroke, Some(Stroke::Boxed { .. })));
        self.error
            .map(str::to_owned)
            .or(boxed.map(Cells::extent).map(|[columns, rows]| format!("{columns} × {rows}")))
    }

    pub(super) fn hint(&self) -> &'static str {
        match self.mode {
            BrushMode::Paint => "Drag to paint. Alt-click picks a tile, X and Y flip it. Esc when done.",
            BrushMode::Rectangle => "Drag a rectangle of tiles. Alt-click picks a tile, X and Y flip it.",
            BrushMode::Fill => "Click to fill all that is joined and alike. Alt-click picks a tile.",
            BrushMode::Erase => "Drag to erase tiles. With Shift, a rectangle. Esc when done.",
        }
    }
}
