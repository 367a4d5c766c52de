use std::path::PathBuf;

use anyhow::Context as _;

use super::Answer;
use super::output::{self, is_stream};
use crate::project::{built_in_levels, create_project};
use crate::runtime::syntax::printable;
use crate::storage::Storage;

#[derive(clap::Args)]
pub struct New {
    /// A folder that is missing, or that holds no project yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(!is_stream(&self.folder), "a project is a folder, and cannot go to standard output");
        let (_, first) = built_in_levels().first().context("there is no built-in level")?.open()?;
        create_project(Storage::disk(), &self.folder, None, &first)?;
        let shown = printable(&self.folder.display().to_string());
        output::result(&format!("Made a project in {shown}. Open it with: topple {shown}\n"))?;
        Ok(Answer::Yes)
    }
}
