use std::path::{Path, PathBuf};

use super::Answer;
use super::input::ReadOptions;
use super::output::{self, Force, is_stream};
use crate::project::{Listing, Project};
use crate::publish::{Publication, check_export_folder};
use crate::runtime::syntax::{capped, counted};
use crate::storage::Storage;

#[derive(clap::Args)]
pub struct Export {
    /// A project, or a folder of levels
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The folder to write to; it is made if it is missing
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    read_options: ReadOptions,
}

impl Export {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(
            Storage::disk().is_folder(&self.folder),
            "{}: there is no such folder",
            self.folder.display()
        );
        anyhow::ensure!(!is_stream(&self.output), "an export is a folder, and cannot go to standard output");
        let project = Project::of_folder(Storage::disk(), &self.folder);
        check_export_folder(&project, &self.output)?;
        let Some(publication) = publication_of(&project, &self.folder, &self.read_options)? else {
            return Ok(Answer::No);
        };
        output::messages(publication.export(&self.output, self.force.is_given)?);
        output::result(&format!("{} exported\n", counted(publication.levels.len(), "level")))?;
        Ok(Answer::Yes)
    }
}

/// The levels of `folder`, with their problems on standard error. `None` if one of them or the project has an error.
pub fn publication_of(
    project: &Project,
    folder: &Path,
    options: &ReadOptions,
) -> anyhow::Result<Option<Publication>> {
    if !output::project_is_valid(project) {
        return Ok(None);
    }
    let publication = match Publication::of(project, Listing::of(project.storage(), folder), |source| {
        source.clone().in_fork(options.fork).read()
    }) {
        Ok(publication) => publication,
        Err(errors) => {
            output::messages(errors);
            return Ok(None);
        }
    };
    output::messages(&publication.left_out);
    anyhow::ensure!(
        !publication.levels.is_empty(),
        "{}: there are no levels in this folder",
        folder.display()
    );
    for (source, level) in &publication.levels {
        let diagnostics = project.for_source(source).check(level);
        output::problems_in(
            source.path(),
            &capped(diagnostics.into_iter().map(|diagnostic| diagnostic.problem)),
        );
    }
    Ok(Some(publication))
}
