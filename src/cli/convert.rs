use std::path::PathBuf;

use anyhow::Context as _;

use super::Answer;
use super::input::{Input, LevelArgument};
use super::output::{self, Force, Output, is_stream};
use crate::project::{FORMATS_READ, Format, LineCounts};
use crate::publish::{EncodeError, encode};

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    input: LevelArgument,
    /// A .txt, .xml or .json file; `-` prints the level as text
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<Answer> {
        let format = Format::of(&self.output)
            .or(is_stream(&self.output).then_some(Format::Text))
            .filter(|format| !matches!(format, Format::Picture | Format::Tiled));
        let format = format.with_context(|| {
            format!("{}: the file to write must end in .txt, .xml or .json", self.output.display())
        })?;
        let input = Input::open_for(&self.input, Some(&self.output))?;
        let LineCounts { own, strange } = LineCounts::of(&input.level);
        anyhow::ensure!(
            own > 0 || strange == 0,
            "{}: no line of this is a level's; {FORMATS_READ}",
            input.path.display()
        );
        let inputs = input.inputs();
        let output = Output::new(&self.output, format.file_kind(), &inputs, self.force)?;
        let (bytes, losses) = match encode(format, &input.level, &input.project) {
            // Opening the level has printed them.
            Err(EncodeError::Level(_)) => return Ok(Answer::No),
            Err(EncodeError::Project(error)) => {
                output::invalid_project(&error);
                return Ok(Answer::No);
            }
            encoded => encoded?,
        };
        output::problems_in(&self.input.path, &losses);
        output.write_after(input.files_to_bring(&self.output)?, &bytes)?;
        // The process ends here, and freeing a large level would take a fifth of its time.
        std::mem::forget(input);
        Ok(Answer::Yes)
    }
}
