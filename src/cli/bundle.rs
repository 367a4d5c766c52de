use std::path::PathBuf;

use super::Answer;
use super::export::sound_levels;
use super::input::{Input, LevelArgument, ReadOptions};
use super::output::{self, Output, is_stream};
use crate::project::{Inputs, LevelSource, Location, OutputKind, Project};
use crate::runtime::syntax::{counted, printable};

#[derive(clap::Args)]
pub struct Bundle {
    /// A project, a folder of levels, or one level
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,
    /// The page to write
    #[arg(long, short, value_name = "FILE", default_value = "game.html")]
    output: PathBuf,
    /// Record every attempt, for `topple playtests` and the editor
    #[arg(long)]
    playtest: bool,
    #[command(flatten)]
    read_options: ReadOptions,
}

impl Bundle {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(
            !is_stream(&self.path),
            "a bundle is made from a file or a folder, and not from standard input"
        );
        let (project, levels) = if self.path.is_dir() {
            let project = Project::at(Location::of(&self.path).root_or_folder());
            let levels = sound_levels(&project, &self.path, &self.read_options)?;
            (project, levels)
        } else {
            let input =
                Input::open(&LevelArgument { path: self.path.clone(), read_options: self.read_options })?;
            super::output::sound_problems(&input.project);
            let is_playable = input.is_sound(false)? && input.start(None, false)?.is_some();
            let project = Project::at(Location::of(&self.path).root_or_folder())
                .with_belongings_of(&input.level)
                .into_owned();
            (project, is_playable.then(|| vec![(LevelSource::on_disk(self.path), input.level)]))
        };
        let Some(levels) = levels else { return Ok(Answer::No) };
        let inputs = Inputs(levels.iter().flat_map(|(_, level)| project.inputs_of(level).0).collect());
        let (output, count) =
            (Output::new(&self.output, OutputKind::Derived, &inputs)?, counted(levels.len(), "level"));
        let page = project.bundle(levels, self.playtest, &self.output)?;
        output.write(page.as_bytes())?;
        if !is_stream(&self.output) {
            let name = printable(&self.output.display().to_string()).to_string();
            output::result(&format!("{count} bundled in {name}, {:.1} MB\n", page.len() as f64 / 1e6))?;
        }
        Ok(Answer::Yes)
    }
}
