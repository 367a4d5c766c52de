//! The levels that an export or a bundle takes, once they are known to be fit to go. The editor and the commands both
//! come this way.

use std::path::PathBuf;

use crate::project::PROJECT_FILE;
use crate::project::{Inputs, LevelSource, Listing, Location, Project};
use crate::runtime::game::LevelErrors;
use crate::runtime::level::Level;
use crate::runtime::syntax::{Code, Severity, counted};
use crate::storage::{FileError, Storage};

/// How many files of one sort are named as left out, before the rest are counted.
const MAX_NAMED: usize = 100;

pub struct Publication {
    /// With no level's own pictures.
    pub project: Project,
    /// In the order of play, and with no errors.
    pub levels: Vec<(LevelSource, Level)>,
    /// What stays behind, as warnings.
    pub left_out: Vec<FileError>,
    /// One level was asked for, and not a folder of them.
    pub(super) is_one_level: bool,
}

impl Publication {
    /// `read` gives each level, which the editor may have unsaved. The errors are the project's and its levels'.
    pub fn of(
        project: &Project,
        listing: Listing,
        read: impl Fn(&LevelSource) -> Result<Level, FileError>,
    ) -> Result<Self, Vec<FileError>> {
        let project = project.for_level(&Location::default()).into_owned();
        let mut left_out = left_out(project.storage(), &listing);
        let mut errors: Vec<_> = project.ensure_valid().err().into_iter().collect();
        let among_levels = project.levels_folder().unwrap_or_default();
        for mut skipped in listing.skipped {
            // What cannot be followed among the levels may well be some of them.
            if project.storage().may_hide(&skipped.path, &["txt", "xml"])
                && Location::of(project.storage(), &skipped.path).path.starts_with(&among_levels)
            {
                skipped.problem.severity = Severity::Error;
                errors.push(skipped);
            } else {
                left_out.push(skipped);
            }
        }
        let mut levels = Vec::new();
        for source in listing.levels {
            match read(&source) {
                Ok(level) => {
                    errors.extend(errors_in(&project, &source, &level));
                    levels.push((source, level));
                }
                Err(error) => errors.push(error),
            }
        }
        let is_one_level = levels.len() == 1 && !project.is_whole();
        if errors.is_empty() { Ok(Self { project, levels, left_out, is_one_level }) } else { Err(errors) }
    }

    /// `level` has no errors in `project`, which has all that it needs.
    pub fn of_level(project: Project, source: LevelSource, level: Level) -> Self {
        Self { project, levels: vec![(source, level)], left_out: Vec::new(), is_one_level: true }
    }

    /// Its levels and its project's files, but for the art.
    pub(super) fn inputs(&self) -> Inputs {
        let levels = self.levels.iter().filter_map(|(source, _)| source.file().map(PathBuf::from));
        let prefabs = self.project.prefab_files().iter().map(|file| file.path.clone());
        let of_maps = self.levels.iter().flat_map(|(source, _)| self.project.files_of_map(source));
        Inputs::new(
            self.project.storage(),
            levels
                .chain(prefabs)
                .chain(of_maps)
                .chain(self.project.root().map(|root| root.join(PROJECT_FILE))),
        )
    }
}

/// Any of them keeps `level` from being played, exported or bundled.
pub fn errors_in(project: &Project, source: &LevelSource, level: &Level) -> Vec<FileError> {
    let errors = LevelErrors::check(level, &project.catalog).err();
    let problems = errors.iter().flat_map(LevelErrors::problems);
    problems.map(|problem| FileError { path: source.path().into(), problem: problem.clone() }).collect()
}

pub fn drafts_left_out(listing: &Listing) -> Vec<FileError> {
    named(&listing.drafts, "it is not in levels/, and project.ron does not name it")
}

fn left_out(storage: &Storage, listing: &Listing) -> Vec<FileError> {
    let has_levels = |inner: &&PathBuf| !Listing::with_nested(storage, inner).levels.is_empty();
    let nested: Vec<_> = listing.nested.iter().filter(has_levels).cloned().collect();
    let maps = named(&listing.maps, "a Tiled map must be converted first");
    [drafts_left_out(listing), named(&nested, "it is a project of its own"), maps].concat()
}

fn named(paths: &[PathBuf], cause: &str) -> Vec<FileError> {
    let warning = |(index, path): (usize, &PathBuf)| {
        let more = if index + 1 == MAX_NAMED { paths.len() - MAX_NAMED } else { 0 };
        let rest =
            if more > 0 { format!("; so are {} like it", counted(more, "other")) } else { String::new() };
        FileError::new(path, Code::Skipped, format!("left out, as {cause}{rest}"))
    };
    paths.iter().enumerate().take(MAX_NAMED).map(warning).collect()
}
