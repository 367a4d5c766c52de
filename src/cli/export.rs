use std::path::{Path, PathBuf};

use super::Answer;
use super::input::ReadOptions;
use super::output::{self, Force, is_stream};
use crate::project::{Listing, Project, Shipment};
use crate::runtime::syntax::{capped, counted};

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
        anyhow::ensure!(self.folder.is_dir(), "{}: there is no such folder", self.folder.display());
        anyhow::ensure!(!is_stream(&self.output), "an export is a folder, and cannot go to standard output");
        let project = Project::of_folder(&self.folder);
        project.check_export_folder(&self.output)?;
        let Some(shipment) = shipment_of(&project, &self.folder, &self.read_options)? else {
            return Ok(Answer::No);
        };
        for warning in shipment.export(&self.output, self.force.is_given)? {
            output::message(&warning.to_string());
        }
        output::result(&format!("{} exported\n", counted(shipment.levels.len(), "level")))?;
        Ok(Answer::Yes)
    }
}

/// The levels of `folder`, with their problems on standard error. `None` if one of them or the project has an error.
pub fn shipment_of(
    project: &Project,
    folder: &Path,
    options: &ReadOptions,
) -> anyhow::Result<Option<Shipment>> {
    output::project_problems(project);
    if project.ensure_valid().inspect_err(output::unsound).is_err() {
        return Ok(None);
    }
    let shipment = match Shipment::of(project, Listing::of(folder), |source| {
        source.clone().in_fork(options.fork).read()
    }) {
        Ok(shipment) => shipment,
        Err(errors) => {
            errors.iter().for_each(|error| output::message(&error.to_string()));
            return Ok(None);
        }
    };
    shipment.left_out.iter().for_each(|warning| output::message(&warning.to_string()));
    anyhow::ensure!(!shipment.levels.is_empty(), "{}: there are no levels in this folder", folder.display());
    for (source, level) in &shipment.levels {
        let diagnostics = project.for_source(source).check(level);
        for problem in capped(diagnostics.into_iter().map(|diagnostic| diagnostic.problem)) {
            output::message(&problem.in_file(source.path().display()));
        }
    }
    Ok(Some(shipment))
}
