use std::path::PathBuf;

use super::input::ReadOptions;
use super::{Answer, output};
use crate::project::{Project, levels_under};
use crate::runtime::syntax::counted;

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
        let project = Project::at(Project::root_of(&self.folder).or_else(|| self.folder.canonicalize().ok()));
        let (mut levels, mut errors) = (Vec::new(), Vec::new());
        for source in levels_under(&self.folder) {
            match source.read(self.read_options.sizes) {
                Ok(level) => levels.push((source.path().to_owned(), level)),
                Err(error) => errors.push(error),
            }
        }
        errors.extend(project.errors_in(&levels));
        project.problems().for_each(|(file, problem)| output::message(&problem.in_file(file.display())));
        errors.iter().for_each(|error| output::message(&error.to_string()));
        if !errors.is_empty() {
            return Ok(Answer::No);
        }
        anyhow::ensure!(!levels.is_empty(), "{}: there are no levels in this folder", self.folder.display());
        for (path, level) in &levels {
            crate::runtime::syntax::capped(
                project.check(level).into_iter().map(|diagnostic| diagnostic.problem),
            )
            .iter()
            .for_each(|problem| output::message(&problem.in_file(path.display())));
        }
        project.export(&levels, &self.output)?;
        output::result(&format!("{} exported\n", counted(levels.len(), "level")))?;
        Ok(Answer::Yes)
    }
}
