//! Painting tiles, and selecting them.

use super::Pointer;
use crate::document::tiles::region::flipped;
use crate::document::{Axis, Document, Region};
use crate::runtime::level::{Cell, Cells, MAX_TILES, Tile};

const TOO_MANY: &str = "A level holds at most 250,000 tiles";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushMode {
    Paint,
    Rectangle,
    Fill,
    Erase,
    Select,
}

#[derive(Clone)]
enum Stroke {
    Free { first: Cell, last: Cell },
    Boxed { from: Cell },
    Moving { grab: Cell, region: Region, copies: bool },
}

#[derive(Clone)]
pub struct Brush {
    pub mode: BrushMode,
    pub tile: Tile,
    /// It paints this in place of `tile`.
    pub region: Option<Region>,
    /// It paints terrain, whose tiles choose themselves.
    pub is_automatic: bool,
    pub selection: Option<Cells>,
    hovered: Option<Cell>,
    stroke: Option<Stroke>,
    /// Why the last stroke did nothing.
    error: Option<&'static str>,
}

impl Brush {
    /// It paints what `previous` did, or what that had selected.
    pub(super) fn new(mode: BrushMode, previous: Option<&Self>, document: &Document) -> Self {
        let selected = previous.and_then(|brush| brush.selected(document));
        Self {
            mode,
            tile: previous.map_or(Tile::default(), |brush| brush.tile),
            is_automatic: selected.is_none() && previous.is_some_and(|brush| brush.is_automatic),
            region: selected.or_else(|| previous?.region.clone()),
            selection: None,
            hovered: None,
            stroke: None,
            error: None,
        }
    }

    /// The selected tiles, if there are any.
    pub fn selected(&self, document: &Document) -> Option<Region> {
        Some(Region::of(&document.tiles()?.map, self.selection?)).filter(|region| !region.is_empty())
    }

    /// `None` paints terrain.
    pub fn take_up(&mut self, index: Option<u16>) {
        (self.tile.index, self.is_automatic) = (index.unwrap_or(self.tile.index), index.is_none());
        (self.region, self.selection) = (None, None);
        if !self.lays_tiles() {
            self.mode = BrushMode::Paint;
        }
    }

    pub fn lays_tiles(&self) -> bool {
        !matches!(self.mode, BrushMode::Erase | BrushMode::Select)
    }

    pub fn flip(&mut self, document: &mut Document, axis: Axis) {
        self.change(document, "Flip tiles", |tile| flipped(tile, axis), |region| region.flipped(axis));
    }

    /// By `quarters` clockwise.
    pub fn turn(&mut self, document: &mut Document, quarters: usize) {
        let region = |region: &Region| (0..quarters).fold(region.clone(), |region, _| region.turned());
        self.change(document, "Turn tiles", |tile| (0..quarters).fold(tile, |tile, _| tile.turned()), region);
    }

    /// The selection, or else what it paints.
    fn change(
        &mut self,
        document: &mut Document,
        label: &str,
        tile: impl Fn(Tile) -> Tile,
        region: impl Fn(&Region) -> Region,
    ) {
        match (self.selected(document), &self.region) {
            (Some(_), _) if self.is_held() => {}
            (Some(old), _) => {
                let new = region(&old);
                if document.edit(label, |document| document.replace_region(Some(&old), Some(&new))) {
                    self.selection = Some(new.cells);
                }
            }
            (None, Some(own)) => self.region = Some(region(own)),
            (None, None) => self.tile = tile(self.tile),
        }
    }

    fn paints_terrain(&self, document: &Document) -> bool {
        self.is_automatic && document.tiles().is_some_and(|tiles| !tiles.tileset.terrain.is_empty())
    }

    /// The cells that a dab at `cell` covers.
    fn dab(&self, cell: Cell) -> Cells {
        let region = self.region.as_ref().filter(|_| self.mode == BrushMode::Paint);
        let last =
            region.map_or(cell, |region| cell.moved(region.cells.extent().map(|count| count as i32 - 1)));
        Cells::between(cell, last)
    }

    /// What it leaves in `cell`, in a stroke that starts at `origin`.
    fn tile_for(&self, origin: Cell, cell: Cell) -> Option<Tile> {
        self.region.as_ref().map_or(Some(self.tile), |region| region.repeated(origin, cell))
    }

    /// The tiles in `seen` that letting go would leave. Terrain shows only once it is laid.
    pub fn preview(&self, document: &Document, seen: Cells) -> Vec<(Cell, Tile)> {
        let Some(reach) = self.reach().filter(|_| self.lays_tiles() && !self.paints_terrain(document)) else {
            return Vec::new();
        };
        let origin = if let Some(Stroke::Free { first, .. }) = self.stroke { first } else { reach.first };
        let first = Cell { y: reach.first.y.max(seen.first.y), x: reach.first.x.max(seen.first.x) };
        let last = Cell { y: reach.last.y.min(seen.last.y), x: reach.last.x.min(seen.last.x) };
        let cells = Cells { first, last }.each().take(MAX_TILES);
        cells.filter_map(|cell| Some((cell, self.tile_for(origin, cell)?))).collect()
    }

    /// The cells under the pointer, or the rectangle being dragged.
    pub fn reach(&self) -> Option<Cells> {
        match self.stroke {
            Some(Stroke::Boxed { from }) => Some(Cells::between(from, self.hovered?)),
            Some(Stroke::Moving { .. }) => None,
            _ => Some(self.dab(self.hovered?)),
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.stroke.is_some()
    }

    /// Gives up the stroke, or else the selection. Returns whether there was either.
    pub(super) fn cancel(&mut self, document: &mut Document) -> bool {
        if self.is_held() {
            document.abort();
        }
        self.stroke.take().is_some() | self.selection.take().is_some()
    }

    pub(super) fn press(&mut self, document: &mut Document, pointer: Pointer) {
        self.move_to(document, pointer);
        let (Some(cell), Some(tiles)) = (self.hovered, document.tiles()) else { return };
        // Another tileset may have fewer tiles than the one that it was picked from.
        self.tile.index = self.tile.index.min(tiles.tileset.count() - 1);
        self.error = None;
        match self.mode {
            _ if pointer.alt => {
                self.tile = tiles.map.get(cell).unwrap_or(self.tile);
                (self.region, self.is_automatic) = (None, false);
            }
            BrushMode::Select => {
                let grabbed = self.selected(document).filter(|region| region.cells.contains(cell));
                self.selection = grabbed.as_ref().map(|region| region.cells);
                self.stroke = Some(match grabbed {
                    Some(region) => Stroke::Moving { grab: cell, region, copies: pointer.command },
                    None => Stroke::Boxed { from: cell },
                });
            }
            BrushMode::Fill => {
                let limits = tiles.cells_under(tiles.bounds.union(document.settings().view));
                match tiles.map.region(cell, limits) {
                    None => self.error = Some(TOO_MANY),
                    Some(region) if region.is_empty() => {
                        self.error = Some("Fill works within the player's view and the tiles")
                    }
                    Some(region) => {
                        document.edit("Fill with tiles", |document| self.apply(document, cell, region))
                    }
                }
            }
            mode => {
                document.begin(if mode == BrushMode::Erase { "Erase tiles" } else { "Paint tiles" });
                let is_boxed = mode == BrushMode::Rectangle || pointer.shift;
                self.stroke = Some(if is_boxed {
                    Stroke::Boxed { from: cell }
                } else {
                    Stroke::Free { first: cell, last: cell }
                });
                self.move_to(document, pointer);
            }
        }
    }

    pub(super) fn move_to(&mut self, document: &mut Document, pointer: Pointer) {
        let hovered = document.tiles().map(|tiles| tiles.cell_at(pointer.at));
        let has_moved = std::mem::replace(&mut self.hovered, hovered) != hovered;
        self.error.take_if(|_| has_moved);
        match (&self.stroke, hovered) {
            (&Some(Stroke::Free { first, last }), Some(cell)) => {
                let dabs: Vec<_> = last.line_to(cell).map(|cell| self.dab(cell)).collect();
                self.apply(document, first, dabs.into_iter().flat_map(Cells::each));
                self.stroke = Some(Stroke::Free { first, last: cell });
            }
            (Some(Stroke::Moving { grab, region, copies }), Some(cell)) if has_moved => {
                let moved = region.moved([cell.x - grab.x, cell.y - grab.y]);
                document.retry(if *copies { "Copy tiles" } else { "Move tiles" });
                let fits = document.replace_region((!copies).then_some(region), Some(&moved));
                self.selection = Some(if fits { moved.cells } else { region.cells });
                self.error = (!fits).then_some(TOO_MANY);
            }
            _ => {}
        }
    }

    pub(super) fn release(&mut self, document: &mut Document, pointer: Pointer) {
        self.move_to(document, pointer);
        let reach = self.reach();
        let Some(stroke) = self.stroke.take() else { return };
        if let (Stroke::Boxed { .. }, Some(cells), Some(tiles)) = (stroke, reach, document.tiles()) {
            match self.mode {
                BrushMode::Select => self.selection = Some(cells),
                BrushMode::Erase => {
                    let filled: Vec<_> = tiles.map.within(cells).map(|(cell, _)| cell).collect();
                    self.apply(document, cells.first, filled);
                }
                _ if cells.extent().iter().product::<usize>() > MAX_TILES => self.error = Some(TOO_MANY),
                _ => self.apply(document, cells.first, cells.each()),
            }
        }
        document.commit();
    }

    pub(super) fn leave(&mut self) {
        self.hovered = None;
    }

    fn apply(&mut self, document: &mut Document, origin: Cell, cells: impl IntoIterator<Item = Cell>) {
        let cells = cells.into_iter();
        let painted = match self.mode {
            _ if self.paints_terrain(document) => document.paint_terrain(cells, self.lays_tiles()),
            BrushMode::Erase => document.paint_tiles(cells.map(|cell| (cell, None))),
            _ => document
                .paint_tiles(cells.filter_map(|cell| Some((cell, Some(self.tile_for(origin, cell)?))))),
        };
        self.error = self.error.or(painted.err().map(|_| TOO_MANY));
    }

    pub(super) fn readout(&self) -> Option<String> {
        let boxed = self.reach().filter(|_| matches!(self.stroke, Some(Stroke::Boxed { .. })));
        let size = boxed.map(Cells::extent).map(|[columns, rows]| format!("{columns} × {rows}"));
        self.error.map(str::to_owned).or(size)
    }

    pub(super) fn hint(&self) -> &'static str {
        match self.mode {
            BrushMode::Paint => {
                "Drag to paint. Alt-click picks a tile, {FlipX} and {FlipY} flip it, {TurnRight} turns it."
            }
            BrushMode::Rectangle => {
                "Drag a rectangle of tiles. Alt-click picks a tile, {FlipX} and {FlipY} flip it."
            }
            BrushMode::Fill => "Click to fill all that is joined and alike. Alt-click picks a tile.",
            BrushMode::Erase => "Drag to erase tiles. With Shift, a rectangle. {Cancel} when done.",
            BrushMode::Select if self.selection.is_some() => {
                "Drag to move them, with Ctrl a copy. {TileBrush} paints with them."
            }
            BrushMode::Select => "Drag a rectangle around tiles.",
        }
    }
}
