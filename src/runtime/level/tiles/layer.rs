//! A level's tiles together with their tileset: where they are, and what is solid.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::slice::FloatSlice;

use super::{Cell, Cells, Row, Tile, TileMap};
use crate::runtime::geometry::{Convex, Outline, Point, Rect, polygon};
use crate::runtime::level::{Content, Level, StatementId};
use crate::runtime::prefab::{Catalog, Tileset};

/// The time to triangulate a shape grows with the square of its holes.
const MAX_HOLES_IN_ONE_GO: usize = 4000;
/// In tiles.
const BLOCK_SIDE: usize = 32;

/// An outline and then its holes, in tiles.
type Rings = Vec<Vec<[f64; 2]>>;

#[derive(Clone, Debug)]
pub struct TileLayer {
    pub tileset: Arc<Tileset>,
    pub map: TileMap,
    /// Around all the tiles.
    pub bounds: Rect,
}

impl Level {
    pub(crate) fn rows(&self) -> impl Iterator<Item = (StatementId, &Row)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Row(row) => Some((id, row)),
            _ => None,
        })
    }

    /// The tileset, if the level has any row to draw with it.
    pub(crate) fn used_tileset<'a>(&self, catalog: &'a Catalog) -> Option<&'a Arc<Tileset>> {
        self.rows().next()?;
        catalog.tileset(&self.settings().tileset).ok()
    }

    /// `None` if the tileset is unknown. Where rows overlap, the later line counts.
    pub(crate) fn tiles(&self, catalog: &Catalog) -> Option<TileLayer> {
        let tileset = catalog.tileset(&self.settings().tileset).ok()?.clone();
        let map: TileMap = self.rows().flat_map(|(_, row)| row.tiles()).collect();
        let corners = Rect::around(map.all().map(|(cell, _)| cell.corner()));
        let bounds = Rect { min: corners.min * tileset.size, max: (corners.max + 1.0) * tileset.size };
        Some(TileLayer { tileset, map, bounds })
    }
}

impl TileLayer {
    pub fn is_empty(&self) -> bool {
        self.map.count() == 0
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Cell, Tile)> {
        let cells = self.bounds.intersects(area).then(|| Cells::under(area, self.tileset.size));
        cells
            .into_iter()
            .flat_map(|cells| self.map.within(cells))
            .filter(|(_, tile)| tile.index < self.tileset.count())
    }

    /// The solid parts of the tiles that reach into `area`, tile by tile.
    pub fn parts_in(&self, area: Rect) -> impl Iterator<Item = Convex> {
        let parts =
            self.within(area).flat_map(|(cell, tile)| polygon::convex_parts(&self.mask(cell, tile), &[]));
        parts.map(|part| Convex::of_corners(self.in_pixels(part)))
    }

    /// One shape for each joined mass of solid tiles. A flat stretch is a single edge, so nothing
    /// catches between tiles.
    pub fn solids(&self) -> Vec<Outline> {
        let masks = self
            .within(self.bounds)
            .map(|(cell, tile)| self.mask(cell, tile))
            .filter(|mask| !mask.is_empty());
        let masks: Rings = masks.map(|mask| mask.iter().map(Point::to_array).collect()).collect();
        let solid = |mass: Rings| {
            let blocks = if mass.len() > MAX_HOLES_IN_ONE_GO { cut_into_blocks(&mass) } else { vec![mass] };
            Outline::of_parts(blocks.into_iter().flat_map(|block| self.convex_parts(block)).collect())
        };
        masks.simplify_shape(FillRule::NonZero).into_iter().map(solid).collect()
    }

    fn convex_parts(&self, rings: Rings) -> Vec<Vec<Point>> {
        let ends: Vec<usize> = rings
            .iter()
            .scan(0, |end, ring| {
                *end += ring.len();
                Some(*end)
            })
            .collect();
        let points = self.in_pixels(rings.into_iter().flatten().map(Point::from));
        polygon::convex_parts(&points, ends.split_last().map_or(&[], |(_, holes)| holes))
    }

    /// In tiles, where sides meet exactly, and clockwise.
    fn mask(&self, cell: Cell, tile: Tile) -> Vec<Point> {
        let mut mask: Vec<_> =
            self.tileset.mask(tile.index).into_iter().map(|at| cell.corner() + tile.flipped(at)).collect();
        if polygon::signed_area(&mask) < 0.0 {
            mask.reverse();
        }
        mask
    }

    fn in_pixels(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|at| at * self.tileset.size).collect()
    }
}

fn cut_into_blocks(mass: &Rings) -> Vec<Rings> {
    let Rect { min, max } = Rect::around(mass.iter().flatten().copied().map(Point::from)).grown(1.0);
    // Through the middles of tiles, so as not to run along their sides.
    let places =
        |from: f64, to: f64| (from as i32..to as i32).step_by(BLOCK_SIDE).map(|tile| f64::from(tile) + 0.5);
    let down = places(min.x, max.x).map(|x| vec![[x, min.y], [x, max.y]]);
    let across = places(min.y, max.y).map(|y| vec![[min.x, y], [max.x, y]]);
    mass.slice_by(&down.chain(across).collect::<Vec<_>>(), FillRule::NonZero)
}
