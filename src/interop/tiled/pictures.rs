//! A map's pictures, and the names that they get in the project.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageError, ImageFormat, Rgba, RgbaImage};

use super::files::{beside, shown};
use super::node::Node;
use super::{Importer, LeftOut};
use crate::media::image::Image;
use crate::runtime::geometry::Point;
use crate::runtime::syntax::{Color, Name};

/// A file, and the colour in it that is not drawn.
pub type PictureSource = (PathBuf, Option<[u8; 4]>);

impl Importer<'_> {
    /// The name in the project and the size of the `image` of `owner`, which stands in `file`.
    pub(super) fn picture(&mut self, from: &Node, owner: &Node, file: &Path) -> Option<(Name, Point)> {
        let name = Some(owner.text("image")).filter(|name| !name.is_empty())?;
        let source = (beside(file, name), transparent_color(owner));
        if let Some(known) = self.pictures.get(&source) {
            return known.clone();
        }
        let found = self.read_picture(&source);
        if let Err(cause) = &found {
            self.lose(from, format!("the picture {} is left out: {cause}", shown(&source.0)));
        }
        self.pictures.entry(source).or_insert(found.ok()).clone()
    }

    /// The sprite of a body that is not drawn.
    pub(super) fn clear_picture(&mut self) -> Result<Name, LeftOut> {
        Ok(self.bring(&made_here(Path::new("clear")), png_of(&RgbaImage::new(1, 1))?))
    }

    fn read_picture(&mut self, (path, transparent): &PictureSource) -> Result<(Name, Point), LeftOut> {
        let bytes = self.bytes_of(path)?;
        let size = Image::decode(&bytes)?.size;
        let Some(color) = transparent else { return Ok((self.bring(&self.folder.join(path), bytes), size)) };
        let png = without_color(&bytes, Rgba(*color)).map_err(LeftOut::Transparency)?;
        Ok((self.bring(&made_here(path), png), size))
    }

    /// One that the project or the import has already is not brought again.
    fn bring(&mut self, path: &Path, bytes: Vec<u8>) -> Name {
        let brought = &mut self.dependencies.pictures;
        let is_taken = |name: &str| {
            brought.iter().any(|(taken, other)| taken.eq_ignore_ascii_case(name) && *other != bytes)
        };
        let (name, is_new) = self.context.art.name_for(path, &bytes, is_taken);
        if let Some((same, _)) = brought.iter().find(|(taken, _)| taken.eq_ignore_ascii_case(&name)) {
            return same.clone();
        }
        brought.extend(is_new.then(|| (name.clone(), bytes)));
        name
    }
}

/// A path for a PNG that the import makes. It lies in no `assets/`, so it is not taken for a file there.
fn made_here(like: &Path) -> PathBuf {
    Path::new("/").join(like.file_name().unwrap_or_default()).with_extension("png")
}

/// One that is no colour stays unread.
fn transparent_color(owner: &Node) -> Option<[u8; 4]> {
    let Color(color) = Color::parse(&format!("#{}", owner.peek("transparentcolor").trim_start_matches('#')))?;
    owner.set_read("transparentcolor", true);
    Some(color)
}

fn without_color(bytes: &[u8], color: Rgba<u8>) -> Result<Vec<u8>, ImageError> {
    let mut picture = image::load_from_memory(bytes)?.into_rgba8();
    for pixel in picture.pixels_mut().filter(|pixel| **pixel == color) {
        *pixel = Rgba([0; 4]);
    }
    png_of(&picture)
}

fn png_of(picture: &RgbaImage) -> Result<Vec<u8>, ImageError> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}
