//! What an `@tiles` statement says of a tile layer.

use crate::runtime::geometry::Point;
use crate::runtime::level::{Content, Layer, Level, StatementId};
use crate::runtime::prefab::{Catalog, MAX_TILE_KINDS};
use crate::runtime::syntax::{Field, Kind, Name, Quantity, field};

pub const MAX_TILE_LAYERS: usize = 256;
pub const COLUMNS: Kind = Kind::Number(Quantity::whole(0.0, MAX_TILE_KINDS as f64));

#[derive(Clone, Debug, PartialEq)]
pub struct TileLayerSettings {
    /// `None` for the main layer, which the level's settings describe.
    pub name: Option<Name>,
    pub tileset: Name,
    pub z: f64,
    pub solid: bool,
    pub offset: Point,
    pub opacity: f64,
    pub group: Option<Name>,
    /// Of the tileset when the layer was painted; 0 if that is not known.
    pub columns: u32,
}

#[rustfmt::skip]
pub static TILE_LAYER_FIELDS: &[Field<TileLayerSettings>] = &[
    field!(Play, tileset, "Tileset", Kind::Tileset, "What it is drawn with, and what is solid in it"),
    field!(Looks, z, "Depth", Kind::Number(Quantity::new(-1e6, 1e6, "")), "It is drawn over whatever has a lower z, and under the rest"),
    field!(Play, solid, "Solid", Kind::Flag, "Whether things collide with its tiles, or they are only drawn"),
    field!(Play, offset, "Offset", Kind::POINT, "Where the top left corner of cell 0, 0 is"),
    field!(Looks, opacity, "Opacity", Kind::Number(Quantity::new(0.0, 1.0, "")), "From 0, unseen, to 1"),
    field!(Editor in Elsewhere, group, "Group", Kind::Name, "The group of layers that it was in, in a Tiled map"),
    field!(Editor in Elsewhere, columns, "Columns", COLUMNS, "The columns that its tileset had when it was painted"),
];

impl Level {
    pub(crate) fn tile_layer_lines(&self) -> impl Iterator<Item = (StatementId, &Layer)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Tiles(layer) => Some((id, layer)),
            _ => None,
        })
    }

    /// The main layer, and then each that has an `@tiles` statement. Of two with one name, the first counts.
    pub(crate) fn tile_layer_settings(&self, catalog: &Catalog) -> Vec<TileLayerSettings> {
        let settings = self.settings_in(catalog);
        let (tileset, offset, columns) = (settings.tileset, Point::ZERO, settings.tile_columns);
        let mut all = vec![TileLayerSettings {
            name: None,
            tileset,
            z: 0.0,
            solid: true,
            offset,
            opacity: 1.0,
            group: None,
            columns,
        }];
        for (_, line) in self.tile_layer_lines().take(MAX_TILE_LAYERS) {
            let mut layer = TileLayerSettings { name: Some(line.name.clone()), columns: 0, ..all[0].clone() };
            for field in TILE_LAYER_FIELDS {
                field.apply_if_valid(&mut layer, line.properties.get(field.key));
            }
            if all.iter().all(|other| other.name != layer.name) {
                all.push(layer);
            }
        }
        all
    }
}
