//! Changing tiles, and with them only the `@row` lines that hold them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::document::Document;
use crate::runtime::geometry::{Convex, Rect};
use crate::runtime::level::{Cell, Content, MAX_TILES, Row, Tile};
use crate::runtime::prefab::{NEIGHBOURS, Sides};
use crate::runtime::syntax::Name;

/// The change would give a level that could not be opened again.
pub struct TooManyTiles;

impl Document {
    pub fn tile_parts_in(&self, area: Rect) -> impl Iterator<Item = Convex> {
        self.tile_layers().iter().flat_map(move |tiles| tiles.parts_in(area))
    }

    /// In the active layer. `None` erases.
    pub fn paint_tiles(
        &mut self,
        changes: impl IntoIterator<Item = (Cell, Option<Tile>)>,
    ) -> Result<(), TooManyTiles> {
        let Some(tiles) = self.tiles() else { return Ok(()) };
        let (map, layer) = (&tiles.map, tiles.settings.name.clone());
        let mut count: usize = self.level().rows().map(|(_, row)| row.count()).sum();
        let mut changed: BTreeMap<i32, BTreeMap<Cell, Tile>> = BTreeMap::new();
        let is_change =
            |(cell, tile): &(Cell, Option<Tile>)| cell.is_within_reach() && map.get(*cell) != *tile;
        for (cell, tile) in changes.into_iter().filter(is_change) {
            let row = changed.entry(cell.y).or_insert_with(|| map.row(cell.y).collect());
            if let Some(tile) = tile {
                count += usize::from(row.insert(cell, tile).is_none());
            } else {
                row.remove(&cell);
            }
            if count > MAX_TILES {
                return Err(TooManyTiles);
            }
        }
        if !changed.is_empty() {
            self.note_own_columns();
            let rows = changed.into_iter().map(|(y, tiles)| (y, Row::of(layer.as_ref(), tiles)));
            self.replace_rows(&layer, rows.collect());
        }
        Ok(())
    }

    /// Adds terrain to `cells` or takes it away, and gives them and the terrain around them the tiles that suit.
    pub fn paint_terrain(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        adds: bool,
    ) -> Result<(), TooManyTiles> {
        let Some(tiles) = self.tiles() else { return Ok(()) };
        let cells: BTreeSet<Cell> = cells.into_iter().take(MAX_TILES + 1).collect();
        let is_marked = |tile: Tile| tiles.tileset.terrain.iter().any(|(index, _)| *index == tile.index);
        let is_terrain = |cell: Cell| {
            if cells.contains(&cell) { adds } else { tiles.map.get(cell).is_some_and(is_marked) }
        };
        let around = cells.iter().flat_map(|cell| NEIGHBOURS.map(|(_, way)| cell.moved(way)));
        let touched: BTreeSet<Cell> =
            around.filter(|cell| is_terrain(*cell)).chain(cells.iter().copied()).collect();
        let suited = |cell: Cell| {
            let (index, flip_x) =
                tiles.tileset.terrain_tile(Sides::of(|side| is_terrain(cell.moved(NEIGHBOURS[side].1))))?;
            Some(Tile { index, flip_x, ..Tile::default() })
        };
        let changes: Vec<_> =
            touched.into_iter().map(|cell| (cell, suited(cell).filter(|_| is_terrain(cell)))).collect();
        self.paint_tiles(changes)
    }

    pub fn replace_rows(&mut self, layer: &Option<Name>, mut rows: BTreeMap<i32, Option<Row>>) {
        let own = self.level().rows().filter(|(_, row)| row.layer() == *layer);
        let lines: Vec<_> = own.map(|(id, row)| (id, row.start.y)).collect();
        for (id, y) in lines {
            // The first line of a row takes all of it, and any other goes.
            match rows.get_mut(&y).map(Option::take) {
                Some(Some(row)) => self.put(id, Content::Row(row)),
                Some(None) => self.remove(id),
                None => {}
            }
        }
        let new: Vec<Row> = rows.into_values().flatten().collect();
        if !new.is_empty() {
            for row in new {
                self.insert(Content::Row(row));
            }
            self.sort_rows();
        }
    }

    /// Lines move whole, with their comments, so that the file reads like the map.
    fn sort_rows(&mut self) {
        let level = self.level();
        let lines: Vec<_> = level
            .rows()
            .filter_map(|(id, row)| Some((id, (row.layer(), row.start.y), level.statement(id)?.clone())))
            .collect();
        let mut sorted = lines.clone();
        sorted.sort_by(|a, b| a.1.cmp(&b.1));
        for ((id, _, old), (.., new)) in lines.into_iter().zip(sorted) {
            if !Arc::ptr_eq(&old, &new) {
                self.record(id, Some(new));
            }
        }
    }
}
