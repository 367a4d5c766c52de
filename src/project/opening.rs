use std::path::{Path, PathBuf};

use super::{
    FileError, LevelFile, LevelSource, Listing, Location, built_in_levels, is_replay, level_of_replay,
    read_replay,
};
use crate::interop::science_birds::Fork;
use crate::playback::Replay;
use crate::runtime::level::Level;

/// What a path on the command line or in a dialog opens: a project, and the level to start with.
pub struct Opening {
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
    pub fn of(path: Option<&Path>) -> Result<Self, FileError> {
        Self::in_fork(path, None)
    }

    /// With any XML read as `fork`'s.
    pub fn in_fork(path: Option<&Path>, fork: Option<Fork>) -> Result<Self, FileError> {
        let here = || {
            Location::of(Path::new(".")).root.map(|root| root.join("levels")).filter(|levels| levels.is_dir())
        };
        match path.map(Path::to_owned).or_else(here) {
            Some(folder) if folder.is_dir() => {
                let Listing { levels, nested, .. } = Listing::of(&folder);
                // A folder of projects opens as its first.
                let has_levels = |inner: &&PathBuf| !Listing::of(inner).levels.is_empty();
                match levels.is_empty().then(|| nested.iter().find(has_levels)).flatten() {
                    Some(inner) => Self::in_fork(Some(inner), fork),
                    None => Ok(Self::of_levels(
                        Location::of(&folder).root_or_folder(),
                        levels.into_iter().map(|level| level.in_fork(fork)).collect(),
                    )),
                }
            }
            Some(file) if is_replay(&file) => {
                let replay = read_replay(&file)?;
                let missing = || {
                    FileError::io(
                        &file,
                        "find the level of this replay",
                        &std::io::ErrorKind::NotFound.into(),
                    )
                };
                let level = level_of_replay(&file, &replay).ok_or_else(missing)?;
                Ok(Self {
                    replay: Some(replay),
                    ..Self::of_source(LevelSource::on_disk(level).in_fork(fork))?
                })
            }
            Some(file) => Self::of_source(LevelSource::on_disk(file).in_fork(fork)),
            None => Ok(Self::of_levels(None, built_in_levels())),
        }
    }

    pub fn of_source(source: LevelSource) -> Result<Self, FileError> {
        let (file, level) = source.open()?;
        Ok(Self {
            root: source.file().and_then(|path| Location::of(path).root_or_folder()),
            first: Some((source, file, level)),
            folder_levels: None,
            replay: None,
        })
    }

    fn of_levels(root: Option<PathBuf>, levels: Vec<LevelSource>) -> Self {
        let first = levels
            .iter()
            .find_map(|source| source.open().ok().map(|(file, level)| (source.clone(), file, level)));
        Self { root, first, folder_levels: Some(levels), replay: None }
    }
}
