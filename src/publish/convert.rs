//! A level as a file of each format that Topple writes.

use super::json::level_to_json;
use crate::interop::science_birds;
use crate::project::{Format, Project};
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::level::Level;
use crate::runtime::syntax::{Problem, capped};
use crate::scene::{Effects, picture_of};
use crate::storage::FileError;

const PICTURE_SIZE: [u32; 2] = [1280, 720];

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

/// The file's bytes, and what they leave out. Only text can be written while the level or its
/// project has errors.
pub fn encode(
    format: Format,
    level: &Level,
    project: &Project,
) -> Result<(Vec<u8>, Vec<Problem>), EncodeError> {
    if format != Format::Text {
        project.ensure_valid()?;
    }
    let catalog = project.catalog();
    let (bytes, losses) = match format {
        Format::Text => (level.to_bytes(), Vec::new()),
        Format::ScienceBirds => {
            LevelErrors::check(level, catalog)?;
            let (xml, losses) = science_birds::write(level, catalog);
            (xml.into_bytes(), losses)
        }
        Format::Tiled => return Err(EncodeError::Tiled),
        Format::Json => {
            LevelErrors::check(level, catalog)?;
            (level_to_json(level, catalog, &|_, _| None)?, Vec::new())
        }
        Format::Picture => {
            let png =
                picture_of(&Game::new(level, catalog)?, &project.art, PICTURE_SIZE, false, Effects::NONE);
            (png.ok_or(EncodeError::Picture)?, Vec::new())
        }
    };
    Ok((bytes, capped(losses)))
}
