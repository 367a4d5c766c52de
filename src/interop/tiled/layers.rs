//! A map's layers, back to front.

use std::collections::BTreeMap;

use super::cells::{self, Gid, MAX_CELLS};
use super::node::Node;
use super::tilesets::beside;
use super::{Importer, free_name, text_value};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{
    Cell, Content, Layer, MAX_TILE_LAYERS, MAX_TILES, Object, Row, TILE_LAYER_FIELDS,
};
use crate::runtime::syntax::{
    Code, FieldType as _, Name, Problem, Properties, UnlocatedProblem, Value, excerpt, find_field,
    lowercase_name,
};

/// A layer with what it has from its groups.
#[derive(Clone)]
pub struct Placed<'a> {
    pub node: Node<'a>,
    pub offset: Point,
    opacity: f64,
    is_visible: bool,
    /// As in `castle/tower`.
    group: Option<Name>,
    z: f64,
}

impl Placed<'_> {
    fn name(&self) -> Name {
        lowercase_name(Some(self.node.text("name").trim()).filter(|name| !name.is_empty()).unwrap_or("layer"))
    }

    /// The keys that put an object in it.
    pub fn keys(&self) -> Properties {
        let keys = [
            ("layer", Some(text_value(&self.name()))),
            ("group", self.group.as_ref().map(text_value)),
            ("z", (self.z != 0.0).then(|| self.z.to_value())),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
    }
}

impl Importer<'_> {
    pub(super) fn read_layers(&mut self, map: Node<'_>) -> Result<(), Problem> {
        let (mut layers, mut room) = (Vec::new(), MAX_CELLS);
        self.flatten(
            &Placed { node: map, offset: Point::ZERO, opacity: 1.0, is_visible: true, group: None, z: 0.0 },
            &mut layers,
        );
        // The first layer of objects is at the depth of whatever is added later.
        let zero =
            layers.iter().position(|layer| layer.node.text("type") == "objectgroup").unwrap_or(layers.len());
        for (index, mut layer) in layers.into_iter().enumerate() {
            layer.z = index as f64 - zero as f64;
            let (node, name) = (layer.node, excerpt(layer.node.text("name")));
            match node.text("type") {
                "tilelayer" => self.tile_layer(&layer, &mut room).map_err(|problem| node.locate(problem))?,
                "objectgroup" | "imagelayer" => {
                    self.object_layer(&layer);
                    node.list("objects").try_for_each(|object| self.object(object, &layer))?;
                    self.image_of(&layer);
                }
                other => self.lose(
                    node,
                    format!("the layer {name} is of the unknown kind {}, and is left out", excerpt(other)),
                ),
            }
        }
        Ok(())
    }

    fn flatten<'a>(&mut self, parent: &Placed<'a>, layers: &mut Vec<Placed<'a>>) {
        for node in parent.node.list("layers") {
            let mut layer = Placed {
                node,
                offset: parent.offset + node.point("offsetx", "offsety"),
                opacity: parent.opacity * node.number_or("opacity", 1.0),
                is_visible: parent.is_visible && node.flag_or("visible", true),
                ..parent.clone()
            };
            for (is_there, what) in [
                (node.get("tintcolor").is_some(), "tint"),
                (
                    node.number_or("parallaxx", 1.0) != 1.0 || node.number_or("parallaxy", 1.0) != 1.0,
                    "parallax",
                ),
                (node.flag_or("repeatx", false) || node.flag_or("repeaty", false), "repeats"),
                (node.get("properties").is_some() && node.text("type") != "tilelayer", "properties"),
                (node.get("too-deep").is_some(), "contents, which are nested too deep"),
            ] {
                if is_there {
                    self.lose(
                        node,
                        format!("the layer {} comes without its {what}", excerpt(node.text("name"))),
                    );
                }
            }
            if node.text("type") == "group" {
                layer.group = Some(
                    parent
                        .group
                        .as_ref()
                        .map_or(layer.name(), |outer| format!("{outer}/{}", layer.name()).into()),
                );
                self.flatten(&layer, layers);
            } else {
                layers.push(layer);
            }
        }
    }

    fn object_layer(&mut self, layer: &Placed<'_>) {
        let switches = [("locked", layer.node.flag_or("locked", false)), ("hidden", !layer.is_visible)];
        let properties = switches
            .into_iter()
            .filter(|switch| switch.1)
            .map(|(key, _)| (key.into(), Value::Flag(true)))
            .collect();
        self.add(layer.node, &Content::Layer(Layer { name: layer.name(), properties }));
        if layer.opacity < 1.0 || !layer.is_visible {
            self.lose(
                layer.node,
                format!(
                    "the layer {} is hidden or faded in the map, but the game draws it in full",
                    excerpt(&layer.name())
                ),
            );
        }
    }

    fn image_of(&mut self, layer: &Placed<'_>) {
        let file = Some(layer.node.text("image")).filter(|file| !file.is_empty());
        let Some((sprite, size)) = file.and_then(|file| self.picture(layer.node, beside(&self.folder, file)))
        else {
            return;
        };
        let mut object = Object {
            overrides: layer.keys(),
            ..Object::new(super::objects::DECORATION.into(), Pose::at(layer.offset + size / 2.0))
        };
        for (key, value) in
            [("size", size.to_value()), ("sprite", text_value(&sprite)), ("z", layer.z.to_value())]
        {
            object.overrides.set(key, value);
        }
        self.add(layer.node, &Content::Object(object));
    }

    /// One layer for each tileset that it uses.
    fn tile_layer(&mut self, layer: &Placed<'_>, room: &mut usize) -> Result<(), UnlocatedProblem> {
        let (mut by_sheet, mut strays) = (BTreeMap::<usize, BTreeMap<Cell, Gid>>::new(), 0);
        let limit = |message: &str| Err(UnlocatedProblem::new(Code::Limit, message));
        cells::read(layer.node, room, |cell, gid| {
            self.tiles_so_far += 1;
            match self.sheet_of(gid) {
                _ if self.tiles_so_far > MAX_TILES => {
                    return limit("the map has more tiles than the limit of 250,000");
                }
                _ if !cell.is_within_reach() => {
                    return limit("a tile lies past the limit of 10,000 rows or columns from 0");
                }
                Some(sheet) => _ = by_sheet.entry(sheet).or_default().insert(cell, gid),
                None => strays += 1,
            }
            Ok(())
        })?;
        let is_mixed = by_sheet.len() > 1;
        for (sheet, cells) in by_sheet {
            let Some((tileset, columns, count)) = self.tileset_of(layer.node, sheet) else { continue };
            if self.tile_layers.len() == MAX_TILE_LAYERS {
                return limit("the map needs more tile layers than the limit of 256");
            }
            let wanted =
                if is_mixed { format!("{}-{tileset}", layer.name()) } else { layer.name().to_string() };
            let name = free_name(&wanted, |name| !self.tile_layers.contains(name));
            self.tile_layers.insert(name.clone());
            let keys = [
                ("tileset", Some(text_value(&tileset))),
                ("z", Some(layer.z.to_value())),
                ("solid", Some(Value::Flag(self.sheets[sheet].has_collision_shapes()))),
                ("offset", (layer.offset != Point::ZERO).then(|| layer.offset.to_value())),
                (
                    "opacity",
                    Some(if layer.is_visible { layer.opacity } else { 0.0 })
                        .filter(|opacity| *opacity != 1.0)
                        .map(Value::Number),
                ),
                ("group", layer.group.as_ref().map(text_value)),
                ("columns", Some(columns.to_value())),
            ];
            let mut properties: Properties =
                keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect();
            for property in layer.node.list("properties") {
                match find_field(TILE_LAYER_FIELDS, &property.text("name").trim().to_lowercase()) {
                    Ok(field) => properties.set(field.key, property.value_as(field.kind)),
                    Err(_) => self.lose(
                        property,
                        format!(
                            "the property {} of the layer {} is left out",
                            excerpt(property.text("name")),
                            excerpt(&name)
                        ),
                    ),
                }
            }
            self.add(layer.node, &Content::Tiles(Layer { name: name.clone(), properties }));
            let first = self.sheets[sheet].first_id;
            strays += cells.values().filter(|gid| gid.id() - first >= count).count();
            let tiles = cells
                .into_iter()
                .filter(|(_, gid)| gid.id() - first < count)
                .map(|(cell, gid)| (cell, gid.tile((gid.id() - first) as u16)));
            for row in tiles
                .collect::<Vec<_>>()
                .chunk_by(|a, b| a.0.y == b.0.y)
                .filter_map(|row| Row::of(Some(&name), row.iter().copied()))
            {
                self.add(layer.node, &Content::Row(row));
            }
        }
        if strays > 0 {
            self.lose(
                layer.node,
                format!(
                    "{strays} tiles of the layer {} are in no tileset, and are left out",
                    excerpt(&layer.name())
                ),
            );
        }
        Ok(())
    }
}
