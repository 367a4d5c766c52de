use std::path::PathBuf;

use super::Answer;
use super::input::ReadOptions;
use super::output::{self, is_stream};
use crate::project::{Listing, Location, Project};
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
        let Listing { levels: sources, nested, skipped } = Listing::of(&self.folder);
        for inner in nested.iter().filter(|inner| !Listing::with_nested(inner).levels.is_empty()) {
            output::message(&format!("{}: left out, as it is a project of its own", inner.display()));
        }
        // What cannot be followed among the levels may well be some of them.
        let among_levels = project.levels_folder().unwrap_or_default();
        let (mut errors, elsewhere): (Vec<_>, Vec<_>) = skipped.into_iter().partition(|error| {
            may_hide(&error.path, &["txt", "xml"])
                && Location::of(&error.path).path.starts_with(&among_levels)
        });
        errors.iter_mut().for_each(|error| error.problem.severity = Severity::Error);
        let mut levels = Vec::new();
        for source in sources {
            match source.clone().in_fork(self.read_options.fork).read() {
                Ok(level) => levels.push((source.path().to_owned(), level)),
                Err(error) => errors.push(error),
            }
        }
        errors.extend(project.errors_in(&levels));
        output::project_problems(&project);
        elsewhere.iter().chain(&errors).for_each(|error| output::message(&error.to_string()));
        if project.ensure_sound().inspect_err(output::unsound).is_err() || !errors.is_empty() {
            return Ok(Answer::No);
        }
        anyhow::ensure!(!levels.is_empty(), "{}: there are no levels in this folder", self.folder.display());
        for (path, level) in &levels {
            let diagnostics = project.for_level(&Location::of(path)).check(level);
            for problem in capped(diagnostics.into_iter().map(|diagnostic| diagnostic.problem)) {
                output::message(&problem.in_file(path.display()));
            }
        }
        project
            .export(&levels, &self.output)?
            .iter()
            .for_each(|warning| output::message(&warning.to_string()));
        output::result(&format!("{} exported\n", counted(levels.len(), "level")))?;
        Ok(Answer::Yes)
    }
}
