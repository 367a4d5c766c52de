//! An export's `assets/`, and what its index says of each picture.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use crate::project::FileError;
use crate::runtime::syntax::{Code, Name};
use crate::scene::{Art, Sprite};
use crate::storage::ASSETS;

#[derive(Default)]
pub struct Assets {
    /// By their paths in the export.
    pub files: BTreeMap<String, Vec<u8>>,
    pub sprites: BTreeMap<String, Json>,
    /// Where each picture came from, unless it is built in.
    pub sources: BTreeMap<Name, Option<PathBuf>>,
    pub warnings: Vec<FileError>,
}

impl Assets {
    /// For the level at `level`, whose pictures are `art`.
    pub fn add_picture(&mut self, wanted: Name, art: &Art, level: &Path) {
        let source = art.path_of(&wanted);
        match (self.sources.get(&wanted), art.source(&wanted)) {
            (Some(first), _) if *first != source => {
                let [here, there] = [&source, first].map(|path| {
                    path.as_ref().map_or("the built-in one".into(), |path| path.display().to_string())
                });
                let message = format!(
                    "`{wanted}` is {here} here, but an export has one picture of a name, which is {there}"
                );
                self.warnings.push(FileError::new(level, Code::AmbiguousProject, message));
            }
            (None, Ok((name, bytes))) => {
                let (file, mut sprite) = (format!("{ASSETS}/{name}"), Sprite::of_file(art, name));
                let drawn = sprite.as_mut().and_then(|sprite| sprite.png.take());
                let png = if drawn.is_some() { format!("{file}.png") } else { file.clone() };
                self.sprites.insert(wanted.to_string(), sprite_json(&file, &png, sprite.as_ref()));
                self.files.extend(drawn.map(|drawn| (png, drawn)).into_iter().chain([(file, bytes)]));
                self.sources.insert(wanted, source);
            }
            _ => {}
        }
    }

    pub fn add_baked(&mut self, name: String, sprite: Sprite) {
        let file = format!("{ASSETS}/{name}");
        self.sprites.insert(name, sprite_json(&file, &file, Some(&sprite)));
        self.files.extend(sprite.png.map(|png| (file, png)));
    }
}

/// A file that cannot be drawn has no `sprite`.
fn sprite_json(file: &str, png: &str, sprite: Option<&Sprite>) -> Json {
    json!({
        "file": file, "png": png, "size": sprite.map(|sprite| sprite.size), "margin": sprite.map(|sprite| sprite.margin),
        "anchor": sprite.map(|sprite| sprite.anchor.to_array()),
    })
}
