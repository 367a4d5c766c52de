//! What a file is, by its extension, and a level written as each.

use std::path::Path;

use crate::interop::{level_to_json, science_birds};
use crate::project::Project;
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::level::Level;
use crate::runtime::syntax::{Problem, capped};
use crate::scene::picture_of;

const PICTURE_SIZE: [u32; 2] = [1280, 720];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    ScienceBirds,
    Json,
    Picture,
}

#[derive(Debug, thiserror::Error)]
pub enum EncodeError {
    #[error(transparent)]
    Level(#[from] LevelErrors),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the picture has no pixels")]
    Picture,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let all = [Self::Text, Self::ScienceBirds, Self::Json, Self::Picture];
        all.into_iter().find(|format| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.extensions()[0]))
        })
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["txt"],
            Self::ScienceBirds => &["xml"],
            Self::Json => &["json"],
            Self::Picture => &["png"],
        }
    }

    /// The file's bytes, and what they leave out. Only text can hold a level with errors.
    pub fn encode(self, level: &Level, project: &Project) -> Result<(Vec<u8>, Vec<Problem>), EncodeError> {
        let catalog = project.catalog();
        let (bytes, losses) = match self {
            Self::Text => (level.to_bytes(), Vec::new()),
            Self::ScienceBirds => {
                LevelErrors::check(level, catalog)?;
                let (xml, losses) = science_birds::write(level, catalog);
                (xml.into_bytes(), losses)
            }
            Self::Json => {
                LevelErrors::check(level, catalog)?;
                (level_to_json(level, catalog)?, Vec::new())
            }
            Self::Picture => {
                let png = picture_of(&Game::new(level, catalog)?, &project.art, PICTURE_SIZE, false);
                (png.ok_or(EncodeError::Picture)?, Vec::new())
            }
        };
        Ok((bytes, capped(losses)))
    }
}
