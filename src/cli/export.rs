use std::path::{Path, PathBuf};

use super::Answer;
use super::input::ReadOptions;
use super::output::{self, is_stream};
use crate::project::{LevelSource, Listing, Location, Project};
use crate::runtime::level::Level;
use crate::runtime::syntax::{Severity, capped, counted};
use crate::storage::may_hide;

#[derive(clap::Args)]
pub struct Export {
    /// A project, or a folder of levels
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The folder to write to; it is made if it is missing
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    read_options: ReadOptions,
}

impl Export {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(self.folder.is_dir(), "{}: there is no such folder", self.folder.display());
        anyhow::ensure!(!is_stream(&self.output), "an export is a folder, and cannot go to standard output");
        let project = Project::at(Location::of(&self.folder).root_or_folder());
        project.check_export_folder(&self.output)?;
        let Some(levels) = sound_levels(&project, &self.folder, &self.read_options)? else {
            return Ok(Answer::No);
        };
        let levels: Vec<_> =
            levels.into_iter().map(|(source, level)| (source.path().to_owned(), level)).collect();
        project
            .export(&levels, &self.output)?
            .iter()
            .for_each(|warning| output::message(&warning.to_string()));
        output::result(&format!("{} exported\n", counted(levels.len(), "level")))?;
        Ok(Answer::Yes)
    }
}

/// The levels in `folder`, with their problems on standard error. `None` if one of them or the project has an error.
pub fn sound_levels(
    project: &Project,
    folder: &Path,
    options: &ReadOptions,
) -> anyhow::Result<Option<Vec<(LevelSource, Level)>>> {
    let Listing { levels: sources, nested, skipped } = Listing::of(folder);
    for inner in nested.iter().filter(|inner| !Listing::with_nested(inner).levels.is_empty()) {
        output::message(&format!("{}: left out, as it is a project of its own", inner.display()));
    }
    // What cannot be followed among the levels may well be some of them.
    let among_levels = project.levels_folder().unwrap_or_default();
    let (mut errors, elsewhere): (Vec<_>, Vec<_>) = skipped.into_iter().partition(|error| {
        may_hide(&error.path, &["txt", "xml"]) && Location::of(&error.path).path.starts_with(&among_levels)
    });
    errors.iter_mut().for_each(|error| error.problem.severity = Severity::Error);
    let mut levels = Vec::new();
    for source in sources {
        match source.clone().in_fork(options.fork).read() {
            Ok(level) => levels.push((source, level)),
            Err(error) => errors.push(error),
        }
    }
    errors.extend(levels.iter().flat_map(|(source, level)| project.errors_in(source.path(), level)));
    output::project_problems(project);
    elsewhere.iter().chain(&errors).for_each(|error| output::message(&error.to_string()));
    if project.ensure_sound().inspect_err(output::unsound).is_err() || !errors.is_empty() {
        return Ok(None);
    }
    anyhow::ensure!(!levels.is_empty(), "{}: there are no levels in this folder", folder.display());
    for (source, level) in &levels {
        let diagnostics = project.for_source(source).check(level);
        for problem in capped(diagnostics.into_iter().map(|diagnostic| diagnostic.problem)) {
            output::message(&problem.in_file(source.path().display()));
        }
    }
    Ok(Some(levels))
}
