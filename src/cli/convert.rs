use std::path::PathBuf;

use super::Answer;
use super::input::Input;
use crate::project::LevelFile;

#[derive(clap::Args)]
pub struct Convert {
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .txt file
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<Answer> {
        let is_text = self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        anyhow::ensure!(is_text, "{}: the file to write must end in .txt", self.output.display());
        LevelFile::save(&self.output, &Input::open(&self.input)?.level)?;
        Ok(Answer::Yes)
    }
}
