//! Which tile stands in which cell.

use std::collections::{BTreeMap, BTreeSet};

use crate::runtime::geometry::{Point, Rect, point};

pub const MAX_TILES: usize = 250_000;

/// Cell (0, 0) has its top left corner at the level's origin. Cells sort as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

impl Cell {
    /// The furthest row or column from 0.
    pub const REACH: i32 = 10_000;

    /// The nearest that can hold a tile.
    pub fn at(at: Point, size: f64) -> Self {
        let index = |value: f64| ((value / size).floor() as i32).clamp(-Self::REACH, Self::REACH);
        Self { y: index(at.y), x: index(at.x) }
    }

    pub fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self { y: self.y + y, x: self.x + x }
    }

    pub fn is_within_reach(self) -> bool {
        self.x.abs().max(self.y.abs()) <= Self::REACH
    }

    /// In tiles.
    pub fn corner(self) -> Point {
        point(self.x.into(), self.y.into())
    }

    /// The cells on the straight way to `end`, both ends too.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let steps = (end.x - self.x).abs().max((end.y - self.y).abs()).max(1);
        (0..=steps).map(move |step| {
            Self::at(self.corner().lerp(end.corner(), f64::from(step) / f64::from(steps)) + 0.5, 1.0)
        })
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells {
    pub first: Cell,
    pub last: Cell,
}

impl Cells {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell { y: a.y.min(b.y), x: a.x.min(b.x) },
            last: Cell { y: a.y.max(b.y), x: a.x.max(b.x) },
        }
    }

    /// Those that `area` reaches into.
    pub fn under(area: Rect, size: f64) -> Self {
        Self::between(Cell::at(area.min, size), Cell::at(area.max - 1e-6, size))
    }

    pub fn area(self, size: f64) -> Rect {
        Rect::between(self.first.corner() * size, (self.last.corner() + 1.0) * size)
    }

    /// Columns and rows.
    pub fn extent(self) -> [usize; 2] {
        [self.last.x - self.first.x, self.last.y - self.first.y].map(|span| span as usize + 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub fn each(self) -> impl Iterator<Item = Cell> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Cell { y, x }))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// Its place in the tileset.
    pub index: u16,
    /// By a quarter clockwise, before any flip.
    pub is_turned: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Tile {
    /// By one more quarter clockwise.
    pub fn turned(self) -> Self {
        let Self { index, is_turned, flip_x, flip_y } = self;
        Self { index, is_turned: !is_turned, flip_x: flip_y ^ is_turned, flip_y: flip_x ^ is_turned }
    }

    /// Where a point of the unit square lies once the tile is turned and flipped.
    pub fn flipped(self, at: Point) -> Point {
        let at = if self.is_turned { point(1.0 - at.y, at.x) } else { at };
        point(if self.flip_x { 1.0 - at.x } else { at.x }, if self.flip_y { 1.0 - at.y } else { at.y })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileMap(BTreeMap<Cell, Tile>);

impl FromIterator<(Cell, Tile)> for TileMap {
    fn from_iter<I: IntoIterator<Item = (Cell, Tile)>>(tiles: I) -> Self {
        Self(tiles.into_iter().collect())
    }
}

impl TileMap {
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        self.0.get(&cell).copied()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn all(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.0.iter().map(|(cell, tile)| (*cell, *tile))
    }

    pub fn row(&self, y: i32) -> impl Iterator<Item = (Cell, Tile)> {
        self.within(Cells::between(Cell { y, x: -Cell::REACH }, Cell { y, x: Cell::REACH }))
    }

    pub fn within(&self, Cells { first, last }: Cells) -> impl Iterator<Item = (Cell, Tile)> {
        let row_of = |entry: Option<(&Cell, _)>, or: i32| entry.map_or(or, |(cell, _)| cell.y);
        let rows =
            first.y.max(row_of(self.0.first_key_value(), 1))..=last.y.min(row_of(self.0.last_key_value(), 0));
        rows.flat_map(move |y| self.0.range(Cell { y, ..first }..=Cell { y, ..last }))
            .map(|(cell, tile)| (*cell, *tile))
    }

    /// The cells of `limits` that are joined to `start` and hold what it holds, flipped or not.
    /// `None` if they are more than a level can hold.
    pub fn region(&self, start: Cell, limits: Cells) -> Option<BTreeSet<Cell>> {
        let kind = |cell: Cell| self.get(cell).map(|tile| tile.index);
        let (mut found, mut frontier, wanted) = (BTreeSet::new(), vec![start], kind(start));
        while let Some(cell @ Cell { y, x }) = frontier.pop() {
            if limits.contains(cell) && kind(cell) == wanted && found.insert(cell) {
                frontier.extend([(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)].map(|(y, x)| Cell { y, x }));
            }
            if found.len() > MAX_TILES {
                return None;
            }
        }
        Some(found)
    }
}
