use std::path::PathBuf;

use anyhow::Context as _;

use super::input::{Input, LevelArgument};
use super::{Answer, output};
use crate::project::{EncodeError, Format};

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    input: LevelArgument,
    /// A .txt, .xml or .json file
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<Answer> {
        let format = Format::of(&self.output).filter(|format| *format != Format::Picture);
        let format = format.with_context(|| {
            format!("{}: the file to write must end in .txt, .xml or .json", self.output.display())
        })?;
        let input = Input::open(&self.input)?;
        let is_the_source = self
            .output
            .canonicalize()
            .is_ok_and(|out| self.input.path.canonicalize().is_ok_and(|source| source == out));
        anyhow::ensure!(
            !is_the_source,
            "{}: this is the file being read; give another name",
            self.output.display()
        );
        let (bytes, losses) = match format.encode(&input.level, &input.project) {
            // Opening the level has printed them.
            Err(EncodeError::Level(_)) => return Ok(Answer::No),
            encoded => encoded?,
        };
        losses.iter().for_each(|loss| output::message(&loss.in_file(self.input.path.display())));
        output::file(&self.output, &bytes)?;
        // The process ends here, and freeing a large level would take a fifth of its time.
        std::mem::forget(input);
        Ok(Answer::Yes)
    }
}
