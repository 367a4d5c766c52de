//! A rectangle of tiles, taken out of a layer.

use crate::document::{Axis, Document};
use crate::runtime::level::{Cell, Cells, Level, Row, Tile, TileMap};

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub cells: Cells,
    tiles: TileMap,
}

impl Region {
    pub fn of(map: &TileMap, cells: Cells) -> Self {
        Self { cells, tiles: map.within(cells).collect() }
    }

    /// From the `@row` statements in `text`, if it has any tile.
    pub fn from_text(text: &str) -> Option<Self> {
        let tiles: TileMap =
            Level::parse(text.as_bytes()).ok()?.rows().flat_map(|(_, row)| row.tiles()).collect();
        let each = tiles.all().map(|(cell, _)| Cells::between(cell, cell));
        let cells = each.reduce(|all, one| Cells {
            first: Cell { x: all.first.x.min(one.first.x), ..all.first },
            last: Cell { x: all.last.x.max(one.last.x), ..one.last },
        })?;
        Some(Self { cells, tiles })
    }

    pub fn to_text(&self) -> String {
        let rows = (self.cells.first.y..=self.cells.last.y).filter_map(|y| Row::of(None, self.tiles.row(y)));
        rows.map(|row| format!("@row {} {} {}\n", row.start.y, row.start.x, row.text())).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.count() == 0
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles.all()
    }

    /// What it puts in `cell` when it is repeated all over, with one copy starting at `origin`.
    pub fn repeated(&self, origin: Cell, cell: Cell) -> Option<Tile> {
        let [columns, rows] = self.cells.extent().map(|count| count as i32);
        let offset = [(cell.x - origin.x).rem_euclid(columns), (cell.y - origin.y).rem_euclid(rows)];
        self.tiles.get(self.cells.first.moved(offset))
    }

    fn mapped(&self, place: impl Fn(Cell) -> Cell, change: impl Fn(Tile) -> Tile) -> Self {
        let tiles = self.tiles().map(|(cell, tile)| (place(cell), change(tile))).collect();
        Self { cells: Cells::between(place(self.cells.first), place(self.cells.last)), tiles }
    }

    pub fn moved(&self, way: [i32; 2]) -> Self {
        self.mapped(|cell| cell.moved(way), |tile| tile)
    }

    pub fn flipped(&self, axis: Axis) -> Self {
        let Cells { first, last } = self.cells;
        let place = |cell: Cell| match axis {
            Axis::X => Cell { x: first.x + last.x - cell.x, ..cell },
            Axis::Y => Cell { y: first.y + last.y - cell.y, ..cell },
        };
        self.mapped(place, |tile| flipped(tile, axis))
    }

    /// By a quarter clockwise. Its top left corner stays.
    pub fn turned(&self) -> Self {
        let Cells { first, last } = self.cells;
        self.mapped(|cell| first.moved([last.y - cell.y, cell.x - first.x]), Tile::turned)
    }
}

pub fn flipped(tile: Tile, axis: Axis) -> Tile {
    Tile { flip_x: tile.flip_x ^ (axis == Axis::X), flip_y: tile.flip_y ^ (axis == Axis::Y), ..tile }
}

impl Document {
    /// Erases the tiles of `old` and lays those of `new`. Returns whether the level can hold them.
    pub fn replace_region(&mut self, old: Option<&Region>, new: Option<&Region>) -> bool {
        let erased = old.into_iter().flat_map(Region::tiles).map(|(cell, _)| (cell, None));
        let laid = new.into_iter().flat_map(Region::tiles).map(|(cell, tile)| (cell, Some(tile)));
        let changes: std::collections::BTreeMap<_, _> = erased.chain(laid).collect();
        new.is_none_or(|new| new.cells.first.is_within_reach() && new.cells.last.is_within_reach())
            && self.paint_tiles(changes).is_ok()
    }
}
