//! A map's layers, back to front.

use std::path::Path;

use super::depths::{ImportedLayer, ImportedObject};
use super::map_layer::MapLayer;
use super::node::Node;
use super::{DECORATION, Importer, free_name};
use crate::runtime::geometry::Pose;
use crate::runtime::level::{Content, Layer, Object};
use crate::runtime::syntax::{FieldType as _, Problem, Properties, Value, excerpt};

impl Importer<'_> {
    pub(super) fn read_layers(&mut self, map: &Node) -> Result<Vec<ImportedLayer>, Problem> {
        let mut all = Vec::new();
        for (index, layer) in MapLayer::all_in(map).iter().enumerate() {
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
        imported.objects.push(ImportedObject::new(layer.node, object, self.context.catalog));
    }
}
