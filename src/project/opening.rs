//! What a path opens in the editor or the player.

use std::path::{Path, PathBuf};

use super::built_in_levels;
use super::levels::{LevelFile, LevelSource, Listing, is_replay, level_of_replay, read_replay};
use crate::interop::science_birds::Fork;
use crate::playback::Replay;
use crate::project::Location;
use crate::runtime::level::Level;
use crate::storage::{FileError, LEVELS, Storage};

/// What a path on the command line or in a dialog opens: a project, and the level to start with.
pub struct Opening {
    /// Where the project is, or where a level that is built in would be saved.
    pub storage: Storage,
    pub root: Option<PathBuf>,
    /// `None` for a folder with no levels.
    pub first: Option<(LevelSource, Option<LevelFile>, Level)>,
    /// The levels of the folder, if it was one.
    pub folder_levels: Option<Vec<LevelSource>>,
    /// To be played on the first level.
    pub replay: Option<Replay>,
}

impl Opening {
    /// With no path, the project around the working folder; with none there, the built-in levels.
    /// Any XML is read as `fork`'s.
    pub fn of(storage: &Storage, path: Option<&Path>, fork: Option<Fork>) -> Result<Self, FileError> {
        let here = || {
            Location::of(storage, Path::new("."))
                .root
                .map(|root| root.join(LEVELS))
                .filter(|levels| storage.is_folder(levels))
        };
        match path.map(Path::to_owned).or_else(here) {
            Some(folder) if storage.is_folder(&folder) => {
                let Listing { levels, nested, .. } = Listing::of(storage, &folder);
                // A folder of projects opens as its first.
                let has_levels = |inner: &&PathBuf| !Listing::of(storage, inner).levels.is_empty();
                match levels.is_empty().then(|| nested.iter().find(has_levels)).flatten() {
                    Some(inner) => Self::of(storage, Some(inner), fork),
                    None => Ok(Self::of_levels(
                        storage,
                        Location::of(storage, &folder).root_or_folder,
                        levels.into_iter().map(|level| level.in_fork(fork)).collect(),
                    )),
                }
            }
            Some(file) if is_replay(&file) => {
                let replay = read_replay(storage, &file)?;
                let missing = || {
                    FileError::io(
                        &file,
                        "find the level of this replay",
                        &std::io::ErrorKind::NotFound.into(),
                    )
                };
                let level = level_of_replay(storage, &file, &replay).ok_or_else(missing)?;
                Ok(Self {
                    replay: Some(replay),
                    ..Self::of_source(storage, LevelSource::new(storage, level).in_fork(fork))?
                })
            }
            Some(file) => Self::of_source(storage, LevelSource::new(storage, file).in_fork(fork)),
            None => Ok(Self::of_levels(storage, None, built_in_levels())),
        }
    }

    pub fn of_source(storage: &Storage, source: LevelSource) -> Result<Self, FileError> {
        let (file, level) = source.open()?;
        Ok(Self {
            storage: storage.clone(),
            root: source.location().root_or_folder,
            first: Some((source, file, level)),
            folder_levels: None,
            replay: None,
        })
    }

    fn of_levels(storage: &Storage, root: Option<PathBuf>, levels: Vec<LevelSource>) -> Self {
        let first = levels
            .iter()
            .find_map(|source| source.open().ok().map(|(file, level)| (source.clone(), file, level)));
        Self { storage: storage.clone(), root, first, folder_levels: Some(levels), replay: None }
    }
}
