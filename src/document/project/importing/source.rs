//! One file of an import.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;

use crate::media::assets::{MAX_PICTURE_BYTES, folded};
use crate::media::image::{Image, Trace, TraceOptions, trace};
use crate::runtime::prefab::slug;
use crate::storage::{FileError, Storage};

/// What a picture is to its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Plain,
    Frame,
    Hurt,
    Battered,
    Blink,
}

impl Part {
    pub fn name(self) -> &'static str {
        ["Plain", "Frame", "Hurt", "Battered", "Blink"][self as usize]
    }
}

#[derive(Clone)]
pub struct SourcePicture {
    pub path: PathBuf,
    pub image: Arc<Image>,
    pub part: Part,
    /// With the usual options.
    pub(super) trace: Trace,
}

/// Of a picture or a font that is being imported.
pub(super) fn bytes_at(storage: &Storage, path: &Path) -> Result<Vec<u8>, FileError> {
    storage.read(path, MAX_PICTURE_BYTES).map_err(|error| FileError::io(path, "read", &error))
}

impl SourcePicture {
    pub(super) fn read(storage: &Storage, path: PathBuf) -> anyhow::Result<Self> {
        let (storage, own) = (storage.clone(), path.clone());
        let image = Image::cached(move || storage.read(&own, MAX_PICTURE_BYTES))?;
        let trace = trace(&image, TraceOptions::default()).context("the picture is transparent all over")?;
        Ok(Self { path, image: Arc::new(image), part: Part::Plain, trace })
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Its file's name as a prefab's.
    pub(super) fn stem(&self) -> String {
        slug(&folded(&self.path.file_stem().unwrap_or_default().to_string_lossy()), "picture").to_string()
    }

    pub(super) fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }
}
