//! What a file is, by its extension or its contents, and a level written as each.

use std::path::Path;

use crate::interop::{science_birds, tiled};
use crate::project::{FileError, OutputKind, Project};
use crate::publish::json::level_to_json;
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::level::Level;
use crate::runtime::syntax::{Problem, capped};
use crate::scene::picture_of;

const PICTURE_SIZE: [u32; 2] = [1280, 720];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    ScienceBirds,
    Tiled,
    Json,
    Picture,
}

#[derive(Debug, thiserror::Error)]
pub enum EncodeError {
    #[error(transparent)]
    Level(#[from] LevelErrors),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// The level would be written with the wrong values.
    #[error(transparent)]
    Project(#[from] FileError),
    #[error("the picture has no pixels")]
    Picture,
    #[error("Topple reads Tiled maps, and does not write them")]
    Tiled,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let all = [Self::Text, Self::ScienceBirds, Self::Tiled, Self::Json, Self::Picture];
        all.into_iter().find(|format| {
            format.extensions().iter().any(|extension| crate::storage::has_extension(path, extension))
        })
    }

    /// Tiled also saves its maps as `.json` and `.xml`, so for those the `bytes` decide.
    pub fn of_contents(path: &Path, bytes: &[u8]) -> Option<Self> {
        match Self::of(path) {
            // A bundle has its levels as text, so the browser's player does without the other readers.
            Some(Self::Json | Self::ScienceBirds) if cfg!(not(web)) && tiled::is_map(bytes) => {
                Some(Self::Tiled)
            }
            format => format,
        }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["txt"],
            Self::ScienceBirds => &["xml"],
            Self::Tiled => &["tmx", "tmj"],
            Self::Json => &["json"],
            Self::Picture => &["png"],
        }
    }

    pub fn output_kind(self) -> OutputKind {
        match self {
            Self::Text | Self::ScienceBirds | Self::Tiled => OutputKind::Level,
            Self::Json | Self::Picture => OutputKind::Derived,
        }
    }

    /// The file's bytes, and what they leave out. Only text can be written while the level or its
    /// project has errors.
    pub fn encode(self, level: &Level, project: &Project) -> Result<(Vec<u8>, Vec<Problem>), EncodeError> {
        if self != Self::Text {
            project.ensure_valid()?;
        }
        let catalog = project.catalog();
        let (bytes, losses) = match self {
            Self::Text => (level.to_bytes(), Vec::new()),
            Self::ScienceBirds => {
                LevelErrors::check(level, catalog)?;
                let (xml, losses) = science_birds::write(level, catalog);
                (xml.into_bytes(), losses)
            }
            Self::Tiled => return Err(EncodeError::Tiled),
            Self::Json => {
                LevelErrors::check(level, catalog)?;
                (level_to_json(level, catalog, &|_, _| None)?, Vec::new())
            }
            Self::Picture => {
                let png = picture_of(
                    &Game::new(level, catalog)?,
                    &project.art,
                    PICTURE_SIZE,
                    false,
                    crate::scene::Effects::NONE,
                );
                (png.ok_or(EncodeError::Picture)?, Vec::new())
            }
        };
        Ok((bytes, capped(losses)))
    }
}
