//! A map's objects, placed where Tiled shows them.

use std::path::Path;

use super::cells::Gid;
use super::depths::ImportedObject;
use super::map_layer::MapLayer;
use super::node::{Node, title_of};
use super::shapes::{MapShape, pose_of};
use super::templates::Template;
use super::tile_objects::TileObject;
use super::{DECORATION, Importer, LeftOut, free_name};
use crate::runtime::geometry::{Point, Pose, Rect, Shape, normal_degrees};
use crate::runtime::level::{Object, WORLD};
use crate::runtime::prefab::{SHAPE_KEYS, slug};
use crate::runtime::syntax::{FieldType as _, Problem, Properties, Quantity, Value, excerpt, lowercase_name};

/// What an object with no class becomes, with its own shape, unless it is only a picture.
const TERRAIN: &str = "hill";

impl Importer<'_> {
    /// `None` if it is left out, or is the slingshot. `layer_keys` put it in its layer.
    pub(super) fn object(
        &mut self,
        node: &Node,
        layer: &MapLayer<'_>,
        layer_keys: &Properties,
    ) -> Result<Option<ImportedObject>, Problem> {
        let template = self.apply_template(node, node, Path::new(""))?;
        let gid = Gid(node.number("gid") as u32);
        let tile =
            if gid.id() == 0 { Ok(None) } else { self.tile_of(node, gid, template.as_deref())?.map(Some) };
        Ok(tile.and_then(|tile| self.convert(node, tile, layer, layer_keys)).unwrap_or_else(|cause| {
            self.lose(node, format!("{} is left out, since {cause}", title_of(node)));
            node.dismiss();
            None
        }))
    }

    /// The inner error is the cause of leaving the object out, and the outer one ends the import.
    fn tile_of(
        &mut self,
        node: &Node,
        gid: Gid,
        template: Option<&Template>,
    ) -> Result<Result<TileObject, LeftOut>, Problem> {
        let sheet = match template {
            Some(template) if !node.has_own("gid") => self.sheet_of_template(node, template)?,
            _ => self.sheet_of(gid),
        };
        let tile = sheet.and_then(|(first_id, sheet)| self.tile_object(node, gid, first_id, &sheet));
        Ok(tile.ok_or(LeftOut::Unsupported("its tile has no picture")))
    }

    fn convert(
        &mut self,
        node: &Node,
        tile: Option<TileObject>,
        layer: &MapLayer<'_>,
        layer_keys: &Properties,
    ) -> Result<Option<ImportedObject>, LeftOut> {
        let (shape, centre, body) = match &tile {
            Some(tile) => (tile.shape.clone(), Point::ZERO, tile.pose),
            None => {
                let shape = MapShape::of(node).map_err(LeftOut::Unsupported)?;
                let centre = Rect::around(shape.outline()).centre();
                (shape, centre, Pose::at(centre))
            }
        };
        let own = pose_of(node);
        let pose = Pose::new(
            (own.world_from_local(body.position) + layer.offset).map(|at| Quantity::COORDINATE.quantize(at)),
            Quantity::ANGLE.quantize(normal_degrees(own.rotation + body.rotation)),
        );
        let (catalog, tile_node) = (self.context.catalog, tile.as_ref().map(|tile| &*tile.tile));
        let classes = [node.class(), tile_node.map_or("", Node::class)];
        let class = lowercase_name(classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default());
        let prefab = match (&*class, &shape) {
            ("", MapShape::Point) => return Err(LeftOut::Unsupported("it is a point with no class")),
            ("", MapShape::Box(_)) if tile.is_some() => DECORATION.into(),
            ("", _) => TERRAIN.into(),
            _ if catalog.prefab(&class).is_ok() => class.clone(),
            ("sling" | "slingshot", _) => {
                self.place_slingshot(node, pose.position);
                return Ok(None);
            }
            // One that the project lacks is an error of the level, which names it.
            _ => slug(&class, "unnamed"),
        };
        let spec = catalog.prefab(&prefab).ok();
        let is_round = spec.is_some_and(|spec| matches!(spec.shape, Shape::Circle { .. }));
        let own_keys =
            shape.field(centre, is_round).into_iter().chain(tile.iter().flat_map(|tile| tile.keys.clone()));
        let overrides = own_keys
            .map(|(key, value)| (key.into(), value))
            .chain(layer_keys.iter().map(|(key, value)| (key.clone(), value.clone())))
            .filter(|(key, value)| spec.is_none_or(|spec| catalog.value_of(spec, key) != *value))
            .collect();
        let mut object = Object { prefab, pose, overrides };
        self.give_id(&mut object, node);
        for owner in tile_node.into_iter().chain([node]) {
            self.apply_properties(&mut object, owner);
        }
        if !self.apply_visibility(&mut object, node, layer)? {
            return Ok(None);
        }
        let mut imported = ImportedObject::new(node, object, catalog);
        imported.keeps_prefab_z = tile.is_none() && !class.is_empty();
        Ok(Some(imported))
    }

    fn place_slingshot(&mut self, node: &Node, position: Point) {
        if let Some(earlier) = self.slingshot.replace(title_of(node)) {
            self.lose(
                node,
                format!("{earlier} is left out, since {} places the slingshot too", title_of(node)),
            );
        }
        self.settings.set("sling", position.to_value());
        // Topple draws its own, so a picture is left to be named.
        node.set_read("gid", false);
    }

    fn give_id(&mut self, object: &mut Object, node: &Node) {
        let name = lowercase_name(node.text("name").trim());
        if name.is_empty() {
            return;
        }
        let is_free = |id: &str| id != WORLD && !self.ids.contains(id);
        let mut id = name.clone();
        if !is_free(&name) {
            // Only a map that Tiled did not write has objects with no id, or with the same one.
            let count = self.ids.len() as f64;
            id = format!("{name}-{}", node.number_or("id", count)).into();
            if !is_free(&id) {
                id = free_name(&format!("{name}-{count}"), is_free);
            }
            self.lose(
                node,
                format!("{} gets the id {}, since its name is taken", title_of(node), excerpt(&id)),
            );
        }
        object.overrides.set("id", id.to_value());
        self.ids.insert(id);
    }

    fn apply_properties(&self, object: &mut Object, owner: &Node) {
        for property in owner.list("properties") {
            let key = property.key();
            let Some(value) = self.context.catalog.kind_of(&key).and_then(|kind| property.value_as(kind))
            else {
                continue;
            };
            if SHAPE_KEYS.contains(&&*key) {
                for shape in SHAPE_KEYS {
                    object.overrides.remove(shape);
                }
            }
            object.overrides.set(&key, value);
        }
    }

    /// What Tiled hides is not drawn. A body still takes part, as a hidden layer of walls is meant to. Returns
    /// whether the object is kept.
    fn apply_visibility(
        &mut self,
        object: &mut Object,
        node: &Node,
        layer: &MapLayer<'_>,
    ) -> Result<bool, LeftOut> {
        let is_visible = node.flag_or("visible", true);
        if is_visible && layer.is_visible {
            return Ok(true);
        }
        let Some(spec) = self.context.catalog.resolve(&object.prefab, &object.overrides) else {
            return Ok(true);
        };
        if spec.behaviours.decor {
            node.dismiss();
            // A hidden layer has one warning for all that is in it.
            return if layer.is_visible { Err(LeftOut::Unsupported("it is hidden")) } else { Ok(false) };
        }
        if !is_visible {
            object.overrides.set("hidden", Value::Flag(true));
        }
        if spec.is_invisible() {
            return Ok(true);
        }
        if layer.is_visible {
            self.lose(node, format!("{} is hidden, so it is not drawn, but it has its body", title_of(node)));
        }
        object.overrides.set("sprite", self.clear_picture()?.to_value());
        object.overrides.remove("sprite_region");
        if !spec.behaviours.frames.is_empty() || spec.behaviours.jump_sprite.is_some() {
            object.overrides.set("frames", Value::List(Vec::new()));
            object.overrides.set("jump_sprite", Value::None);
        }
        Ok(true)
    }
}
