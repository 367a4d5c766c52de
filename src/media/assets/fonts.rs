//! The fonts that a project has in `assets/`.

use std::path::Path;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider as _};

use super::{Art, folded, is_macos_metadata, read_within, within_assets};
use crate::runtime::syntax::{did_you_mean, excerpt};
use crate::storage::has_extension;

/// The web's two are known only so that they can be refused by name.
const FONT_EXTENSIONS: [&str; 5] = ["ttf", "otf", "ttc", "woff", "woff2"];

const GLYPHS_CHECKED: usize = 256;
const MAX_GLYPH_EMS: f32 = 12.0;

pub fn is_font(path: &Path) -> bool {
    !is_macos_metadata(path) && FONT_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// Why text cannot be drawn in the font with these `bytes`, if it cannot.
pub fn check_font(bytes: &[u8]) -> Result<(), &'static str> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a WOFF file; use the font's TTF or OTF file");
    }
    let font = FontRef::from_index(bytes, 0)
        .map_err(|_| "it is no TrueType or OpenType font, or it is cut short")?;
    let is_whole =
        font.table_directory().table_records().iter().all(|table| font.table_data(table.tag()).is_some());
    let (size, place) = (Size::new(1.0), LocationRef::default());
    let (outlines, metrics) = (font.outline_glyphs(), font.glyph_metrics(size, place));
    let glyphs =
        font.charmap().mappings().take(GLYPHS_CHECKED).filter(|(_, glyph)| outlines.get(*glyph).is_some());
    let extents = glyphs
        .filter_map(|(_, glyph)| metrics.bounds(glyph))
        .map(|area| (area.x_max - area.x_min).max(area.y_max - area.y_min));
    match extents.fold(0.0, f32::max) {
        _ if !is_whole => Err("it is cut short"),
        extent if font.metrics(size, place).units_per_em < 16 || extent > MAX_GLYPH_EMS => {
            Err("it is damaged")
        }
        0.0 => Err("it has no letters with outlines"),
        _ => Ok(()),
    }
}

impl Art {
    pub fn font_names(&self) -> impl Iterator<Item = &str> {
        self.fonts.keys().map(String::as_str)
    }

    /// The index of its `assets/`, and its name as it really is.
    pub fn find_font(&self, file: &str) -> Option<(usize, &str)> {
        let wanted = within_assets(file);
        let in_another_case = || self.fonts.iter().find(|(name, _)| folded(name) == folded(&wanted));
        self.fonts.get_key_value(&wanted).or_else(in_another_case).map(|(name, folder)| (*folder, &**name))
    }

    /// Its bytes, or why it cannot be used.
    pub fn font(&self, file: &str) -> Result<Vec<u8>, String> {
        let (folder, name) = self.find_font(file).ok_or_else(|| {
            let hint = did_you_mean(file, self.font_names());
            format!("no TTF or OTF file named {} in assets/{hint}", excerpt(file))
        })?;
        let unusable = |cause: &dyn std::fmt::Display| format!("cannot use assets/{name}: {cause}");
        let (storage, folder) = &self.folders[folder];
        let bytes = read_within(storage, folder, name).map_err(|error| unusable(&error))?;
        check_font(&bytes).map_err(|cause| unusable(&cause))?;
        Ok(bytes)
    }
}
