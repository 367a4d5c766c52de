//! What an earlier export wrote in a folder. Only that may be replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;

use super::INDEX;
use crate::storage::Storage;

/// As much of an index as names its files. Another program's `project.json` lacks some of it.
#[derive(Deserialize)]
struct Index {
    #[serde(rename = "format")]
    _format: u32,
    levels: Vec<IndexedLevel>,
    sprites: BTreeMap<String, IndexedSprite>,
    #[serde(default)]
    leftovers: Vec<String>,
}

#[derive(Deserialize)]
struct IndexedLevel {
    file: String,
    thumbnail: String,
}

#[derive(Deserialize)]
struct IndexedSprite {
    file: String,
    png: String,
}

/// By their paths in `out`. Empty if it holds no export.
pub fn earlier_files(storage: &Storage, out: &Path) -> BTreeSet<String> {
    let bytes = storage.read_limited(&out.join(INDEX)).unwrap_or_default();
    let Ok(Index { levels, sprites, leftovers, .. }) = serde_json::from_slice(&bytes) else {
        return BTreeSet::new();
    };
    let levels = levels.into_iter().flat_map(|level| [level.file, level.thumbnail]);
    let sprites = sprites.into_values().flat_map(|sprite| [sprite.file, sprite.png]);
    levels.chain(sprites).chain(leftovers).chain([INDEX.to_owned()]).collect()
}
