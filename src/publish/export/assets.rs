//! An export's `assets/`, and what its index says of each picture.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use serde_json::{Value as Json, json};

use super::baking::BakedSprite;
use crate::media::assets::Art;
use crate::runtime::syntax::{Code, Name};
use crate::scene::Sprite;
use crate::storage::{ASSETS, FileError};

/// The project's pictures are read only as each is written, so that they are never all in memory.
pub enum AssetFile {
    Copy(Arc<Art>, String),
    AsPng(Arc<Art>, String),
    Baked(Vec<u8>),
}

impl AssetFile {
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, FileError> {
        let (name, bytes) = match self {
            Self::Copy(art, name) => {
                (name, art.source(name).map(|(_, bytes)| bytes).map_err(anyhow::Error::from))
            }
            Self::AsPng(art, name) => {
                (name, Sprite::png_of_file(art, name).context("it cannot be made a PNG"))
            }
            Self::Baked(png) => return Ok(png.into()),
        };
        bytes.map(Cow::Owned).map_err(|cause| {
            FileError::new(&Path::new(ASSETS).join(name), Code::UnreadableFile, cause.to_string())
        })
    }
}

#[derive(Default)]
pub struct Assets {
    /// By their paths in the export.
    pub files: BTreeMap<String, AssetFile>,
    pub sprites: BTreeMap<String, Json>,
    /// Where each picture came from, unless it is built in.
    pub sources: BTreeMap<Name, Option<PathBuf>>,
    pub warnings: Vec<FileError>,
}

impl Assets {
    /// For the level at `level`, whose pictures are `art`.
    pub fn add_asset(&mut self, wanted: Name, art: &Arc<Art>, level: &Path) {
        let source = art.path_of(&wanted);
        match self.sources.get(&wanted) {
            Some(first) if *first != source => {
                let [here, there] = [&source, first].map(|path| {
                    path.as_ref().map_or("the built-in one".into(), |path| path.display().to_string())
                });
                let message = format!(
                    "`{wanted}` is {here} here, but an export has one picture of a name, which is {there}"
                );
                self.warnings.push(FileError::new(level, Code::AmbiguousProject, message));
            }
            Some(_) => {}
            None => {
                // Checking the level has named a picture that cannot be read.
                let Ok((name, _)) = art.source(&wanted) else { return };
                let (file, sprite) = (format!("{ASSETS}/{name}"), Sprite::of_file(art, name));
                let mut png = file.clone();
                if sprite.is_some() && !Sprite::is_own_png(art, name) {
                    png += ".png";
                    // The project may have a picture of that name too.
                    while art.has(&png) {
                        png += ".png";
                    }
                    self.files.insert(png.clone(), AssetFile::AsPng(art.clone(), name.into()));
                }
                self.sprites.insert(wanted.to_string(), sprite_json(&file, &png, sprite.as_ref()));
                self.files.insert(file, AssetFile::Copy(art.clone(), name.into()));
                self.sources.insert(wanted, source);
            }
        }
    }

    pub fn add_baked(&mut self, name: String, (sprite, png): BakedSprite) {
        let file = format!("{ASSETS}/{name}");
        self.sprites.insert(name, sprite_json(&file, &file, Some(&sprite)));
        self.files.insert(file, AssetFile::Baked(png));
    }
}

/// A file that cannot be drawn has no `sprite`.
fn sprite_json(file: &str, png: &str, sprite: Option<&Sprite>) -> Json {
    json!({
        "file": file, "png": png, "size": sprite.map(|sprite| sprite.size), "margin": sprite.map(|sprite| sprite.margin),
        "anchor": sprite.map(|sprite| sprite.anchor.to_array()),
    })
}
