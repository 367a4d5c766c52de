//! Layers. Each is a name on its objects, and a line of its own once it is locked or hidden.

use std::collections::BTreeSet;

use crate::document::Document;
use crate::document::fresh_names::FreshNames;
use crate::runtime::level::{Content, Layer, StatementId};
use crate::runtime::syntax::{Name, Properties, Value, lowercase_name};

impl Document {
    /// The declared layers, then those that only objects name.
    pub fn layer_names(&self) -> Vec<Name> {
        let declared = self.layers().iter().map(|layer| &layer.name);
        let mut seen = BTreeSet::new();
        let all = declared.chain(self.placement().all().filter_map(|placed| placed.spec.layer.as_ref()));
        all.filter(|name| seen.insert(*name)).cloned().collect()
    }

    /// Whether `switch`, `locked` or `hidden`, is on for a layer.
    pub fn layer_is(&self, name: &str, switch: &str) -> bool {
        self.layers().iter().any(|layer| *layer.name == *name && layer.is(switch))
    }

    pub fn add_layer(&mut self) -> Name {
        let name = FreshNames::avoiding(self.layer_names()).like("layer");
        self.change_layer(&name, |_| {});
        name
    }

    pub fn switch_layer(&mut self, name: &Name, switch: &str, on: bool) {
        self.change_layer(name, |layer| match on {
            true => layer.properties.set(switch, Value::Flag(true)),
            false => layer.properties.remove(switch),
        });
        self.deselect_unpickable();
    }

    /// Renames a layer; with `None`, removes it and leaves its objects in no layer.
    pub fn rename_layer(&mut self, name: &Name, to: Option<&str>) {
        let to = to.map(lowercase_name);
        let merges = to.as_ref().is_none_or(|to| to != name && self.layer_names().contains(to));
        let members = self.placement().all().filter(|placed| placed.spec.layer.as_ref() == Some(name));
        let members: Vec<_> = members.map(|placed| placed.id).collect();
        self.set_field_of(members, "layer", to.clone().map(Value::Text).as_ref());
        match (self.layer_line(name), &to) {
            (Some((id, _)), _) if merges => self.remove(id),
            (Some((id, layer)), Some(to)) => {
                self.put(id, Content::Layer(Layer { name: to.clone(), ..layer }))
            }
            _ => {}
        }
        if self.active_layer.as_ref() == Some(name) {
            self.active_layer = to;
        }
    }

    fn layer_line(&self, name: &Name) -> Option<(StatementId, Layer)> {
        self.level().layers().find(|(_, layer)| layer.name == *name).map(|(id, layer)| (id, layer.clone()))
    }

    fn change_layer(&mut self, name: &Name, change: impl FnOnce(&mut Layer)) {
        let (id, layer) = self.layer_line(name).unzip();
        let mut layer =
            layer.unwrap_or_else(|| Layer { name: name.clone(), properties: Properties::default() });
        change(&mut layer);
        self.put_or_insert(id, Content::Layer(layer));
    }
}
