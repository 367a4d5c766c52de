//! Adding, changing and removing tile layers.

use std::collections::BTreeSet;

use crate::document::Document;
use crate::document::fresh_names::FreshNames;
use crate::runtime::level::{
    Cell, Content, Layer, Row, StatementId, TILE_LAYER_FIELDS, Tile, TileLayer, TileLayerSettings,
};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Name, Properties, Value, find_field};
use crate::storage::built_in_catalog;

impl Document {
    /// The active one's, even while its tileset is unknown.
    pub fn tile_layer_settings(&self) -> TileLayerSettings {
        let mut all = self.level().tile_layer_settings(self.catalog());
        all.swap_remove(all.iter().position(|layer| layer.name == self.active_tile_layer).unwrap_or(0))
    }

    /// It starts as scenery behind the objects, and becomes the active one.
    pub fn add_tile_layer(&mut self) {
        let taken = self.level().tile_layer_lines().map(|(_, line)| line.name.clone());
        let name = FreshNames::avoiding(taken).like("tiles");
        let keys = [
            ("tileset", Value::Text(self.tile_layer_settings().tileset)),
            ("z", Value::Number(-1.0)),
            ("solid", Value::Flag(false)),
        ];
        let properties = keys.into_iter().map(|(key, value)| (key.into(), value)).collect::<Properties>();
        self.insert(Content::Tiles(Layer { name: name.clone(), properties }));
        self.active_tile_layer = Some(name);
    }

    /// The active one, with its tiles.
    pub fn remove_tile_layer(&mut self) {
        let Some(name) = self.active_tile_layer.take() else { return };
        let rows =
            self.level().rows().filter(|(_, row)| row.layer().as_ref() == Some(&name)).map(|(id, _)| id);
        let removed: Vec<_> = rows.chain(self.tile_layer_line(&name).map(|(id, _)| id)).collect();
        for id in removed {
            self.remove(id);
        }
    }

    /// The active one, unless another has that name.
    pub fn rename_tile_layer(&mut self, to: &Name) {
        let line = self.active_tile_layer.as_ref().and_then(|name| self.tile_layer_line(name));
        let Some((id, line)) = line.filter(|_| self.tile_layer_line(to).is_none()) else { return };
        let own = self.level().rows().filter(|(_, row)| row.layer().as_ref() == Some(&line.name));
        for (id, mut row) in own.map(|(id, row)| (id, row.clone())).collect::<Vec<_>>() {
            row.keys.set("layer", Value::Text(to.clone()));
            self.put(id, Content::Row(row));
        }
        self.put(id, Content::Tiles(Layer { name: to.clone(), ..line }));
        self.active_tile_layer = Some(to.clone());
    }

    pub fn tile_layer_line(&self, name: &Name) -> Option<(StatementId, Layer)> {
        let (id, line) = self.level().tile_layer_lines().find(|(_, line)| line.name == *name)?;
        Some((id, line.clone()))
    }

    /// The main layer has only `tileset` and `columns`, which are settings of the level.
    pub fn set_tile_layer_field(&mut self, layer: &Option<Name>, key: &str, value: Option<Value>) {
        if key == "tileset" {
            self.set_tile_layer_field(layer, "columns", None);
        }
        let Some((id, mut line)) = layer.as_ref().and_then(|name| self.tile_layer_line(name)) else {
            return self.set_setting(if key == "columns" { "tile_columns" } else { key }, value.as_ref());
        };
        match value.zip(find_field(TILE_LAYER_FIELDS, key).ok()) {
            Some((value, field)) => line.properties.set(key, field.kind.quantize(value)),
            None => line.properties.remove(key),
        }
        self.put(id, Content::Tiles(line));
    }

    fn note_columns(&mut self, layer: &Option<Name>, columns: u32) {
        self.set_tile_layer_field(layer, "columns", Some(Value::Number(columns.into())));
    }

    /// A project's own sheet may be widened later, which can be told only from this. A built-in one never is.
    pub fn note_own_columns(&mut self) {
        let Some(TileLayer { settings, tileset, .. }) = self.tiles() else { return };
        if settings.columns == 0 && built_in_catalog().tileset(&tileset.name).is_err() {
            self.note_columns(&settings.name.clone(), tileset.columns);
        }
    }

    /// Notes the columns of each layer that `next` would cut otherwise, so that it can be renumbered.
    /// Returns whether there is any.
    pub fn note_columns_before(&mut self, next: &Catalog) -> bool {
        let changes = |tiles: &&TileLayer| {
            !tiles.is_empty()
                && next.tileset(&tiles.tileset.name).is_ok_and(|next| next.columns != tiles.tileset.columns)
        };
        let changed = self.tile_layers().iter().filter(changes);
        let changed: Vec<_> = changed.map(|tiles| (tiles.settings.clone(), tiles.tileset.columns)).collect();
        for (layer, columns) in changed.iter().filter(|(layer, _)| layer.columns == 0) {
            self.edit("Note the tileset's columns", |document| document.note_columns(&layer.name, *columns));
        }
        !changed.is_empty()
    }

    /// Makes each tile show what stands in its column and row of the sheet, which has gained or lost columns.
    pub fn renumber_tiles(&mut self) {
        let is_stale = |tiles: &&TileLayer| ![0, tiles.tileset.columns].contains(&tiles.settings.columns);
        let stale: Vec<_> = self.tile_layers().iter().filter(is_stale).cloned().collect();
        for TileLayer { settings, tileset, map, .. } in stale {
            let (old, new) = (settings.columns, tileset.columns);
            // A tile of a column that is gone gets a number past the last, which `check` reports.
            let index = |index: u32| {
                if index % old < new { index / old * new + index % old } else { tileset.count().into() }
            };
            let renumbered = |(cell, tile): (Cell, Tile)| {
                (cell, Tile { index: index(tile.index.into()).min(tileset.count().into()) as u16, ..tile })
            };
            let ys: BTreeSet<i32> = map.all().map(|(cell, _)| cell.y).collect();
            let rows =
                ys.into_iter().map(|y| (y, Row::of(settings.name.as_ref(), map.row(y).map(renumbered))));
            self.replace_rows(&settings.name, rows.collect());
            self.note_columns(&settings.name, new);
        }
    }
}
