//! A layer's tiles together with their tileset: where they are, and what is solid.

use std::collections::BTreeMap;
use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::slice::FloatSlice;

use super::{Cell, Cells, Row, Tile, TileLayerSettings, TileMap};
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
    pub settings: TileLayerSettings,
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

    /// The layers that have any row, each with its first row and its tileset.
    pub(crate) fn used_tilesets<'a>(
        &self,
        catalog: &'a Catalog,
    ) -> Vec<(StatementId, TileLayerSettings, &'a Arc<Tileset>)> {
        let mut first_rows = BTreeMap::new();
        for (id, row) in self.rows() {
            first_rows.entry(row.layer()).or_insert(id);
        }
        let used = |layer: TileLayerSettings| {
            Some((*first_rows.get(&layer.name)?, layer.clone(), catalog.tileset(&layer.tileset).ok()?))
        };
        if first_rows.is_empty() {
            Vec::new()
        } else {
            self.tile_layer_settings(catalog).into_iter().filter_map(used).collect()
        }
    }

    /// Those whose tileset is known, empty ones too. Where rows overlap, the later line counts.
    pub(crate) fn tile_layers(&self, catalog: &Catalog) -> Vec<TileLayer> {
        let mut rows: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
        for (_, row) in self.rows() {
            rows.entry(row.layer()).or_default().push(row);
        }
        let layer = |settings: TileLayerSettings| {
            let tileset = catalog.tileset(&settings.tileset).ok()?.clone();
            let map: TileMap =
                rows.get(&settings.name).into_iter().flatten().flat_map(|row| row.tiles()).collect();
            let corners = Rect::around(map.all().map(|(cell, _)| cell.corner()));
            let bounds = Rect { min: corners.min * tileset.size, max: (corners.max + 1.0) * tileset.size }
                .moved(settings.offset);
            Some(TileLayer { settings, tileset, map, bounds })
        };
        self.tile_layer_settings(catalog).into_iter().filter_map(layer).collect()
    }
}

impl TileLayer {
    /// Those that `area` reaches into.
    pub fn cells_under(&self, area: Rect) -> Cells {
        Cells::under(area.moved(-self.settings.offset), self.tileset.size)
    }

    pub fn cell_at(&self, at: Point) -> Cell {
        Cell::at(at - self.settings.offset, self.tileset.size)
    }

    pub fn area_of(&self, cells: Cells) -> Rect {
        cells.area(self.tileset.size).moved(self.settings.offset)
    }

    pub fn is_empty(&self) -> bool {
        self.map.count() == 0
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Cell, Tile)> {
        let cells = self.bounds.intersects(area).then(|| self.cells_under(area));
        cells
            .into_iter()
            .flat_map(|cells| self.map.within(cells))
            .filter(|(_, tile)| tile.index < self.tileset.count())
    }

    /// The solid parts of the tiles that reach into `area`, tile by tile.
    pub fn parts_in(&self, area: Rect) -> impl Iterator<Item = Convex> {
        let solid = self.within(area).take_while(|_| self.settings.solid);
        let parts = solid.flat_map(|(cell, tile)| polygon::convex_parts(&self.mask(cell, tile), &[]));
        parts.map(|part| Convex::of_corners(self.in_pixels(part)))
    }

    /// One shape for each joined mass of solid tiles. A flat stretch is a single edge, so nothing
    /// catches between tiles.
    pub fn solids(&self) -> Vec<Outline> {
        let solid = |mass: Rings| {
            let blocks = if mass.len() > MAX_HOLES_IN_ONE_GO { cut_into_blocks(&mass) } else { vec![mass] };
            Outline::of_parts(blocks.into_iter().flat_map(|block| self.convex_parts(block)).collect())
        };
        self.masses().into_iter().map(solid).collect()
    }

    /// For each of [`Self::solids`], its outline, clockwise on screen, and then those of its holes, the other way.
    pub fn outlines(&self) -> Vec<Vec<Vec<Point>>> {
        let ring = |(index, ring): (usize, Vec<[f64; 2]>)| {
            let mut ring = self.in_pixels(ring.into_iter().map(Point::from));
            if (polygon::signed_area(&ring) > 0.0) != (index == 0) {
                ring.reverse();
            }
            ring
        };
        self.masses().into_iter().map(|mass| mass.into_iter().enumerate().map(ring).collect()).collect()
    }

    fn masses(&self) -> Vec<Rings> {
        let masks = self
            .within(self.bounds)
            .take_while(|_| self.settings.solid)
            .map(|(cell, tile)| self.mask(cell, tile))
            .filter(|mask| !mask.is_empty());
        let masks: Rings = masks.map(|mask| mask.iter().map(Point::to_array).collect()).collect();
        masks.simplify_shape(FillRule::NonZero)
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
        points.into_iter().map(|at| at * self.tileset.size + self.settings.offset).collect()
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
