//! Tiled's XML, as the tree that its JSON would give.

use quick_xml::events::Event;
use roxmltree::{Document, Node as Element, ParsingOptions};

use super::node::{Data, Node};

/// Deeper groups than JSON would allow are left out, and named.
const MAX_DEPTH: usize = 60;

/// Goes by the first tag alone.
pub fn is_map(text: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return tag.name().as_ref() == b"map"
                    && matches!(tag.try_get_attribute("orientation"), Ok(Some(_)));
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub fn parse(text: &str) -> Result<Node, roxmltree::Error> {
    let document =
        Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })?;
    let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
    Ok(Converter { line_ends }.node(document.root_element(), 0))
}

struct Converter {
    line_ends: Vec<usize>,
}

impl Converter {
    fn node(&self, element: Element<'_, '_>, depth: usize) -> Node {
        let mut node =
            Node::at(1 + self.line_ends.partition_point(|end| *end < element.range().start) as u32);
        match element.tag_name().name() {
            "layer" => node.insert("type", Data::Text("tilelayer".into())),
            kind @ ("objectgroup" | "imagelayer" | "group") => node.insert("type", Data::Text(kind.into())),
            _ => {}
        }
        self.fill(&mut node, element, depth);
        node
    }

    /// Adds what `element` has to `node`, which is its own or, where the JSON has none for it, its parent's.
    fn fill(&self, node: &mut Node, element: Element<'_, '_>, depth: usize) {
        let parent = element.tag_name().name();
        // An attribute of another namespace, such as a schema's address, says nothing of the map.
        for attribute in element.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let key = match (parent, attribute.name()) {
                ("image", "source") => "image",
                ("image", "trans") => "transparentcolor",
                ("image", "width") => "imagewidth",
                ("image", "height") => "imageheight",
                ("polygon" | "polyline", "points") => parent,
                (_, key) => key,
            };
            node.insert(key, Data::Text(attribute.value().into()));
        }
        if depth == MAX_DEPTH {
            return node.insert("content that is nested too deep", Data::Child(Default::default()));
        }
        let mut cells = Vec::new();
        for child in element.children().filter(Element::is_element) {
            let (name, depth) = (child.tag_name().name(), depth + 1);
            match (parent, name) {
                ("data" | "chunk", "tile") => cells.push(child.attribute("gid").unwrap_or("0")),
                ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                    node.push("layers", self.node(child, depth));
                }
                ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") | ("data", "chunk") => {
                    node.push(&format!("{name}s"), self.node(child, depth));
                }
                ("properties", "property") => node.push("properties", self.node(child, depth)),
                ("layer", "data") | (_, "properties" | "image" | "polygon" | "polyline") => {
                    self.fill(node, child, depth);
                }
                (_, "ellipse" | "point" | "capsule") => {
                    node.insert(name, Data::Text("true".into()));
                    self.fill(node, child, depth);
                }
                _ => node.insert(name, Data::Child(self.node(child, depth).into())),
            }
        }
        let text = || element.children().filter(Element::is_text).filter_map(|part| part.text()).collect();
        match parent {
            "data" | "chunk" if cells.is_empty() => node.insert("data", Data::Text(text())),
            "data" | "chunk" => node.insert("data", Data::Text(cells.join(","))),
            "property" if !node.has("value") => node.insert("value", Data::Text(text())),
            _ => {}
        }
    }
}
