//! A map's layers out of their groups.

use super::node::Node;
use crate::runtime::geometry::Point;
use crate::runtime::syntax::{Name, excerpt, lowercase_name};

/// A layer with what it has from its groups.
#[derive(Clone)]
pub struct MapLayer<'a> {
    pub node: &'a Node,
    pub offset: Point,
    pub opacity: f64,
    pub is_visible: bool,
    pub is_locked: bool,
    /// As in `castle/tower`.
    pub group: Option<Name>,
}

impl<'a> MapLayer<'a> {
    /// Back to front.
    pub fn all_in(map: &'a Node) -> Vec<Self> {
        let whole = Self {
            node: map,
            offset: Point::ZERO,
            opacity: 1.0,
            is_visible: true,
            is_locked: false,
            group: None,
        };
        let mut layers = Vec::new();
        whole.flatten(&mut layers);
        layers
    }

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
