//! A map's tile layers, and the tilesets that they need in the project.

use std::collections::BTreeMap;

use super::cells::{self, Gid};
use super::map_layer::MapLayer;
use super::node::Node;
use super::shapes::Collider;
use super::tilesets::{AsTileset, MapTileset};
use super::{Importer, free_name};
use crate::runtime::geometry::{Point, Rect, polygon};
use crate::runtime::level::{Cell, Content, Layer, MAX_TILE_LAYERS, MAX_TILES, Row, TILE_LAYER_FIELDS};
use crate::runtime::prefab::{MAX_MASK_POINTS, MAX_TILE_KINDS, read_mask, slug};
use crate::runtime::syntax::{
    Code, FieldType as _, Properties, UnlocatedProblem, Value, counted, excerpt, find_field,
};

impl Importer<'_> {
    /// The statements of one layer for each tileset that it uses.
    pub(super) fn tile_layer(&mut self, layer: &MapLayer<'_>) -> Result<Vec<Content>, UnlocatedProblem> {
        let (mut by_first_id, mut strays) = (BTreeMap::<u32, BTreeMap<Cell, Gid>>::new(), 0);
        let limit = |message: &str| UnlocatedProblem::new(Code::Limit, message);
        cells::read(layer.node, &mut self.room_for_cells, |cell, gid| {
            self.tiles_so_far += 1;
            if self.tiles_so_far > MAX_TILES {
                return Err(limit("the map has more tiles than the limit of 250,000"));
            } else if !cell.is_within_reach() {
                return Err(limit("a tile lies past the limit of 10,000 rows or columns from 0"));
            } else if let Some((first, _)) = self.first_ids.range(..=gid.id()).next_back() {
                by_first_id.entry(*first).or_default().insert(cell, gid);
            } else {
                strays += 1;
            }
            Ok(())
        })?;
        let (is_mixed, mut statements) = (by_first_id.len() > 1, Vec::new());
        if by_first_id.is_empty() {
            statements.push(Content::Tiles(self.declare_tiles(layer, &layer.name(), None)?));
        }
        for (first, cells) in by_first_id {
            let sheet = self.first_ids[&first].clone();
            let Some(tileset) = self.tileset_of(layer.node, &sheet) else { continue };
            let wanted = if is_mixed {
                format!("{}-{}", layer.name(), tileset.name)
            } else {
                layer.name().to_string()
            };
            let declared = self.declare_tiles(layer, &wanted, Some(&tileset))?;
            let name = declared.name.clone();
            statements.push(Content::Tiles(declared));
            let mut tiles = Vec::new();
            for (cell, gid) in cells {
                let index = gid.id() - first;
                if index < tileset.count {
                    sheet.used_by_layers.borrow_mut().insert(index);
                    tiles.push((cell, gid.tile(index as u16)));
                } else {
                    strays += 1;
                }
            }
            let rows = tiles.chunk_by(|a, b| a.0.y == b.0.y);
            statements
                .extend(rows.filter_map(|row| Row::of(Some(&name), row.iter().copied())).map(Content::Row));
        }
        if strays > 0 {
            let tiles = counted(strays, "tile");
            self.lose(layer.node, format!("{} comes without {tiles} that no tileset has", layer.title()));
        }
        Ok(statements)
    }

    /// A layer with no tiles has no tileset either.
    fn declare_tiles(
        &mut self,
        layer: &MapLayer<'_>,
        wanted: &str,
        tileset: Option<&AsTileset>,
    ) -> Result<Layer, UnlocatedProblem> {
        if self.tile_layers.len() == MAX_TILE_LAYERS {
            return Err(UnlocatedProblem::new(
                Code::Limit,
                "the map needs more tile layers than the limit of 256",
            ));
        }
        let name = free_name(wanted, |name| !self.tile_layers.contains(name));
        self.tile_layers.insert(name.clone());
        Ok(Layer { name, properties: keys_of(layer, tileset) })
    }

    fn tileset_of(&mut self, layer: &Node, sheet: &MapTileset) -> Option<AsTileset> {
        if let Some(None) = sheet.as_tileset.get() {
            let (tileset, name) = (sheet.title(), excerpt(layer.text("name")));
            self.lose(layer, format!("the tiles of {tileset} are left out of the layer {name} too"));
        }
        let make = || {
            let made = self.make_tileset(layer, sheet);
            if let Err(cause) = made {
                let (tileset, name) = (sheet.title(), excerpt(layer.text("name")));
                self.lose(
                    layer,
                    format!("the tiles of {tileset} are left out of the layer {name}, since {cause}"),
                );
            }
            made.ok()
        };
        sheet.as_tileset.get_or_init(make).clone()
    }

    /// The error is the cause.
    fn make_tileset(&mut self, layer: &Node, sheet: &MapTileset) -> Result<AsTileset, &'static str> {
        let (node, cell, side) = (&sheet.node, sheet.tile_size().x, self.cell_size.x);
        if sheet.is_collection() {
            return Err("it is a collection of images, which only objects can use");
        } else if cell != sheet.tile_size().y || side != self.cell_size.y {
            return Err("they, or the map's cells, are not square");
        } else if cell != side && node.text("tilerendersize") != "grid" {
            return Err("they are not the size of the map's cells");
        } else if !(4.0..=512.0).contains(&side) || cell < 1.0 {
            return Err("a tile's side is outside the limits of 4 and 512 px");
        }
        let (image, size) = self.picture(layer, node, &sheet.file).ok_or("its picture is")?;
        let grid = sheet.grid(size);
        if grid.min_element() < 1.0 || grid.element_product() > MAX_TILE_KINDS.into() {
            return Err("it does not have from 1 to the limit of 4,096");
        }
        let mut fields = Properties::default();
        fields.set("image", image.to_value());
        for (key, number) in [
            ("columns", grid.x),
            ("rows", grid.y),
            ("size", side),
            ("cell", cell),
            ("margin", node.number("margin")),
            ("spacing", node.number("spacing")),
        ] {
            if number > 0.0 {
                fields.set(key, Value::Number(number));
            }
        }
        // As Tiled draws it.
        fields.set("pixelated", Value::Flag(true));
        let count = grid.element_product() as u32;
        let masks = self.masks(layer, sheet, count);
        let is_solid = masks.iter().any(|mask| *mask != Value::None);
        if is_solid {
            fields.set("masks", Value::List(masks));
        }
        let (catalog, brought) = (self.context.catalog, &mut self.dependencies.tilesets);
        let is_new =
            |name: &str| catalog.tileset(name).is_err() && brought.iter().all(|(taken, _)| **taken != *name);
        let wanted = slug(node.text("name"), "tiles");
        let name = free_name(&wanted, |name| catalog.has_tileset_like(name, &fields) || is_new(name));
        if is_new(&name) {
            brought.push((name.clone(), fields));
        }
        Ok(AsTileset { name, columns: grid.x as u32, count, is_solid, offset: sheet.offset() * side / cell })
    }

    fn masks(&mut self, layer: &Node, sheet: &MapTileset, count: u32) -> Vec<Value> {
        let (mut masks, mut simplified) = (vec![Value::None; count as usize], 0);
        for (index, tile) in sheet.tiles.range(..count) {
            let Some(collider) = Collider::of(tile) else { continue };
            let (mask, fits) = mask_of(&collider.outline, sheet.tile_size().x);
            masks[*index as usize] = mask;
            simplified += usize::from(!fits || !collider.is_whole || collider.has_curves);
        }
        if simplified > 0 {
            let (tileset, tiles) = (sheet.title(), counted(simplified, "tile"));
            let outcome = "are simplified to one outline of straight edges within the tile";
            self.lose(layer, format!("in {tileset}, the collision shapes of {tiles} {outcome}"));
        }
        masks
    }
}

/// All but its `z`, unless a property gives that.
fn keys_of(layer: &MapLayer<'_>, tileset: Option<&AsTileset>) -> Properties {
    let offset = layer.offset + tileset.map_or(Point::ZERO, |tileset| tileset.offset);
    let opacity = if layer.is_visible { layer.opacity } else { 0.0 };
    let keys = [
        ("tileset", tileset.map(|tileset| tileset.name.to_value())),
        ("solid", tileset.map(|tileset| Value::Flag(tileset.is_solid))),
        ("offset", (offset != Point::ZERO).then(|| offset.to_value())),
        ("opacity", (opacity != 1.0).then_some(Value::Number(opacity))),
        ("group", layer.group.clone().map(Value::Text)),
        ("columns", tileset.map(|tileset| tileset.columns.to_value())),
    ];
    let mut keys: Properties =
        keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect();
    for property in layer.node.list("properties") {
        if let Ok(field) = find_field(TILE_LAYER_FIELDS, &property.key())
            && let Some(value) = property.value_as(field.kind)
        {
            keys.set(field.key, value);
        }
    }
    keys
}

/// Also whether the outline fitted as it was.
fn mask_of(outline: &[Point], side: f64) -> (Value, bool) {
    let unit = Rect::between(Point::ZERO, Point::ONE);
    let points: Vec<_> = outline.iter().map(|at| (*at / side * 1e4).round() / 1e4).collect();
    let inside: Vec<_> = points.iter().map(|at| at.clamp(unit.min, unit.max)).collect();
    if polygon::signed_area(&inside).abs() == 1.0 {
        return (Value::text("full"), inside == points);
    }
    let tries =
        [0.0, 0.01, 0.02, 0.05, 0.1].into_iter().map(|tolerance| polygon::simplified(&inside, tolerance));
    let mask = tries
        .filter(|points| points.len() <= MAX_MASK_POINTS)
        .map(|points| points.to_value())
        .find(|mask| read_mask(mask).is_some());
    let fits = mask.is_some() && inside == points && inside.len() <= MAX_MASK_POINTS;
    (mask.unwrap_or(Value::text("full")), fits)
}
