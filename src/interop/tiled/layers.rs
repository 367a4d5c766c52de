//! A map's layers, back to front.

use std::path::Path;

use super::depths::{ImportedLayer, ImportedObject};
use super::node::Node;
use super::objects::DECORATION;
use super::{Importer, free_name};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Content, Layer, Object};
use crate::runtime::syntax::{FieldType as _, Name, Problem, Properties, Value, excerpt, lowercase_name};

/// A layer with what it has from its groups.
#[derive(Clone)]
pub struct MapLayer<'a> {
    pub node: &'a Node,
    pub offset: Point,
    pub opacity: f64,
    pub is_visible: bool,
    is_locked: bool,
    /// As in `castle/tower`.
    pub group: Option<Name>,
}

impl<'a> MapLayer<'a> {
    pub fn name(&self) -> Name {
        lowercase_name(Some(self.node.text("name").trim()).filter(|name| !name.is_empty()).unwrap_or("layer"))
    }

    pub fn title(&self) -> String {
        format!("the layer {}", excerpt(self.node.text("name")))
    }

    /// Adds the layers within it to `layers`, with those of its groups in their places.
    fn flatten(&self, layers: &mut Vec<Self>) {
        for node in self.node.list("layers") {
            let mut layer = Self {
                node,
                offset: self.offset + offset_of(node),
                opacity: self.opacity * node.number_or("opacity", 1.0),
                is_visible: node.flag_or("visible", true) && self.is_visible,
                is_locked: node.flag_or("locked", false) || self.is_locked,
                group: self.group.clone(),
            };
            if node.text("type") == "group" && node.list("layers").next().is_some() {
                let name = layer.name();
                layer.group =
                    Some(self.group.as_ref().map_or(name.clone(), |outer| format!("{outer}/{name}").into()));
                layer.flatten(layers);
            } else {
                layers.push(layer);
            }
        }
    }
}

/// Before Tiled 0.15 an image layer had `x` and `y`, which still count where it has no offset.
fn offset_of(layer: &Node) -> Point {
    if layer.text("type") == "imagelayer" {
        let place = layer.point("x", "y");
        if !layer.has("offsetx") && !layer.has("offsety") {
            return place;
        }
    }
    layer.point("offsetx", "offsety")
}

impl Importer<'_> {
    pub(super) fn read_layers(&mut self, map: &Node) -> Result<Vec<ImportedLayer>, Problem> {
        let (mut layers, mut all) = (Vec::new(), Vec::new());
        let whole = MapLayer {
            node: map,
            offset: Point::ZERO,
            opacity: 1.0,
            is_visible: true,
            is_locked: false,
            group: None,
        };
        whole.flatten(&mut layers);
        for (index, layer) in layers.iter().enumerate() {
            let node = layer.node;
            let mut imported = ImportedLayer { line: node.line, ..ImportedLayer::default() };
            match node.text("type") {
                "tilelayer" => {
                    imported.statements = self.tile_layer(layer).map_err(|problem| node.locate(problem))?
                }
                "objectgroup" => self.object_layer(layer, index, &mut imported)?,
                "imagelayer" if layer.is_visible => self.image_layer(layer, index, &mut imported),
                "imagelayer" => self.leave_out(layer, "it is hidden"),
                "group" => self.leave_out(layer, "it is a group with no layers, or nested too deep"),
                other => self.leave_out(layer, &format!("it is of the unknown kind {}", excerpt(other))),
            }
            all.push(imported);
        }
        Ok(all)
    }

    fn leave_out(&mut self, layer: &MapLayer<'_>, cause: &str) {
        self.lose(layer.node, format!("{} is left out, since {cause}", layer.title()));
        layer.node.dismiss();
    }

    /// Adds its `@layer`, and returns the keys that put an object in it.
    fn declare(&mut self, layer: &MapLayer<'_>, index: usize, imported: &mut ImportedLayer) -> Properties {
        let mut name = layer.name();
        if self.object_layers.contains(&name) {
            name = free_name(&format!("{name}-{}", index + 1), |name| !self.object_layers.contains(name));
        }
        self.object_layers.insert(name.clone());
        let switches = [("locked", layer.is_locked), ("hidden", !layer.is_visible)];
        let properties = switches
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(key, _)| (key.into(), Value::Flag(true)))
            .collect();
        imported.statements.push(Content::Layer(Layer { name: name.clone(), properties }));
        if layer.is_visible && layer.opacity < 1.0 {
            self.lose(layer.node, format!("the `opacity` of {} is left out", layer.title()));
        }
        let group = layer.group.clone().map(|group| ("group".into(), Value::Text(group)));
        [("layer".into(), Value::Text(name))].into_iter().chain(group).collect()
    }

    fn object_layer(
        &mut self,
        layer: &MapLayer<'_>,
        index: usize,
        imported: &mut ImportedLayer,
    ) -> Result<(), Problem> {
        let keys = self.declare(layer, index, imported);
        imported.is_object_layer = true;
        imported.is_top_down = layer.node.text("draworder") != "index";
        if !layer.is_visible && layer.node.list("objects").next().is_some() {
            let outcome = "so its bodies are not drawn and its decoration is left out";
            self.lose(layer.node, format!("{} is hidden, {outcome}", layer.title()));
        }
        for object in layer.node.list("objects") {
            imported.objects.extend(self.object(object, layer, &keys)?);
        }
        Ok(())
    }

    fn image_layer(&mut self, layer: &MapLayer<'_>, index: usize, imported: &mut ImportedLayer) {
        let Some((sprite, size)) = self.picture(layer.node, layer.node, Path::new("")) else {
            return self.leave_out(layer, "it has no picture");
        };
        let mut object = Object::new(DECORATION.into(), Pose::at(layer.offset + size / 2.0));
        object.overrides = self.declare(layer, index, imported);
        object.overrides.set("size", size.to_value());
        object.overrides.set("sprite", sprite.to_value());
        imported.objects.push(ImportedObject::new(layer.node, object, self.around.catalog));
    }
}
