//! Tiled's XML, as the tree that its JSON would give.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value as Json, json};

use super::node::LINE;

/// Deeper groups than JSON would allow are left out, and the importer reports them.
const MAX_DEPTH: usize = 60;

pub fn parse(text: &str) -> Result<Json, roxmltree::Error> {
    let document =
        Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })?;
    let line_starts: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    Ok(convert(document.root_element(), &line_starts, 0).into())
}

fn convert(element: Node<'_, '_>, line_starts: &[usize], depth: usize) -> Map<String, Json> {
    let mut tree: Map<_, _> =
        element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect();
    tree.insert(
        LINE.into(),
        (1 + line_starts.partition_point(|start| *start < element.range().start)).into(),
    );
    let push = |tree: &mut Map<String, Json>, key: &str, item: Map<String, Json>| {
        tree.entry(key)
            .or_insert(json!([]))
            .as_array_mut()
            .into_iter()
            .for_each(|list| list.push(item.clone().into()))
    };
    let (parent, mut cells) = (element.tag_name().name(), Vec::new());
    for child in element.children().filter(|child| child.is_element() && depth < MAX_DEPTH) {
        let name = child.tag_name().name();
        if matches!((parent, name), ("data" | "chunk", "tile")) {
            cells.push(child.attribute("gid").unwrap_or("0"));
            continue;
        }
        let mut inner = convert(child, line_starts, depth + 1);
        match (parent, name) {
            ("tile", "objectgroup") | ("template", _) => _ = tree.insert(name.into(), inner.into()),
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                inner.insert("type".into(), if name == "layer" { "tilelayer" } else { name }.into());
                push(&mut tree, "layers", inner);
            }
            (_, "tileset" | "tile" | "object" | "chunk") => push(&mut tree, &format!("{name}s"), inner),
            (_, "property") => push(&mut tree, "properties", inner),
            (_, "properties" | "data") => tree.extend(inner.into_iter().filter(|(key, _)| key != LINE)),
            (_, "image") => {
                let keys = [("source", "image"), ("trans", "transparentcolor")];
                tree.extend(keys.into_iter().filter_map(|(from, to)| Some((to.into(), inner.remove(from)?))));
            }
            (_, "polygon" | "polyline") => {
                let pairs = child
                    .attribute("points")
                    .unwrap_or_default()
                    .split_whitespace()
                    .filter_map(|pair| pair.split_once(','));
                tree.insert(name.into(), pairs.map(|(x, y)| json!({ "x": x, "y": y })).collect());
            }
            (_, "ellipse" | "point" | "capsule") => _ = tree.insert(name.into(), true.into()),
            _ => _ = tree.insert(name.into(), inner.into()),
        }
    }
    let text = element.text().unwrap_or_default();
    match parent {
        "data" | "chunk" => {
            _ = tree
                .insert("data".into(), if cells.is_empty() { text.into() } else { cells.join(",").into() })
        }
        "property" => _ = tree.entry("value").or_insert(text.into()),
        _ if depth == MAX_DEPTH => _ = tree.insert("too-deep".into(), true.into()),
        _ => {}
    }
    tree
}
