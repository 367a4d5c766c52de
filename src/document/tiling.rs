//! Changing tiles, and with them only the `@row` lines that hold them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Document;
use crate::runtime::geometry::{Convex, Rect};
use crate::runtime::level::{Cell, Content, MAX_TILES, Row, Tile};

/// The change would give a level that could not be opened again.
pub struct TooManyTiles;

impl Document {
    pub(super) fn tile_parts_in(&self, area: Rect) -> impl Iterator<Item = Convex> {
        self.tiles().into_iter().flat_map(move |tiles| tiles.parts_in(area))
    }

    /// `None` erases.
    pub(super) fn paint_tiles(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        tile: Option<Tile>,
    ) -> Result<(), TooManyTiles> {
        let Some(map) = self.tiles().map(|tiles| &tiles.map) else { return Ok(()) };
        let mut count: usize = self.level().rows().map(|(_, row)| row.count()).sum();
        let mut changed: BTreeMap<i32, BTreeMap<Cell, Tile>> = BTreeMap::new();
        for cell in cells.into_iter().filter(|cell| map.get(*cell) != tile) {
            let row = changed.entry(cell.y).or_insert_with(|| map.row(cell.y).collect());
            match tile {
                Some(tile) => count += usize::from(row.insert(cell, tile).is_none()),
                None => _ = row.remove(&cell),
            }
            if count > MAX_TILES {
                return Err(TooManyTiles);
            }
        }
        self.replace_rows(changed.into_iter().map(|(y, tiles)| (y, Row::of(tiles))).collect());
        Ok(())
    }

    fn replace_rows(&mut self, mut rows: BTreeMap<i32, Option<Row>>) {
        let lines: Vec<_> = self.level().rows().map(|(id, row)| (id, row.start.y)).collect();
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
            new.into_iter().for_each(|row| _ = self.insert(Content::Row(row)));
            self.sort_rows();
        }
    }

    /// Lines move whole, with their comments, so that the file reads like the map.
    fn sort_rows(&mut self) {
        let level = self.level();
        let lines: Vec<_> = level
            .rows()
            .filter_map(|(id, row)| Some((id, row.start.y, level.statement(id)?.clone())))
            .collect();
        let mut sorted = lines.clone();
        sorted.sort_by_key(|(_, y, _)| *y);
        for ((id, _, old), (.., new)) in lines.into_iter().zip(sorted) {
            if !Arc::ptr_eq(&old, &new) {
                self.record(id, Some(new));
            }
        }
    }
}
