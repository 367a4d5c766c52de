//! Tiled's JSON of any version, as one tree.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value as Json, json};

use super::node::{Data, Node};

/// Goes by the outermost keys, and builds nothing.
pub fn is_map(text: &str) -> bool {
    let mut keys = Vec::new();
    let is_broken = serde_json::Deserializer::from_str(text).deserialize_map(Keys(&mut keys)).is_err();
    let has = |wanted: [&str; 2]| wanted.iter().all(|wanted| keys.iter().any(|key| key == wanted));
    // Tiled sorts its keys, so a map that breaks off within its layers has not come to its orientation.
    has(["orientation", "tilewidth"]) || (is_broken && has(["height", "layers"]))
}

struct Keys<'a>(&'a mut Vec<String>);

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key()? {
            self.0.push(key);
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

pub fn parse(text: &str) -> Result<Node, serde_json::Error> {
    serde_json::from_str(text).map(node_of)
}

fn node_of(json: Json) -> Node {
    let mut node = Node::default();
    let Json::Object(mut entries) = json else { return node };
    upgrade(&mut entries);
    for (key, value) in entries {
        let data = match value {
            Json::Null => continue,
            // These two are spelled as in the XML.
            Json::Array(points) if key == "polygon" || key == "polyline" => {
                Data::Text(points.iter().map(|at| format!("{},{} ", at["x"], at["y"])).collect())
            }
            Json::Array(items) if !items.iter().all(Json::is_object) => {
                let listed = Json::Array(items).to_string();
                Data::Text(if key == "data" { listed[1..listed.len() - 1].into() } else { listed })
            }
            Json::Array(items) => Data::List(items.into_iter().map(|item| node_of(item).into()).collect()),
            Json::Object(_) => Data::Child(node_of(value).into()),
            Json::String(text) => Data::Text(text),
            Json::Bool(_) | Json::Number(_) => Data::Text(value.to_string()),
        };
        node.insert(&key, data);
    }
    node
}

/// Before Tiled 1.2, properties were a table by name and tiles one by id, with their properties in another.
fn upgrade(entries: &mut Map<String, Json>) {
    if let Some(properties) = take_table(entries, "properties") {
        let list = properties.into_iter().map(|(name, value)| json!({ "name": name, "value": value }));
        entries.insert("properties".into(), list.collect());
    }
    if entries.get("tiles").is_some_and(Json::is_array) {
        return;
    }
    let mut tiles = take_table(entries, "tiles").unwrap_or_default();
    for (id, properties) in take_table(entries, "tileproperties").unwrap_or_default() {
        if let Json::Object(tile) = tiles.entry(id).or_insert(json!({})) {
            tile.insert("properties".into(), properties);
        }
    }
    for (id, tile) in &mut tiles {
        if let Json::Object(tile) = tile {
            tile.insert("id".into(), id.as_str().into());
        }
    }
    if !tiles.is_empty() {
        entries.insert("tiles".into(), tiles.into_values().collect());
    }
}

fn take_table(entries: &mut Map<String, Json>, key: &str) -> Option<Map<String, Json>> {
    let table = std::mem::take(entries.get_mut(key)?.as_object_mut()?);
    entries.remove(key);
    Some(table)
}
